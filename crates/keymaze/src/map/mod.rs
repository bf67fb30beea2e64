//! The maze, its keys, and what can be reached.

mod keys;
mod maze;
mod reach;

pub(crate) use keys::{Locks, Pass};
pub(crate) use maze::{Cell, Mark};
pub use maze::{Direction, Goal, Maze, Position};
pub(crate) use reach::Reach;
pub(crate) use tour_bound::Keys;
