//! A lower bound on the steps that are left, from distances alone. Each walker must tour the keys that
//! no other can reach, and where they share keys, their walks together join each key to some walker.

mod cache;
mod order;
mod spanning;
mod territory;
mod tour;

use crate::keys::{Keys, KEYS};
use crate::memory::with_capacity;
use crate::Shortage;
use order::Order;
use spanning::spanning_tree;
use territory::Territory;

/// Stands for no way. It is further than any walk, with its penalties.
pub(crate) const FAR: i32 = 1 << 29;

/// A distance for each key, by the index of its bit: at most 2^25, or [`FAR`].
pub(crate) type ToKeys = [i32; KEYS];
/// The distance between the nearest copies of each two keys.
type Between = [ToKeys; KEYS];

/// How many of the first stops are starts, and which walkers [`Bound::of`] is told about.
#[derive(Clone, Copy)]
pub(crate) enum Team {
    /// All of them, in order.
    Listed(usize),
    /// Only those that have moved.
    Crowd(usize),
}

/// Where a walker stands. A walker is known by the stop at which it started.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position {
    pub walker: u32,
    pub stop: u32,
}

/// A lower bound on the steps that are left, ready for any moment of the walk.
pub(crate) struct Bound {
    /// By stop. In a crowd, a start's row is from the nearest of that start and the later ones.
    to_keys: Vec<ToKeys>,
    between: Between,
    order: Order,
    /// One for each walker, unless they are a crowd.
    territories: Vec<Territory>,
    shared: Keys,
    /// Zero unless the walkers are a crowd.
    crowd_size: usize,
}

fn nearer(a: &ToKeys, b: &ToKeys) -> ToKeys {
    std::array::from_fn(|key| a[key].min(b[key]))
}

fn between_keys(keys: Keys, to_keys: &[ToKeys]) -> Between {
    let mut from_copies = [[FAR; KEYS]; KEYS];
    for row in to_keys {
        for key in keys.indices() {
            if row[key] == 0 {
                from_copies[key] = nearer(&from_copies[key], row);
            }
        }
    }
    // The exit may have no row, so each distance is read both ways.
    let apart = |a: usize, b: usize| from_copies[a][b].min(from_copies[b][a]);
    std::array::from_fn(|a| std::array::from_fn(|b| if a == b { 0 } else { apart(a, b) }))
}

impl Bound {
    /// `to_keys` has each stop's distance to the nearest copy of each of `keys`. `before` has, for
    /// each key, those that must be collected earlier.
    pub fn new(
        keys: Keys,
        before: &[Keys; KEYS],
        mut to_keys: Vec<ToKeys>,
        team: Team,
    ) -> Result<Bound, Shortage> {
        let between = between_keys(keys, &to_keys);
        let (listed, crowd_size) = match team {
            Team::Listed(count) => (count, 0),
            Team::Crowd(count) => (0, count),
        };
        for start in (1..crowd_size).rev() {
            to_keys[start - 1] = nearer(&to_keys[start - 1], &to_keys[start]);
        }
        let starts = &to_keys[..listed];
        let reaches = |from: &ToKeys, key: Keys| from[key.index()] < FAR;
        let shared =
            keys.filter(|key| starts.iter().filter(|from| reaches(from, key)).count() != 1);
        let order = Order::new(keys, before);
        let mut territories = with_capacity(listed)?;
        for from in starts {
            let own = keys.without(shared).filter(|key| reaches(from, key));
            territories.push(Territory::new(own, from, &between, &order)?);
        }
        Ok(Bound { to_keys, between, order, territories, shared, crowd_size })
    }

    /// The keys that are not one listed walker's alone.
    pub fn shared(&self) -> Keys {
        self.shared
    }

    /// The distance to the nearest of `keys` from `stop`, which is not the start of one of a crowd.
    pub fn to_nearest(&self, keys: Keys, stop: usize) -> u64 {
        keys.indices().map(|key| self.to_keys[stop][key]).fold(FAR, i32::min) as u64
    }

    /// No more than the steps that `missing` takes, if the walkers before `first` stay still. Those
    /// may be left out of `positions`, but only if all of `missing` is shared.
    pub fn of(
        &self,
        missing: Keys,
        first: usize,
        positions: impl Iterator<Item = Position> + Clone,
    ) -> u64 {
        let mut bound = 0;
        for (territory, position) in self.territories.iter().zip(positions.clone()) {
            let from = &self.to_keys[position.stop as usize];
            bound += territory.bound(missing, from, position.stop == position.walker, &self.order);
        }
        if missing.among(self.shared) != Keys::NONE {
            let mut from_any =
                if first < self.crowd_size { self.to_keys[first] } else { [FAR; KEYS] };
            for position in positions {
                from_any = nearer(&from_any, &self.to_keys[position.stop as usize]);
            }
            bound = bound.max(spanning_tree(missing, &from_any, &self.between, |_, _| ()));
        }
        bound as u64
    }
}
