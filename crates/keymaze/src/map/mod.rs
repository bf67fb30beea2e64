//! The maze, its keys, and what can be reached.

pub(crate) mod keys;
pub(crate) mod maze;
pub(crate) mod reach;
