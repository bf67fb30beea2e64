//! A flat set of states, one bit each.
//!
//! bitvec does what concerns one state, a range or the whole set. The engines' inner loops take the
//! words, as it is several times slower to list the ones of a set, or to join two.

use crate::budget::Charge;
use bitvec::vec::BitVec;

pub(crate) use bytemuck::Zeroable as Zero;

#[derive(Default)]
pub(crate) struct Bits(BitVec<u64>, pub(super) Charge);

/// `vec![0; length]` with its pages untouched, or `None` if the system refuses the memory.
pub(crate) fn zeroed<T: Zero>(length: usize) -> Option<Vec<T>> {
    bytemuck::try_zeroed_vec(length).ok()
}

impl Bits {
    /// An empty set, or `None` if the system refuses the memory. Pages are zeroed on first use, so
    /// a huge set that is barely touched costs little.
    pub fn zeroed(words: usize) -> Option<Bits> {
        BitVec::try_from_vec(zeroed(words)?).ok().map(|bits| Bits(bits, Charge::default()))
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        self.0.as_raw_slice()
    }

    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        self.0.as_raw_mut_slice()
    }

    /// False for a state past the end.
    #[inline]
    pub fn contains(&self, state: u32) -> bool {
        self.0.get(state as usize).is_some_and(|bit| *bit)
    }

    #[inline]
    pub fn remove(&mut self, state: u32) {
        self.0.set(state as usize, false);
    }

    #[inline]
    pub fn insert(&mut self, state: u32) {
        self.0.set(state as usize, true);
    }

    pub fn clear(&mut self) {
        self.0.fill(false);
    }

    /// Removes the states from `first` on, and returns the least of them.
    pub fn remove_from(&mut self, first: u64) -> Option<u64> {
        let rest = &mut self.0[first as usize..];
        let least = rest.first_one()?;
        rest.fill(false);
        Some(first + least as u64)
    }
}
