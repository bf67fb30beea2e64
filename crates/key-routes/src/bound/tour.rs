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

const START: usize = KEYS - 1;

struct Corridor {
    beyond: Keys,
    half_steps: i32,
    /// One more than the index of the corridor before it, or zero.
    parent: usize,
}

pub(crate) struct Tour(Vec<Corridor>);

impl Tour {
    pub fn new(keys: Keys, from_start: &ToKeys, between: &Between) -> Tour {
        let places = Vec::from_iter(keys.singles().map(Keys::index).chain([START]));
        let pairs = || places.iter().flat_map(|&a| places.iter().map(move |&b| (a, b)));
        let mut apart = *between;
        (apart[START], apart[START][START]) = (*from_start, 0);
        places.iter().for_each(|&key| apart[key][START] = apart[START][key]);
        // Between nearest copies, a way round by a third key may be the shorter.
        for (by, a) in pairs() {
            let (leg, onward) = (apart[a][by], apart[by]);
            apart[a]
                .iter_mut()
                .zip(onward)
                .for_each(|(direct, onward)| *direct = (leg + onward).min(*direct));
        }
        let depth = apart[START];
        pairs().for_each(|(a, b)| apart[a][b] -= depth[a] + depth[b]);
        let (mut tour, mut branch) = (Tour(Vec::new()), Vec::new());
        spanning_tree(keys, &[0; KEYS], &apart, |key, link| branch.push((key, -link)));
        tour.add(&branch, &depth, 0, 0);
        tour
    }

    /// `branch` lists keys with the half steps that each shares with those before it. Prim's order
    /// keeps every smaller branch together.
    fn add(&mut self, branch: &[(usize, i32)], depth: &ToKeys, parent: usize, parent_end: i32) {
        let Some(&(first, _)) = branch.first() else { return };
        let fork = (1..branch.len()).min_by_key(|&place| branch[place].1);
        let end = fork.map_or(2 * depth[first], |fork| branch[fork].1);
        let beyond = branch.iter().map(|&(key, _)| Keys(1 << key)).fold(Keys::NONE, Keys::with);
        self.0.push(Corridor { beyond, half_steps: end - parent_end, parent });
        let parent = self.0.len();
        for part in fork.into_iter().flat_map(|fork| [&branch[..fork], &branch[fork..]]) {
            self.add(part, depth, parent, end);
        }
    }

    /// For a walk through `keys` from the key `at`, or from the start if that is none.
    #[inline]
    pub fn bound(&self, keys: Keys, at: Keys, order: &Order) -> i64 {
        // `to_end` is what finishing beyond a corridor adds, or takes off.
        let (mut total, mut to_end, mut best_end) = (0, [0; 2 * KEYS], i32::MAX);
        let ends = order.last_of(keys);
        for (index, &Corridor { beyond, half_steps, parent }) in self.0.iter().enumerate() {
            let (mut crossings, mut is_beyond) = (0, at.among(beyond) != Keys::NONE);
            let (mut here, mut there) = (keys.without(beyond), keys.among(beyond));
            if is_beyond {
                (here, there) = (there, here);
            }
            while there != Keys::NONE {
                (here, there) = (there, here.among(order.after(there)));
                (crossings, is_beyond) = (crossings + 1, !is_beyond);
            }
            total += i64::from(half_steps) * (crossings + i64::from(is_beyond));
            to_end[index + 1] = to_end[parent] + if is_beyond { -half_steps } else { half_steps };
            if beyond.0.is_power_of_two() && ends.covers(beyond) {
                best_end = best_end.min(to_end[index + 1]);
            }
        }
        if keys == Keys::NONE {
            0
        } else {
            (total + i64::from(best_end) + 1) / 2
        }
    }
}
