//! Numbers for the key sets that can be held.
//!
//! Keys lie behind doors and behind each other, so of the 2^26 sets only a few thousand may be
//! possible. Finding them is itself a search, in which a move picks up one key.

use crate::map::keys::Keys;
use judge_io::{reserve, Effort, Failure};
use search_core::{from_fn, Error};
use std::sync::OnceLock;

/// Past this many sets, listing them costs more than leaving gaps in the states.
const WORTH_LISTING: u64 = 1 << 17;

/// With no list, every set is its own number.
pub(crate) struct KeySets {
    count: u32,
    listed: Vec<Keys>,
    /// An open-addressed table of each listed set with its number. A free slot is all zeros.
    slots: Vec<(Keys, u32)>,
}

pub(crate) fn too_many_states() -> Failure {
    Failure::limit(
        "the key sets that can be held, times the places where the walkers can stop, are past the \
         limit of 2^32 states; use fewer keys or robots",
    )
}

impl KeySets {
    pub fn every(all: Keys) -> KeySets {
        KeySets { count: all.0 + 1, listed: Vec::new(), slots: Vec::new() }
    }

    /// A numbering that leaves room for `places` places. `offer` gives the keys that can be picked
    /// up next.
    pub fn fitting(
        all: Keys,
        places: u64,
        offer: impl Fn(Keys) -> Result<Keys, Error> + Sync,
        effort: &Effort,
    ) -> Result<KeySets, Failure> {
        let room = (1 << 32) / places;
        let every_fits = u64::from(all.0) < room;
        let listed =
            KeySets::list(all, if every_fits { WORTH_LISTING } else { room }, offer, effort)?;
        listed.or_else(|| every_fits.then(|| KeySets::every(all))).ok_or_else(too_many_states)
    }

    /// The sets that can be held, unless there are more than `most`.
    pub fn list(
        all: Keys,
        most: u64,
        offer: impl Fn(Keys) -> Result<Keys, Error> + Sync,
        effort: &Effort,
    ) -> Result<Option<KeySets>, Failure> {
        let stop: OnceLock<Result<(), Error>> = OnceLock::new();
        let space = from_fn(u64::from(all.0) + 1, |keys| {
            let offered = stop.get().map_or_else(|| offer(Keys(keys)), |_| Ok(Keys::NONE));
            // Any part of an offer can be taken, so a large one is proof of too many sets.
            if !offered.is_ok_and(|offered| 1 << offered.0.count_ones() <= most) {
                stop.get_or_init(|| offered.map(drop));
            }
            offered.unwrap_or_default().singles().map(move |key| ((), keys | key.0))
        });
        let (mut listed, mut room) = (vec![Keys::NONE], Ok(()));
        let complete = effort.ask(&mut effort.search(space), |search| {
            let mut layers = search.layers([0])?;
            while layers.advance()? {
                room = reserve(&mut listed, layers.size() as usize);
                if listed.len() as u64 + layers.size() > most
                    || stop.get().is_some()
                    || room.is_err()
                {
                    return stop.get().copied().unwrap_or(Ok(())).map(|()| false);
                }
                listed.extend(layers.states().map(Keys));
            }
            stop.get().map_or(Ok(true), |stop| stop.map(|()| false))
        })?;
        room?;
        complete.then(|| KeySets::indexed(listed, effort)).transpose()
    }

    fn indexed(listed: Vec<Keys>, effort: &Effort) -> Result<KeySets, Failure> {
        let size = (listed.len() * 2).next_power_of_two();
        effort.afford(size as u64 * 8)?;
        let mut sets = KeySets { count: listed.len() as u32, listed, slots: Vec::new() };
        reserve(&mut sets.slots, size)?;
        sets.slots.resize(size, (Keys::NONE, 0));
        for (&keys, number) in sets.listed.iter().zip(0..) {
            let slot = sets.slot_of(keys);
            sets.slots[slot] = (keys, number);
        }
        Ok(sets)
    }

    #[inline]
    fn slot_of(&self, keys: Keys) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot =
            (u64::from(keys.0).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize & mask;
        while self.slots[slot].0 != keys && self.slots[slot].0 != Keys::NONE {
            slot = (slot + 1) & mask;
        }
        slot
    }

    pub fn listed_count(&self) -> usize {
        self.listed.len()
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    #[inline(always)]
    pub fn keys(&self, number: u32) -> Keys {
        self.listed.get(number as usize).copied().unwrap_or(Keys(number))
    }

    /// The number of a set that can be held.
    #[inline]
    pub fn number(&self, keys: Keys) -> u32 {
        if self.slots.is_empty() {
            return keys.0;
        }
        self.slots[self.slot_of(keys)].1
    }
}
