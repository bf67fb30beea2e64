//! Which keys must wait for which.

use crate::keys::{Keys, KEYS};

/// For each seven keys, and each set of them, the keys that come after any of the set.
pub(crate) struct Order([[Keys; 128]; KEYS / 7]);

impl Order {
    pub fn new(keys: Keys, before: &[Keys; KEYS]) -> Order {
        let mut after: [Keys; KEYS] = std::array::from_fn(|first| {
            keys.filter(|key| before[key.index()].covers(Keys(1 << first)))
        });
        for by in keys.singles() {
            after = after
                .map(|later| if later.covers(by) { later.with(after[by.index()]) } else { later });
        }
        let mut order = Order([[Keys::NONE; 128]; KEYS / 7]);
        for (sets, after) in order.0.iter_mut().zip(after.chunks(7)) {
            (1..128).for_each(|set| {
                sets[set] = sets[set & (set - 1)].with(after[set.trailing_zeros() as usize])
            });
        }
        order
    }

    #[inline(always)]
    pub fn after(&self, keys: Keys) -> Keys {
        (0..KEYS / 7)
            .map(|part| self.0[part][(keys.0 >> (7 * part)) as usize % 128])
            .fold(Keys::NONE, Keys::with)
    }

    /// Those of `keys` that can come last.
    #[inline]
    pub fn last_of(&self, keys: Keys) -> Keys {
        keys.filter(|key| self.after(key).among(keys) == Keys::NONE)
    }
}
