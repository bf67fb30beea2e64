//! The bound for the keys that only one walker can reach: the best of a tour of corridors, a spanning
//! tree, and the distance to the furthest key.

use super::cache::Cache;
use super::order::Order;
use super::spanning::Spanning;
use super::tour::Tour;
use super::{Between, ToKeys};
use crate::keys::Keys;
use crate::Shortage;

/// A set of keys fits below this bit.
const KEY_BITS: u32 = 27;

pub(crate) struct Territory {
    keys: Keys,
    /// Each is left out where the other is clearly the better at the start.
    tour: Option<Tour>,
    spanning: Option<Spanning>,
    /// The tour's bounds, by the set of keys and the key that the walk begins at.
    tours: Cache,
}

impl Territory {
    pub fn new(
        keys: Keys,
        from_start: &ToKeys,
        between: &Between,
        order: &Order,
    ) -> Result<Territory, Shortage> {
        let tour = Tour::new(keys, from_start, between)?;
        let by_tour = tour.bound(keys, Keys::NONE, order);
        let spanning = Spanning::tuned(by_tour * 101 / 100, keys, order, from_start, between)?;
        let tour = match &spanning {
            Some(spanning) if spanning.bound(keys, order, from_start) > by_tour * 5 / 4 => None,
            _ => Some(tour),
        };
        Ok(Territory { keys, tour, spanning, tours: Cache::new(keys.count().min(8) + 2)? })
    }

    /// For the walk through its share of `missing`, from a place at the distances `from`.
    #[inline]
    pub fn bound(&self, missing: Keys, from: &ToKeys, is_at_start: bool, order: &Order) -> i64 {
        let keys = missing.among(self.keys);
        let mut bound = keys.indices().map(|key| i64::from(from[key])).fold(0, i64::max);
        if let Some(tour) = &self.tour {
            // The tree has only the start and the keys. A walk from elsewhere is at most as much
            // shorter than one from the nearest key as that key is away.
            let (at, away) = match self.keys.singles().min_by_key(|key| from[key.index()]) {
                Some(nearest) if !is_at_start => (nearest, from[nearest.index()]),
                _ => (Keys::NONE, 0),
            };
            let at_number = u32::BITS - at.0.leading_zeros();
            let argument = at_number << KEY_BITS | keys.0;
            let from_key = self.tours.get_or(argument, || tour.bound(keys, at, order));
            bound = bound.max(from_key - i64::from(away));
        }
        if let Some(spanning) = &self.spanning {
            bound = bound.max(spanning.bound(keys, order, from));
        }
        bound
    }
}
