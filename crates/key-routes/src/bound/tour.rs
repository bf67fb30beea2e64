//! A bound that suits mazes of corridors.
//!
//! In a tree, each corridor parts the keys in two. The fewest times that it must be walked are found
//! by taking every key on offer on one side, crossing, and so on. Where the walk finishes decides
//! whether there is one crossing more.
//!
//! Any distances can be lowered to those of a tree (Gromov's construction). The ways from the start
//! to two keys share a length that their three distances give, and keys hang together where they
//! share the most.

use super::order::Order;
use super::spanning::spanning_tree;
use super::{Between, ToKeys};
use crate::keys::{Keys, KEYS};
use crate::memory::with_capacity;
use crate::Shortage;

/// The index that stands for the start in a table of distances.
const START: usize = KEYS - 1;

/// An edge of the tree.
struct Corridor {
    /// The keys on its far side from the start.
    beyond: Keys,
    half_steps: i32,
    /// The number of the corridor before it. They are numbered from one, and zero is the start.
    parent: usize,
}

/// A key, and how far its way from the start runs with that of a key listed before it.
struct Leaf {
    key: usize,
    shared_half_steps: i32,
}

/// The corridors, each after its parent.
pub(crate) struct Tour(Vec<Corridor>);

impl Tour {
    pub fn new(keys: Keys, from_start: &ToKeys, between: &Between) -> Result<Tour, Shortage> {
        let places = keys.with(Keys(1 << START));
        let mut apart = *between;
        apart[START] = *from_start;
        apart[START][START] = 0;
        for key in keys.indices() {
            apart[key][START] = from_start[key];
        }
        // Floyd-Warshall: between nearest copies, a way round by a third key may be the shorter.
        for middle in places.indices() {
            for from in places.indices() {
                let (to_middle, from_middle) = (apart[from][middle], apart[middle]);
                for (direct, onward) in apart[from].iter_mut().zip(from_middle) {
                    *direct = (to_middle + onward).min(*direct);
                }
            }
        }
        // Each entry becomes minus the half steps that two ways share, so that the shortest
        // spanning tree joins the keys that share the most.
        let depth = apart[START];
        for a in places.indices() {
            for b in places.indices() {
                apart[a][b] -= depth[a] + depth[b];
            }
        }
        let mut leaves = with_capacity(keys.count() as usize)?;
        spanning_tree(keys, &[0; KEYS], &apart, |key, edge| {
            leaves.push(Leaf { key, shared_half_steps: -edge });
        });
        let mut tour = Tour(with_capacity(2 * leaves.len())?);
        if !leaves.is_empty() {
            tour.add_branch(&leaves, &depth, 0, 0);
        }
        Ok(tour)
    }

    /// Adds the corridors that lead to `leaves` from the corridor `parent`, which ends `parent_end`
    /// half steps from the start. Prim's order keeps the leaves of every smaller branch together.
    fn add_branch(&mut self, leaves: &[Leaf], depth: &ToKeys, parent: usize, parent_end: i32) {
        let fork = (1..leaves.len()).min_by_key(|&index| leaves[index].shared_half_steps);
        let end = match fork {
            Some(fork) => leaves[fork].shared_half_steps,
            None => 2 * depth[leaves[0].key],
        };
        let beyond = leaves.iter().map(|leaf| Keys(1 << leaf.key)).fold(Keys::NONE, Keys::with);
        self.0.push(Corridor { beyond, half_steps: end - parent_end, parent });
        if let Some(fork) = fork {
            let number = self.0.len();
            self.add_branch(&leaves[..fork], depth, number, end);
            self.add_branch(&leaves[fork..], depth, number, end);
        }
    }

    /// For a walk through `keys` from the key `at`, or from the start if that is none.
    #[inline]
    pub fn bound(&self, keys: Keys, at: Keys, order: &Order) -> i64 {
        if keys == Keys::NONE {
            return 0;
        }
        // The half steps of a walk that finishes at the start.
        let mut total = 0;
        // By the number of a corridor: what finishing at its far end adds to that, or takes off.
        let mut change = [0; 2 * KEYS];
        let mut best_change = i32::MAX;
        let may_be_last = order.last_of(keys);
        for (index, &Corridor { beyond, half_steps, parent }) in self.0.iter().enumerate() {
            let mut is_beyond = at.among(beyond) != Keys::NONE;
            let (mut here, mut there) = (keys.without(beyond), keys.among(beyond));
            if is_beyond {
                std::mem::swap(&mut here, &mut there);
            }
            let mut crossings = 0;
            while there != Keys::NONE {
                let left_behind = here.among(order.after(there));
                here = there;
                there = left_behind;
                crossings += 1;
                is_beyond = !is_beyond;
            }
            total += i64::from(half_steps) * (crossings + i64::from(is_beyond));
            change[index + 1] = change[parent] + if is_beyond { -half_steps } else { half_steps };
            let ends_at_a_key = beyond.0.is_power_of_two();
            if ends_at_a_key && may_be_last.covers(beyond) {
                best_change = best_change.min(change[index + 1]);
            }
        }
        (total + i64::from(best_change) + 1) / 2
    }
}
