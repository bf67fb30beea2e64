//! What a user writes: the rules of a packed space, and the tests for them.

mod backwards;
mod check;
mod reversible;
mod space;

pub use backwards::Backwards;
pub use check::{check_predecessors, check_space};
pub use reversible::Reversible;
pub(crate) use space::first_move;
pub use space::{from_fn, FromFn, Predecessors, Space};
