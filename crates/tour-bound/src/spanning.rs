//! Bounds from spanning trees, which suit open rooms.
//!
//! A walk through some keys is a tree that spans them. Adding a penalty to every leg at a key adds
//! twice that penalty to every walk, but more to a tree that branches there. So penalties that even
//! out the branches raise the bound, as Held and Karp showed for the travelling salesman.

use crate::keys::{Between, Keys, ToKeys, FAR, KEYS};

/// Penalties are in such parts of a step.
const PARTS: i32 = 8;
const ROUNDS: i32 = 60;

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
pub(crate) struct Spanning {
    penalties: ToKeys,
    /// With the penalties of both ends.
    between: Between,
}

impl Spanning {
    /// Tunes the penalties for the whole walk. `None` if its bound is then no more than `to_beat`.
    pub fn over(
        to_beat: i64,
        keys: Keys,
        ends: Keys,
        from: &ToKeys,
        between: &Between,
    ) -> Option<Spanning> {
        let mut trial = Spanning { penalties: [0; KEYS], between: *between };
        let (mut best, mut step) = ((i64::MIN, trial.clone()), 0.0);
        for round in 0..ROUNDS {
            for (a, b) in
                keys.singles().flat_map(|a| keys.singles().map(move |b| (a.index(), b.index())))
            {
                trial.between[a][b] =
                    between[a][b] * PARTS + trial.penalties[a] + trial.penalties[b];
            }
            let mut legs = [0; KEYS];
            let parts = trial.parts(keys, ends, from, |key| legs[key] += 1);
            // Penalties seldom add a quarter.
            if round == 0 && parts * 5 / 4 <= to_beat * i64::from(PARTS) {
                return None;
            }
            if parts > best.0 {
                best = (parts, trial.clone());
            }
            step = if round == 0 { parts as f32 / f32::from(4 * KEYS as u8) } else { step * 0.95 };
            for key in keys.singles().map(Keys::index) {
                let change = (step.max(1.0) * (legs[key] - 2) as f32) as i32;
                trial.penalties[key] = (trial.penalties[key] + change).clamp(-FAR / 4, FAR / 4);
            }
        }
        (best.0 > to_beat * i64::from(PARTS)).then_some(best.1)
    }

    /// `note` is shown the key at each end of each leg, and the last key once more.
    #[inline(always)]
    fn parts(&self, keys: Keys, ends: Keys, from: &ToKeys, mut note: impl FnMut(usize)) -> i64 {
        let indices = |keys: Keys| keys.singles().map(Keys::index);
        let first = indices(keys).map(|key| (from[key] * PARTS + self.penalties[key], key)).min();
        let last = indices(ends).map(|key| (self.penalties[key], key)).min();
        let (Some((first_leg, first)), Some((last_penalty, last))) = (first, last) else {
            return 0;
        };
        let (mut joined, row) = (Keys(1 << first), &self.between[first]);
        let tree = spanning_tree(keys.without(joined), row, &self.between, |key, link| {
            indices(joined)
                .find(|&other| self.between[key][other] == link)
                .into_iter()
                .for_each(&mut note);
            note(key);
            joined = joined.with(Keys(1 << key));
        });
        [first, last].into_iter().for_each(note);
        let penalties: i64 = indices(keys).map(|key| i64::from(self.penalties[key])).sum();
        tree + i64::from(first_leg + last_penalty) - 2 * penalties
    }

    /// For a walk through `keys` that finishes on one of `ends`.
    pub fn bound(&self, keys: Keys, ends: Keys, from: &ToKeys) -> i64 {
        (self.parts(keys, ends, from, |_| ()) + i64::from(PARTS) - 1) / i64::from(PARTS)
    }
}
