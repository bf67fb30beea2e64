//! The sparse [`Search`], with a file for each question that it answers.

mod between;
mod cheapest;
mod count;
mod graph;
mod layers;
mod outcomes;
mod search;
mod solutions;

pub use layers::Layers;
pub use outcomes::OutcomeTable;
pub use search::Search;
