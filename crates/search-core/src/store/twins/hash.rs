//! The std-only twin of `hash`.

use std::hash::{Hash, Hasher};

struct Folding(u64);

impl Hasher for Folding {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for part in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..part.len()].copy_from_slice(part);
            self.0 ^= u64::from_le_bytes(word);
            self.0 = self.finish();
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        let product = u128::from(self.0) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    }
}

#[inline(always)]
pub(crate) fn hash_of<T: Hash>(state: &T) -> u64 {
    let mut hasher = Folding(0x243F_6A88_85A3_08D3);
    state.hash(&mut hasher);
    hasher.finish()
}
