//! What a user writes: the rules of a packed space, and the tests for them.

mod backwards;
mod check;
mod reversible;
mod space;

pub use check::{check_predecessors, check_space};
pub(crate) use space::first_move;
pub use space::{from_fn, FromFn, Predecessors, Space};
