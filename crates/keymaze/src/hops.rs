//! Which new keys a robot can fetch from where it stands, and how far each is.
//!
//! That depends on the keys held, and in general takes a search of the landmarks. Two facts about
//! each pair of stops usually spare it: the keys used by the shortest way of all, and the keys that
//! every way needs. With the first in hand that way is best; without the second there is none. In a
//! maze without loops they are the same keys, so nothing is ever searched.

use crate::estimate::{ToKeys, OUT_OF_REACH};
use crate::landmarks::{Landmarks, Length};
use crate::map::keys::{Keys, Locks};
use crate::space::{Errand, Terrain};
use search_core::{Error, Search};
use std::ops::ControlFlow;

/// With more stops than this, the table of pairs would take longer than the searches it spares.
const MAX_TABLED_STOPS: usize = 64;

struct Hop {
    to: u32,
    key: Keys,
    length: Length,
    /// The doors and the other keys on one shortest way.
    doors: Keys,
    passed: Keys,
    needed: Keys,
}

/// Whether an errand counts when its shortest way leads over another new key. Stopping for that
/// key costs nothing, so a shortest route never needs such an errand.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detours {
    Wanted,
    Optional,
}

/// The places where one robot may stop: its start, then every key that it could ever reach.
pub(crate) struct Stops {
    pub places: Vec<u32>,
    /// The hops from each stop, if they are tabled.
    hops: Vec<Vec<Hop>>,
    to_keys: Vec<ToKeys>,
}

/// Each place's distance from the nearest of `starts` on an errand with `keys`.
pub(crate) fn distances(
    terrain: &Landmarks,
    locks: &Locks,
    keys: Keys,
    starts: impl IntoIterator<Item = u32>,
) -> Result<Vec<Option<Length>>, Error> {
    let mut distances = vec![None; terrain.places() as usize];
    Search::new(Errand { terrain, locks, keys }).visit_by_cost(
        starts,
        |length| length,
        |place, cost| {
            distances[place as usize] = Some(cost as Length);
            ControlFlow::Continue(())
        },
    )?;
    Ok(distances)
}

impl Stops {
    pub fn new(terrain: &Landmarks, locks: &Locks, start: u32) -> Result<Stops, Error> {
        let distances = distances(terrain, locks, locks.all, [start])?;
        let has_key = |&place: &u32| locks.key_on(terrain.mark_of(place)) != Keys::NONE;
        let keys = (0..terrain.places())
            .filter(|&place| distances[place as usize].is_some())
            .filter(has_key);
        let mut stops = Stops {
            places: std::iter::once(start).chain(keys).collect(),
            hops: Vec::new(),
            to_keys: Vec::new(),
        };
        if stops.places.len() <= MAX_TABLED_STOPS {
            let hops = stops.places.iter().map(|&from| stops.hops_from(terrain, locks, from));
            stops.hops = hops.collect::<Result<_, _>>()?;
        }
        for hops in &stops.hops {
            let mut lengths = OUT_OF_REACH;
            hops.iter().for_each(|hop| {
                lengths[hop.key.index()] = hop.length.min(lengths[hop.key.index()])
            });
            stops.to_keys.push(lengths);
        }
        Ok(stops)
    }

    fn hops_from(&self, terrain: &Landmarks, locks: &Locks, from: u32) -> Result<Vec<Hop>, Error> {
        let toll = |place| locks.toll(terrain.mark_of(place));
        let distances = distances(terrain, locks, locks.all, [from])?;
        let mut nearest_first: Vec<(Length, u32)> =
            distances.iter().zip(0..).filter_map(|(&far, place)| Some((far?, place))).collect();
        nearest_first.sort_unstable();
        let mut used = vec![(Keys::NONE, Keys::NONE); distances.len()];
        for &(distance, place) in &nearest_first[1..] {
            let mut ways = Vec::new();
            terrain.ways(place, |length, before| {
                if distances[before as usize].is_some_and(|far| far + length == distance) {
                    let ((doors, passed), key) =
                        (used[before as usize], locks.key_on(terrain.mark_of(before)));
                    ways.push((doors.with(toll(before).without(key)), passed.with(key)));
                }
            });
            used[place as usize] = ways
                .into_iter()
                .min_by_key(|(doors, passed)| (doors.0.count_ones(), passed.0.count_zeros()))
                .unwrap_or_default();
        }

        let hop = |(&place, to): (&u32, u32)| {
            let (key, (doors, passed)) = (toll(place), used[place as usize]);
            Some(Hop {
                to,
                key,
                length: distances[place as usize]?,
                doors,
                passed,
                needed: Keys::NONE,
            })
        };
        let mut hops: Vec<Hop> = self.places.iter().zip(0..).skip(1).filter_map(hop).collect();
        for key in
            hops.iter().map(|hop| hop.doors.with(hop.passed)).fold(Keys::NONE, Keys::with).singles()
        {
            let without = self::distances(terrain, locks, locks.all.without(key), [from])?;
            for hop in hops
                .iter_mut()
                .filter(|hop| without[self.places[hop.to as usize] as usize].is_none())
            {
                hop.needed = hop.needed.with(key);
            }
        }
        Ok(hops)
    }

    /// Lengths that the errands from `stop` are never below.
    pub fn to_keys(&self, stop: u32) -> &ToKeys {
        self.to_keys.get(stop as usize).unwrap_or(&[0; 26])
    }

    /// Emits the length, the stop and the key of each errand from stop `from`.
    #[inline]
    pub fn errands(
        &self,
        terrain: &Landmarks,
        locks: &Locks,
        from: u32,
        keys: Keys,
        detours: Detours,
        mut emit: impl FnMut(Length, u32, Keys),
    ) {
        if let Some(hops) = self.hops.get(from as usize) {
            let (mut open, mut certain) = (0u64, true);
            for (index, hop) in hops.iter().enumerate() {
                let (unlocked, direct) = (keys.covers(hop.doors), keys.covers(hop.passed));
                let is_needless = (detours == Detours::Optional) & unlocked & !direct;
                let is_open = !keys.covers(hop.key) & keys.covers(hop.needed) & !is_needless;
                open |= u64::from(is_open) << index;
                certain &= !is_open | (unlocked & direct);
            }
            if certain {
                while open != 0 {
                    let hop = &hops[open.trailing_zeros() as usize];
                    emit(hop.length, hop.to, hop.key);
                    open &= open - 1;
                }
                return;
            }
        }
        let distances = distances(terrain, locks, keys, [self.places[from as usize]]);
        let distances = distances.expect("this search has been made before, with every door open");
        for (&place, to) in self.places.iter().zip(0..) {
            let key = locks.key_on(terrain.mark_of(place));
            if let Some(length) = distances[place as usize].filter(|_| !keys.covers(key)) {
                emit(length, to, key);
            }
        }
    }
}
