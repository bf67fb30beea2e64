//! The questions that a breadth-first search answers, with a file for each.

mod check;
mod count;
mod dead_ends;
mod layers;
mod map;
mod path;
mod table;

pub use check::check_reachable;
pub use layers::Layers;
