//! The std-only twin of `bits`.

#[derive(Default)]
pub(crate) struct Bits(Vec<u64>);

impl Bits {
    pub fn zeroed(words: usize) -> Option<Bits> {
        // `vec!` leaves the pages untouched but aborts on a refusal, so the system is asked first.
        Vec::<u64>::new().try_reserve_exact(words).ok()?;
        Some(Bits(vec![0; words]))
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
}
