//! Ways to number a puzzle's positions without gaps.

mod arrangement;
mod combination;
mod digit;
mod permutation;
mod radix;

pub use arrangement::Arrangement;
pub use combination::Combination;
pub use permutation::Permutation;
pub use radix::{DynRadix, Radix};
