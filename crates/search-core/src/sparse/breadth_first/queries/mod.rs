//! The questions that a breadth-first search answers, with a file for each.

mod between;
mod check_may_follow;
mod count;
mod graph;
mod layers;
mod map;
mod path;

pub use check_may_follow::check_may_follow;
pub use layers::Layers;
