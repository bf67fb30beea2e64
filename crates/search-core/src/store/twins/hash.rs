//! The std-only twin of `hash`.

use std::hash::{Hash, Hasher};

struct Folding(u64);

impl Hasher for Folding {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let mut words = bytes.chunks_exact(8);
        for word in &mut words {
            self.write_u64(u64::from_le_bytes(word.try_into().unwrap_or_default()));
        }
        if let rest @ [_, ..] = words.remainder() {
            self.write_u64(rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline(always)]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        self.0 ^= word;
        self.0 = self.finish();
    }

    #[inline]
    fn finish(&self) -> u64 {
        let product = u128::from(self.0) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    }
}

#[inline(always)]
pub(super) fn quick_hasher() -> impl Hasher {
    Folding(0x243F_6A88_85A3_08D3)
}

#[inline(always)]
pub(crate) fn hash_of<T: Hash>(state: &T) -> u64 {
    let mut hasher = quick_hasher();
    state.hash(&mut hasher);
    hasher.finish()
}

/// This hash has no quicker form.
#[inline(always)]
pub(crate) fn quick_hash_of<T: Hash>(state: &T) -> u64 {
    hash_of(state)
}
