//! What a user writes: the rules of a packed space, and the tests for them.

mod backwards;
#[cfg(not(bundled))]
mod blocks;
mod check;
mod closures;
mod reversible;
mod space;

pub(crate) use check::check_steady_at;
pub use check::{check_predecessors, check_space};
pub use closures::{from_fn, FromFn, WithPredecessors};
pub(crate) use space::first_move;
pub use space::{Predecessors, Space};
#[cfg(not(bundled))]
pub(crate) use {blocks::overrides_blocks, check::block_agrees};
