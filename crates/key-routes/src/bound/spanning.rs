//! Bounds from spanning trees, which suit open rooms.
//!
//! A walk through some keys is a tree that spans them. Adding a penalty to every leg at a key adds
//! twice that penalty to every walk, but more to a tree that branches there. So penalties that even
//! out the branches raise the bound, as Held and Karp showed for the travelling salesman.

use super::order::Order;
use super::recent::Recent;
use super::{Between, ToKeys, FAR};
use crate::keys::{Keys, KEYS};

/// Penalties are in such parts of a step.
const PARTS: i32 = 8;
const MOST_ROUNDS: u32 = 60;

/// The length of the shortest tree that joins `keys` to a root, by Prim's method. `note` is shown
/// each key as it joins, with the length of its link.
#[inline(always)]
pub(crate) fn spanning_tree(
    keys: Keys,
    from_root: &ToKeys,
    between: &Between,
    mut note: impl FnMut(usize, i32),
) -> i64 {
    let (mut waiting, mut count, mut total) = ([(0, 0); KEYS], 0, 0);
    for key in keys.singles().map(Keys::index) {
        waiting[count] = (from_root[key], key as u8);
        count += 1;
    }
    let mut latest = from_root;
    while count > 0 {
        let mut nearest = i64::MAX;
        for (place, (link, key)) in waiting[..count].iter_mut().enumerate() {
            *link = latest[usize::from(*key)].min(*link);
            nearest = nearest.min(i64::from(*link) << 8 | place as i64);
        }
        let (link, key) = waiting[nearest as u8 as usize];
        (count, total, latest) = (count - 1, total + i64::from(link), &between[usize::from(key)]);
        waiting[nearest as u8 as usize] = waiting[count];
        note(key.into(), link);
    }
    total
}

#[derive(Clone)]
struct Penalties {
    of: ToKeys,
    /// With the penalties of both ends.
    between: Between,
}

impl Penalties {
    /// The first leg with its penalty, and the key that it goes to.
    fn first_leg(&self, keys: Keys, from: &ToKeys) -> (i32, usize) {
        keys.singles()
            .map(Keys::index)
            .map(|key| (from[key] * PARTS + self.of[key], key))
            .min()
            .unwrap_or_default()
    }

    /// The rest of the bound. `note` is shown the key at each end of each leg, and the last key.
    #[inline(always)]
    fn later_legs(&self, keys: Keys, order: &Order, mut note: impl FnMut(usize)) -> i64 {
        let indices = |keys: Keys| keys.singles().map(Keys::index);
        let Some(last) = indices(order.last_of(keys)).min_by_key(|&key| self.of[key]) else {
            return 0;
        };
        let mut joined = Keys(1 << last);
        let tree =
            spanning_tree(keys.without(joined), &self.between[last], &self.between, |key, link| {
                indices(joined)
                    .find(|&other| self.between[key][other] == link)
                    .into_iter()
                    .for_each(&mut note);
                note(key);
                joined = joined.with(Keys(1 << key));
            });
        note(last);
        tree + i64::from(self.of[last])
            - 2 * indices(keys).map(|key| i64::from(self.of[key])).sum::<i64>()
    }
}

pub(crate) struct Spanning {
    penalties: Penalties,
    /// The later legs of each set, which many places share.
    recent: Recent,
}

impl Spanning {
    /// Tunes the penalties for the whole walk. `None` if its bound is then no more than `to_beat`.
    pub fn over(
        to_beat: i64,
        keys: Keys,
        order: &Order,
        from: &ToKeys,
        between: &Between,
    ) -> Option<Spanning> {
        let mut trial = Penalties { of: [0; KEYS], between: *between };
        let (mut best, mut step, to_beat) =
            ((i64::MIN, trial.clone()), 0.0, to_beat * i64::from(PARTS));
        // With few keys, the search is shorter than many rounds.
        for round in 0..MOST_ROUNDS.min(1 << keys.0.count_ones().saturating_sub(3)) {
            for (a, b) in
                keys.singles().flat_map(|a| keys.singles().map(move |b| (a.index(), b.index())))
            {
                trial.between[a][b] = between[a][b] * PARTS + trial.of[a] + trial.of[b];
            }
            let ((first_leg, first), mut legs) = (trial.first_leg(keys, from), [0; KEYS]);
            legs[first] = 1;
            let parts = i64::from(first_leg) + trial.later_legs(keys, order, |key| legs[key] += 1);
            // Penalties seldom add a quarter.
            if round == 0 && parts * 5 / 4 <= to_beat {
                return None;
            }
            if parts > best.0 {
                best = (parts, trial.clone());
            }
            step = if round == 0 { parts as f32 / (4 * KEYS) as f32 } else { step * 0.95 };
            for key in keys.singles().map(Keys::index) {
                let change = (step.max(1.0) * (legs[key] - 2) as f32) as i32;
                trial.of[key] = (trial.of[key] + change).clamp(-FAR / 4, FAR / 4);
            }
        }
        let recent = || Recent::new(keys.0.count_ones());
        (best.0 > to_beat).then(|| Spanning { penalties: best.1, recent: recent() })
    }

    /// For a walk through `keys`.
    pub fn bound(&self, keys: Keys, order: &Order, from: &ToKeys) -> i64 {
        let later = self.recent.get_or(keys.0, || self.penalties.later_legs(keys, order, drop));
        let parts = i64::from(self.penalties.first_leg(keys, from).0) + later;
        (parts + i64::from(PARTS) - 1) / i64::from(PARTS)
    }
}
