//! Ways to number a puzzle's positions without gaps.

mod permutation;
mod radix;

pub use permutation::Permutation;
pub use radix::Radix;
