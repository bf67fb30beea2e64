//! A lower bound on the moves still to be made when collecting keys.
//!
//! The robots' remaining errands join every missing key to some robot, so they are no shorter than
//! the shortest such tree with all doors open. A lone walker's tree has only one branch at the
//! walker. An errand lowers the bound by no more than its length, because the tree after it, with
//! that errand added, is one of the trees before it.

use crate::hops::Stops;
use crate::landmarks::{Landmarks, Length};
use crate::map::keys::{Keys, Locks};
use crate::space::Terrain;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The distance to each key, by the index of its bit.
pub(crate) type ToKeys = [Length; 26];

pub(crate) const OUT_OF_REACH: ToKeys = [Length::MAX; 26];

pub(crate) fn nearer(a: ToKeys, b: &ToKeys) -> ToKeys {
    std::array::from_fn(|key| a[key].min(b[key]))
}

pub(crate) struct Estimate {
    /// From the nearest copy of each key.
    between: [ToKeys; 26],
    is_alone: bool,
    /// For a lone walker, the tree among the keys missing from each listed set, or zero until known.
    trees: Vec<AtomicU32>,
}

impl Estimate {
    pub fn new<'a>(
        terrain: &Landmarks,
        locks: &Locks,
        robots: impl ExactSizeIterator<Item = &'a Stops>,
        listed_sets: usize,
    ) -> Estimate {
        let is_alone = robots.len() == 1;
        let trees =
            (0..if is_alone { listed_sets } else { 0 }).map(|_| AtomicU32::new(0)).collect();
        let mut estimate = Estimate { between: [OUT_OF_REACH; 26], is_alone, trees };
        for stops in robots {
            for (&place, stop) in stops.places.iter().zip(0..).skip(1) {
                let row = &mut estimate.between[locks.key_on(terrain.mark_of(place)).index()];
                *row = nearer(*row, stops.to_keys(stop));
            }
        }
        estimate
    }

    /// The bound for the key set numbered `set`, with the nearest robot `from_robots` from each key.
    pub fn to_fetch(&self, set: u32, missing: Keys, from_robots: &ToKeys) -> Length {
        let Some(first) = missing.singles().next().filter(|_| self.is_alone) else {
            return self.tree(missing, from_robots);
        };
        let remembered = self.trees.get(set as usize);
        let tree = remembered
            .map(|tree| tree.load(Relaxed))
            .filter(|&tree| tree > 0)
            .unwrap_or_else(|| {
                let tree = self.tree(missing.without(first), &self.between[first.index()]);
                remembered.into_iter().for_each(|slot| slot.store(tree, Relaxed));
                tree
            });
        tree + missing.singles().map(|key| from_robots[key.index()]).min().unwrap_or(0)
    }

    /// The length of the shortest tree that joins `keys` to a root, by Prim's method.
    fn tree(&self, keys: Keys, from_root: &ToKeys) -> Length {
        let (mut waiting, mut count, mut total) = ([(0, 0); 26], 0, 0);
        for key in keys.singles() {
            waiting[count] = (from_root[key.index()], key.index());
            count += 1;
        }
        while let Some((nearest, &(length, key))) =
            waiting[..count].iter().enumerate().min_by_key(|(_, entry)| entry.0)
        {
            (total, count) = (total + length, count - 1);
            waiting[nearest] = waiting[count];
            waiting[..count]
                .iter_mut()
                .for_each(|(known, other)| *known = self.between[key][*other].min(*known));
        }
        total
    }
}
