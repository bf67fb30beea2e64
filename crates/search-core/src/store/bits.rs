//! A flat set of states, one bit each.

use bitvec::vec::BitVec;

#[derive(Default)]
pub(crate) struct Bits(BitVec<u64>);

/// `vec![0; length]` with its pages untouched, or `None` if the system refuses the memory.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(length: usize) -> Option<Vec<T>> {
    bytemuck::try_zeroed_vec(length).ok()
}

impl Bits {
    /// An empty set, or `None` if the system refuses the memory. Pages are zeroed on first use, so
    /// a huge set that is barely touched costs little.
    pub fn zeroed(words: usize) -> Option<Bits> {
        BitVec::try_from_vec(zeroed(words)?).ok().map(Bits)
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
}
