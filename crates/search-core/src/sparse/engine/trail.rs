//! Every state's parent, in two bits a state.
//!
//! In a breadth-first order, later states have later parents, so `child + parent` rises from each
//! child to the next. Those sums are kept as a set of bits: if the parents of states 1, 2 and 3 are
//! 0, 0 and 2, bits 1, 2 and 5 are set. The last bit is the last state's, and so on backwards.

use crate::budget::Budget;
use crate::Error;

#[derive(Default)]
pub(super) struct Trail(Vec<u64>);

impl Trail {
    /// Whether the bit at `sum`, and all before it, can be set.
    #[inline(always)]
    pub fn has_room(&self, sum: usize) -> bool {
        sum / 64 < self.0.len()
    }

    #[cold]
    pub fn make_room(&mut self, budget: &mut Budget, sum: usize) -> Result<(), Error> {
        budget.resize(&mut self.0, (sum / 64 + 8).next_power_of_two(), 0)
    }

    #[inline(always)]
    pub fn record(
        &mut self,
        budget: &mut Budget,
        child: usize,
        parent: usize,
    ) -> Result<(), Error> {
        let sum = child + parent;
        if !self.has_room(sum) {
            self.make_room(budget, sum)?;
        }
        self.record_within_room(child, parent);
        Ok(())
    }

    #[inline(always)]
    pub fn record_within_room(&mut self, child: usize, parent: usize) {
        self.0[(child + parent) / 64] |= 1 << ((child + parent) % 64);
    }

    /// The state `number`, then its `depth` ancestors. `count` states have been met, starts included.
    pub fn ancestry(
        &self,
        mut number: usize,
        depth: u32,
        count: usize,
    ) -> impl Iterator<Item = u32> + '_ {
        // `word` has the bits that are left of word `index`, and they begin with that of `first`.
        let (mut index, mut word, mut first) = (self.0.len(), 0u64, count);
        std::iter::once(number as u32).chain((0..depth).map(move |_| {
            while number < first {
                index -= 1;
                word = self.0[index];
                first -= word.count_ones() as usize;
            }
            for _ in number - first + 1..word.count_ones() as usize {
                word ^= 1 << word.ilog2();
            }
            number = index * 64 + word.ilog2() as usize - number;
            number as u32
        }))
    }
}
