//! A set of states that several threads may add to.

use super::atomic::{AtomicU64, Ordering::Relaxed};
use super::{ones, List};
use crate::budget::Budget;
use crate::Error;

/// Threads learn nothing from it but its bits, so no access need be ordered.
pub(crate) struct SharedBits(pub List<AtomicU64>);

impl SharedBits {
    pub fn new(budget: &mut Budget, words: usize) -> Result<SharedBits, Error> {
        let mut list = List::with_room(budget, words)?;
        budget.expect_writes(words as u64 * 8)?;
        list.resize_with(words, Default::default);
        Ok(SharedBits(list))
    }

    #[inline(always)]
    pub fn word(&self, block: usize) -> u64 {
        self.0[block].load(Relaxed)
    }

    #[inline(always)]
    pub fn contains(&self, state: u32) -> bool {
        self.word(state as usize / 64) >> (state % 64) & 1 == 1
    }

    /// Adds `bits` to a block, and returns what it held. A thread that is alone spares the lock.
    #[inline(always)]
    pub fn add(&self, block: usize, bits: u64, is_alone: bool) -> u64 {
        if !is_alone {
            return self.0[block].fetch_or(bits, Relaxed);
        }
        let before = self.word(block);
        self.0[block].store(before | bits, Relaxed);
        before
    }

    #[inline(always)]
    pub fn insert(&self, state: u32, is_alone: bool) -> u64 {
        self.add(state as usize / 64, 1 << (state % 64), is_alone)
    }

    /// In ascending order.
    pub fn states(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.0.len())
            .flat_map(|block| ones(self.word(block)).map(move |bit| (block as u32) << 6 | bit))
    }
}
