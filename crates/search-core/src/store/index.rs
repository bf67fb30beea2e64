//! A hash table of places in a list that the caller keeps, by linear probing.
//!
//! Unlike the table of a sparse search, it may have any size, and never grows. A slot holds one more
//! than a place, with bits of its hash in the bits to spare, or zero.

use super::{hash_of, prefetch, List};
use crate::budget::Budget;
use crate::Error;
use std::hash::Hash;

/// A slot is fetched so many keys before it is filled.
const FETCH_AHEAD: usize = 16;

#[derive(Default)]
pub(crate) struct Index {
    slots: List<u32>,
    place_mask: u32,
}

/// The slot at which a probe stopped, with the bits of its hash.
#[derive(Clone, Copy)]
pub(crate) struct Vacancy {
    slot: usize,
    tag: u32,
}

impl Index {
    /// Empties the table, and gives it `slots` slots for places below `places`. Fewer than `slots`
    /// may be filled.
    pub fn reset(&mut self, budget: &mut Budget, slots: usize, places: usize) -> Result<(), Error> {
        self.place_mask = (u64::MAX >> (places as u64 | 1).leading_zeros()) as u32;
        self.slots.clear();
        self.slots.try_resize(budget, slots, 0)
    }

    /// Makes this a table of `slots` slots that holds the distinct `keys`, and has room for more.
    pub fn refill<T: Hash>(
        &mut self,
        budget: &mut Budget,
        slots: usize,
        keys: &[T],
    ) -> Result<(), Error> {
        self.reset(budget, slots, slots.min(u32::MAX as usize))?;
        let is_large = slots > 1 << 16;
        for (place, key) in keys.iter().enumerate() {
            if let (true, Some(later)) = (is_large, keys.get(place + FETCH_AHEAD)) {
                prefetch(&self.slots[self.first_slot(hash_of(later))]);
            }
            let (_, vacancy) = self.probe(key, |_| false);
            self.fill(vacancy, place as u32);
        }
        Ok(())
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    fn first_slot(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }

    /// The place of `key`, which `is_it` recognises, and the slot to fill to give it another.
    #[inline(always)]
    pub fn probe<T: Hash>(&self, key: &T, is_it: impl Fn(u32) -> bool) -> (Option<u32>, Vacancy) {
        let hash = hash_of(key);
        let (mut slot, tag) = (self.first_slot(hash), hash as u32 & !self.place_mask);
        while self.slots[slot] != 0 {
            // With another tag, this is past every place.
            let place = (self.slots[slot] ^ tag) - 1;
            if place < self.place_mask && is_it(place) {
                return (Some(place), Vacancy { slot, tag });
            }
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
        (None, Vacancy { slot, tag })
    }

    /// The place of `key` among the `keys` that the table was filled from.
    #[inline(always)]
    pub fn find<T: Eq + Hash>(&self, keys: &[T], key: &T) -> Option<usize> {
        let (place, _) = self.probe(key, |place| keys[place as usize] == *key);
        place.map(|place| place as usize)
    }

    #[inline(always)]
    pub fn fill(&mut self, Vacancy { slot, tag }: Vacancy, place: u32) {
        self.slots[slot] = tag | (place + 1);
    }
}
