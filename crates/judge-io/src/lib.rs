//! What the solvers share: lines with positions, failures with exit statuses, and limits.
//!
//! The solvers' libraries re-export [`Failure`], [`Status`] and [`Effort`]. The rest serves this
//! workspace's programs, and is not an interface for others.

#[doc(hidden)]
pub mod cli;
mod effort;
mod failure;
mod gap;
mod shape;
mod text;

pub use effort::Effort;
pub use failure::{Failure, Status};
#[doc(hidden)]
pub use {
    effort::reserve,
    failure::{counted, quoted, Place},
    gap::Gap,
    shape::{Shape, MAX_SIDE},
    text::{every_line, is_separator, judge_stdin, lines, Span},
};
