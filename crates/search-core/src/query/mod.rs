//! The packed [`Search`], with a file for each question that it answers.

mod between;
mod cheapest;
mod check;
mod count;
mod dead_ends;
mod layers;
mod outcomes;
mod search;
mod tables;

pub use check::check_reachable;
pub use layers::Layers;
pub use search::Search;
