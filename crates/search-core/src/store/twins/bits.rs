//! The std-only twin of `bits`.

use crate::budget::Charge;

/// A type whose default is all zeros.
pub(crate) trait Zero: Clone + Default {}

impl<T: Clone + Default> Zero for T {}

#[derive(Default)]
pub(crate) struct Bits(Vec<u64>, pub(super) Charge);

pub(crate) fn zeroed<T: Zero>(length: usize) -> Option<Vec<T>> {
    // `vec!` leaves the pages untouched but aborts on a refusal, so the system is asked first.
    std::hint::black_box(&mut Vec::<T>::new()).try_reserve_exact(length).ok()?;
    Some(vec![T::default(); length])
}

impl Bits {
    pub fn zeroed(words: usize) -> Option<Bits> {
        zeroed(words).map(|words| Bits(words, Charge::default()))
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    #[inline]
    pub fn contains(&self, state: u32) -> bool {
        self.0.get(state as usize / 64).is_some_and(|word| word >> (state % 64) & 1 == 1)
    }

    #[inline]
    pub fn remove(&mut self, state: u32) {
        self.0[state as usize / 64] &= !(1 << (state % 64));
    }

    #[inline]
    pub fn insert(&mut self, state: u32) {
        self.0[state as usize / 64] |= 1 << (state % 64);
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    pub fn remove_from(&mut self, first: u64) -> Option<u64> {
        let (mut mask, mut least) = (!0 << (first % 64), None);
        for (word, block) in self.0.iter_mut().zip(0..).skip((first / 64) as usize) {
            let bit = (*word & mask).trailing_zeros();
            least = least.or((bit < 64).then_some(block << 6 | u64::from(bit)));
            (*word, mask) = (*word & !mask, !0);
        }
        least
    }
}
