//! The orders in which the keys that have doors can be picked up.

use crate::keys::KEYS;
use crate::memory::{collect, push};
use crate::precedence::Precedence;
use crate::{Keys, Shortage};

#[derive(Clone, Copy)]
pub(crate) struct DoorOrder {
    /// The keys that are in it.
    keys: Keys,
    /// By the index of each of those, the ones before it.
    earlier: [Keys; KEYS],
}

impl DoorOrder {
    /// Every order of `door_keys` that `precedence` allows, unless there are more than `most`.
    pub fn all(
        door_keys: Keys,
        precedence: &Precedence,
        most: usize,
    ) -> Result<Option<Vec<DoorOrder>>, Shortage> {
        let empty = DoorOrder { keys: Keys::NONE, earlier: [Keys::NONE; KEYS] };
        let mut orders = collect([empty].into_iter())?;
        // Each round adds a key. The puzzle has a solution, so every order can be completed, and
        // their number never falls.
        for _ in 0..door_keys.count() {
            let mut longer = Vec::new();
            for order in &orders {
                let left = door_keys.without(order.keys);
                for key in left.singles() {
                    if precedence.before[key.index()].among(left) == Keys::NONE {
                        push(&mut longer, order.followed_by(key))?;
                    }
                }
                if longer.len() > most {
                    return Ok(None);
                }
            }
            orders = longer;
        }
        Ok(Some(orders))
    }

    fn followed_by(mut self, key: Keys) -> DoorOrder {
        self.earlier[key.index()] = self.keys;
        self.keys = self.keys.with(key);
        self
    }

    /// The doors that a walker can wait for while it has yet to pick up `set`: those that come before
    /// all of its own.
    pub fn doors_open(&self, set: Keys) -> Keys {
        set.among(self.keys).indices().map(|key| self.earlier[key]).fold(self.keys, Keys::among)
    }

    /// Those of `set` that such a walker may pick up next: the earliest, or one with no door.
    pub fn next_of(&self, set: Keys) -> Keys {
        set.filter(|key| self.earlier[key.index()].among(set) == Keys::NONE)
    }
}
