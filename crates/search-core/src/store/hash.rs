//! The hash of a state. It is the same on every run, and all its bits are good.

use std::hash::{BuildHasher, Hash};

#[inline(always)]
pub(crate) fn hash_of<T: Hash>(state: &T) -> u64 {
    foldhash::quality::FixedState::default().hash_one(state)
}
