//! The sparse [`Search`], with a file for each question that it answers.

mod between;
mod cheapest;
mod check;
mod count;
mod graph;
mod layers;
mod outcomes;
mod perimeter;
mod search;
mod solutions;

pub use check::check_may_follow;
pub use layers::Layers;
pub use outcomes::OutcomeTable;
pub use perimeter::Perimeter;
pub use search::Search;
