//! Which keys must wait for which.

use crate::keys::{Keys, KEYS};

/// A set of keys is looked up so many bits at a time.
const GROUP: usize = 7;
const SUBSETS: usize = 1 << GROUP;

/// For each group of keys, and each subset of it, the keys that come after any of that subset.
pub(crate) struct Order([[Keys; SUBSETS]; KEYS / GROUP]);

impl Order {
    /// `before` has, for each key, those that must be collected earlier.
    pub fn new(keys: Keys, before: &[Keys; KEYS]) -> Order {
        let mut after: [Keys; KEYS] = std::array::from_fn(|first| {
            keys.filter(|key| before[key.index()].covers(Keys(1 << first)))
        });
        // Warshall's transitive closure.
        for middle in keys.singles() {
            let after_middle = after[middle.index()];
            for later in &mut after {
                if later.covers(middle) {
                    *later = later.with(after_middle);
                }
            }
        }
        let mut order = Order([[Keys::NONE; SUBSETS]; KEYS / GROUP]);
        for (table, after) in order.0.iter_mut().zip(after.chunks(GROUP)) {
            for subset in 1..SUBSETS {
                let lowest = subset.trailing_zeros() as usize;
                table[subset] = table[subset & (subset - 1)].with(after[lowest]);
            }
        }
        order
    }

    /// The keys that come after any of `keys`.
    #[inline(always)]
    pub fn after(&self, keys: Keys) -> Keys {
        let mut later = Keys::NONE;
        for (group, table) in self.0.iter().enumerate() {
            later = later.with(table[(keys.0 >> (GROUP * group)) as usize % SUBSETS]);
        }
        later
    }

    /// Those of `keys` that can come last.
    #[inline]
    pub fn last_of(&self, keys: Keys) -> Keys {
        keys.filter(|key| self.after(key).among(keys) == Keys::NONE)
    }
}
