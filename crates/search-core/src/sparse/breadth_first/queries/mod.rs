//! The questions that a breadth-first search answers, with a file for each.

mod between;
mod check;
mod count;
mod graph;
mod layers;
mod path;

pub use check::check_may_follow;
pub use layers::Layers;
