//! Storage. A module that needs another crate has a std-only twin, which bundles use in its place.

// bitvec has no `u64` words on a 32-bit target.
#[cfg_attr(not(target_pointer_width = "64"), path = "twins/bits.rs")]
mod bits;
mod cells;
mod cost_queue;
mod hash;
mod index;
mod list;
mod open_list;
mod outcomes;
mod owned;
mod planes;
mod rows;
mod shared_bits;
mod spread;
#[cfg(test)]
mod twins;
mod unchecked;

pub(crate) use bits::Bits;
pub(crate) use cells::Cells;
pub(crate) use cost_queue::{Batch, CostQueue};
pub(crate) use hash::{hash_of, quick_hash_of};
pub(crate) use index::{Index, Vacancy};
pub(crate) use list::List;
pub(crate) use open_list::{Nearest, Oldest, OpenList, Order, Record};
pub(crate) use outcomes::{Outcomes, Side};
pub(crate) use owned::{heap_bytes, HeapCharge};
pub(crate) use planes::Planes;
pub(crate) use rows::Rows;
pub(crate) use shared_bits::SharedBits;
pub(crate) use spread::spread_hash;
pub(crate) use unchecked::{as_atomic_bytes, lanes_equal, prefer_huge_pages, prefetch};
#[cfg(feature = "rayon")]
pub(crate) use unchecked::{as_atomics, load_lanes, prefetch_to_write};

// Under `--cfg shuttle`, another thread may run before each access.
#[cfg(not(shuttle))]
pub(crate) use std::sync::{atomic, Mutex};
#[cfg(shuttle)]
pub(crate) use {crate::tests::scheduler as atomic, shuttle::sync::Mutex};

use crate::budget::{Budget, Charge};
use crate::Error;

/// Words in a chunk: the 4,096 states that one summary word describes.
pub(crate) const CHUNK_WORDS: usize = 64;

pub(crate) type Chunk = [u64; CHUNK_WORDS];

#[inline(always)]
pub(crate) fn chunk(words: &[u64], index: usize) -> &Chunk {
    words[index * CHUNK_WORDS..][..CHUNK_WORDS].try_into().expect("a chunk")
}

#[inline(always)]
pub(crate) fn chunk_mut(words: &mut [u64], index: usize) -> &mut Chunk {
    (&mut words[index * CHUNK_WORDS..][..CHUNK_WORDS]).try_into().expect("a chunk")
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}

/// False for a state past the end.
#[inline(always)]
pub(crate) fn has_bit(words: &[u64], state: u32) -> bool {
    words.get(state as usize / 64).is_some_and(|word| word >> (state % 64) & 1 == 1)
}

/// Sets the bit of `state`, and tells whether it was clear.
#[inline(always)]
pub(crate) fn set_bit(words: &mut [u64], state: u32) -> bool {
    let word = &mut words[state as usize / 64];
    let was_clear = *word >> (state % 64) & 1 == 0;
    *word |= 1 << (state % 64);
    was_clear
}

impl Bits {
    /// An empty set, whose pages the system supplies as they are touched.
    pub fn new(budget: &mut Budget, chunks: usize) -> Result<Bits, Error> {
        let (words, mut charge) = (chunks * CHUNK_WORDS, Charge::default());
        let mut bits = budget.allocate(&mut charge, words as u64 * 8, || Bits::zeroed(words))?;
        bits.1 = charge;
        Ok(bits)
    }

    /// Charges a set that an earlier query made to this one.
    #[inline]
    pub fn charge_again(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let bytes = self.words().len() as u64 * 8;
        self.1 = Charge::default();
        budget.charge(&mut self.1, bytes)
    }

    /// The chunks that hold `state_count` bits.
    pub fn chunks_for(state_count: u64) -> usize {
        state_count.div_ceil(64 * CHUNK_WORDS as u64) as usize
    }

    #[inline]
    pub fn chunk_count(&self) -> usize {
        self.words().len() / CHUNK_WORDS
    }
}
