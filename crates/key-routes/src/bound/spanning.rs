//! Bounds from spanning trees, which suit open rooms.
//!
//! A walk through some keys is a tree that spans them. Adding a penalty to every leg at a key adds
//! twice that penalty to every walk, but more to a tree that branches there. So penalties that even
//! out the branches raise the bound, as Held and Karp showed for the travelling salesman.

use super::cache::Cache;
use super::order::Order;
use super::{Between, ToKeys, FAR};
use crate::keys::{Keys, KEYS};
use crate::Shortage;

/// Penalties are in such parts of a step.
const PARTS: i32 = 8;
const MOST_ROUNDS: u32 = 60;

/// A key that is not in the tree yet, with its shortest edge into it.
#[derive(Clone, Copy, Default)]
struct Outside {
    edge: i32,
    key: u8,
}

/// The length of the shortest tree that joins `keys` to a root, by Prim's method. `on_join` is shown
/// the index of each key as it joins, with the length of its edge.
#[inline(always)]
pub(crate) fn spanning_tree(
    keys: Keys,
    from_root: &ToKeys,
    between: &Between,
    mut on_join: impl FnMut(usize, i32),
) -> i64 {
    let mut outside = [Outside::default(); KEYS];
    let mut count = 0;
    for key in keys.indices() {
        outside[count] = Outside { edge: from_root[key], key: key as u8 };
        count += 1;
    }
    let mut total = 0;
    let mut from_latest = from_root;
    while count > 0 {
        // An edge with its slot in the low byte, so that one `min` finds both with no branch.
        let mut shortest = i64::MAX;
        for (slot, other) in outside[..count].iter_mut().enumerate() {
            other.edge = other.edge.min(from_latest[usize::from(other.key)]);
            shortest = shortest.min(i64::from(other.edge) << 8 | slot as i64);
        }
        let slot = usize::from(shortest as u8);
        let Outside { edge, key } = outside[slot];
        count -= 1;
        outside[slot] = outside[count];
        total += i64::from(edge);
        from_latest = &between[usize::from(key)];
        on_join(key.into(), edge);
    }
    total
}

#[derive(Clone)]
struct Penalties {
    of_key: ToKeys,
    /// The distances in parts of a step, with the penalties of both ends.
    between: Between,
}

#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct FirstLeg {
    /// Its length, with the penalty of its key.
    parts: i32,
    key: usize,
}

impl Penalties {
    fn apply(&mut self, keys: Keys, plain: &Between) {
        for a in keys.indices() {
            for b in keys.indices() {
                self.between[a][b] = plain[a][b] * PARTS + self.of_key[a] + self.of_key[b];
            }
        }
    }

    fn first_leg(&self, keys: Keys, from: &ToKeys) -> FirstLeg {
        let leg_to = |key: usize| FirstLeg { parts: from[key] * PARTS + self.of_key[key], key };
        keys.indices().map(leg_to).min().unwrap_or_default()
    }

    /// The rest of the bound, in parts of a step. `on_end` is shown the key at each end of each
    /// leg, and the last key, so a tree that is a walk shows each key twice with the first leg.
    #[inline(always)]
    fn later_legs(&self, keys: Keys, order: &Order, mut on_end: impl FnMut(usize)) -> i64 {
        let Some(last) = order.last_of(keys).indices().min_by_key(|&key| self.of_key[key]) else {
            return 0;
        };
        let mut joined = Keys(1 << last);
        let others = keys.without(joined);
        let tree = spanning_tree(others, &self.between[last], &self.between, |key, edge| {
            if let Some(parent) = joined.indices().find(|&other| self.between[key][other] == edge) {
                on_end(parent);
            }
            on_end(key);
            joined = joined.with(Keys(1 << key));
        });
        on_end(last);
        let penalties: i64 = keys.indices().map(|key| i64::from(self.of_key[key])).sum();
        tree + i64::from(self.of_key[last]) - 2 * penalties
    }
}

pub(crate) struct Spanning {
    penalties: Penalties,
    /// The later legs of each set of keys, which many places share.
    later_legs: Cache,
}

impl Spanning {
    /// Tunes the penalties for the whole walk, by subgradient ascent. `None` if its bound is then no
    /// more than `to_beat`.
    pub fn tuned(
        to_beat: i64,
        keys: Keys,
        order: &Order,
        from: &ToKeys,
        between: &Between,
    ) -> Result<Option<Spanning>, Shortage> {
        let parts_to_beat = to_beat * i64::from(PARTS);
        let mut trial = Penalties { of_key: [0; KEYS], between: *between };
        let mut best = trial.clone();
        let mut best_parts = i64::MIN;
        let mut step_size = 0.0;
        // With few keys, the search is shorter than many rounds.
        for round in 0..MOST_ROUNDS.min(1 << keys.count().saturating_sub(3)) {
            trial.apply(keys, between);
            let first = trial.first_leg(keys, from);
            let mut degrees = [0; KEYS];
            degrees[first.key] = 1;
            let later = trial.later_legs(keys, order, |key| degrees[key] += 1);
            let parts = i64::from(first.parts) + later;
            // Penalties seldom add a quarter.
            if round == 0 && parts * 5 / 4 <= parts_to_beat {
                return Ok(None);
            }
            if parts > best_parts {
                best = trial.clone();
                best_parts = parts;
            }
            step_size =
                if round == 0 { parts as f32 / (4 * KEYS) as f32 } else { step_size * 0.95 };
            for key in keys.indices() {
                let change = (step_size.max(1.0) * (degrees[key] - 2) as f32) as i32;
                trial.of_key[key] = (trial.of_key[key] + change).clamp(-FAR / 4, FAR / 4);
            }
        }
        if best_parts <= parts_to_beat {
            return Ok(None);
        }
        Ok(Some(Spanning { penalties: best, later_legs: Cache::new(keys.count())? }))
    }

    /// For a walk through `keys`.
    pub fn bound(&self, keys: Keys, order: &Order, from: &ToKeys) -> i64 {
        let later = self.later_legs.get_or(keys.0, || self.penalties.later_legs(keys, order, drop));
        let parts = i64::from(self.penalties.first_leg(keys, from).parts) + later;
        (parts + i64::from(PARTS) - 1) / i64::from(PARTS)
    }
}
