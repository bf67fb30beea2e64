//! A filter of the positions that have refuted a move, and so cut off the one before them.
//!
//! In games such as Nim those are few, and most others have a move to one of them among many that lead
//! nowhere. A bit is far cheaper to test than a position is to look up. It only says where to look first.

use crate::budget::Budget;
use crate::store::List;
use crate::Error;
use std::mem::size_of;

/// A position sets two bits of a word. With up to so many in each, under 2% of the others pass.
const PER_WORD: usize = 4;

#[derive(Default)]
pub(super) struct Refutations {
    /// None, or a power of two of them.
    words: List<u64>,
    /// The upper half of each hash, for when the words grow.
    keys: List<u32>,
}

impl Refutations {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// Makes room for `more` positions, if there is memory to spare.
    pub fn make_room(&mut self, budget: &mut Budget, more: usize) -> Result<(), Error> {
        let count = (self.keys.len() + more).div_ceil(PER_WORD).next_power_of_two();
        let bytes = count * (size_of::<u64>() + PER_WORD * size_of::<u32>());
        if count <= self.words.len() || !budget.has_room_to_spare(bytes as u64, 8) {
            return Ok(());
        }
        self.keys.make_room(budget, PER_WORD * count)?;
        self.words.try_resize(budget, count, 0)?;
        self.words.fill(0);
        for &key in self.keys.iter() {
            let (word, bits) = self.place_of(key);
            self.words[word] |= bits;
        }
        Ok(())
    }

    #[inline(always)]
    fn place_of(&self, key: u32) -> (usize, u64) {
        (
            ((u64::from(key) * self.words.len() as u64) >> 32) as usize,
            1 << (key % 64) | 1 << (key / 64 % 64),
        )
    }

    /// It is left out if there is no room.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64) {
        if self.keys.len() < PER_WORD * self.words.len() && !self.may_contain(hash) {
            let (word, bits) = self.place_of(key_of(hash));
            self.words[word] |= bits;
            self.keys.push(key_of(hash));
        }
    }

    #[inline(always)]
    pub fn may_contain(&self, hash: u64) -> bool {
        let (word, bits) = self.place_of(key_of(hash));
        self.words.get(word).is_some_and(|word| word & bits == bits)
    }
}

#[inline(always)]
fn key_of(hash: u64) -> u32 {
    (hash >> 32) as u32
}
