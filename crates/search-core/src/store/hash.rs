//! The hash of a state. It is the same on every run.

use std::hash::{BuildHasher, Hash, Hasher};

/// foldhash reads more than 16 bytes through a call, which costs more than a short array's hash.
struct Inlined<H>(H);

macro_rules! pass_on {
    ($($method:ident: $number:ty),*) => {$(
        #[inline(always)]
        fn $method(&mut self, number: $number) {
            self.0.$method(number);
        }
    )*};
}

impl<H: Hasher> Hasher for Inlined<H> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let (17..=96, Some(last)) = (bytes.len(), bytes.last_chunk()) else {
            return self.0.write(bytes);
        };
        for &chunk in bytes[..bytes.len() - 1].as_chunks().0 {
            self.0.write_u128(u128::from_ne_bytes(chunk));
        }
        self.0.write_u128(u128::from_ne_bytes(*last));
    }

    pass_on!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128, write_usize: usize);

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0.finish()
    }
}

#[inline(always)]
pub(super) fn quick_hasher() -> impl Hasher {
    Inlined(foldhash::fast::FixedState::default().build_hasher())
}

/// One multiplication cheaper than [`hash_of`], and its low bits are mixed less well.
#[inline(always)]
pub(crate) fn quick_hash_of<T: Hash>(state: &T) -> u64 {
    let mut hasher = quick_hasher();
    state.hash(&mut hasher);
    hasher.finish()
}

/// All its bits are good.
#[inline(always)]
pub(crate) fn hash_of<T: Hash>(state: &T) -> u64 {
    let mut hasher = Inlined(foldhash::quality::FixedState::default().build_hasher());
    state.hash(&mut hasher);
    hasher.finish()
}
