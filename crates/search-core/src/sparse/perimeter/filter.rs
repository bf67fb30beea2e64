//! A lossy set of states: a Bloom filter that keeps each in one word, so a test is one read.

use crate::store::{prefetch, SharedBits};

pub(super) struct Filter(pub SharedBits);

/// Five bits, from the low end of a hash. Its high end picks the word.
#[inline(always)]
fn bits_of(hash: u64) -> u64 {
    (0..5).fold(0, |bits, part| bits | 1 << (hash >> (6 * part) & 63))
}

impl Filter {
    #[inline(always)]
    fn index_of(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.0 .0.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        if let Some(word) = self.0 .0.get(self.index_of(hash)) {
            prefetch(word);
        }
    }

    #[inline(always)]
    pub fn may_hold(&self, hash: u64) -> bool {
        bits_of(hash) & !self.0.word(self.index_of(hash)) == 0
    }

    /// Returns whether the state seems new.
    #[inline(always)]
    pub fn insert(&self, hash: u64, is_alone: bool) -> bool {
        bits_of(hash) & !self.0.add(self.index_of(hash), bits_of(hash), is_alone) != 0
    }
}

#[test]
fn filter_holds_what_was_added_and_little_else() {
    let filter = Filter(SharedBits::new(&mut Default::default(), 1000).unwrap());
    let hashes = |numbers: std::ops::Range<u32>| numbers.map(|it| crate::store::spread_hash(&it));
    assert!(hashes(0..4000).filter(|&hash| filter.insert(hash, true)).count() > 3900);
    assert!(hashes(0..4000).all(|hash| filter.may_hold(hash) && !filter.insert(hash, false)));
    assert!(hashes(4000..8000).filter(|&hash| filter.may_hold(hash)).count() < 100);
}
