//! Random graphs that are no grids, and a search over their single ways.

use crate::{Features, Graph, Keys, Leg, Length, Place, Ways};
use fastrand::Rng;
use search_core::{Count, Error};
use std::collections::{BTreeMap, BTreeSet};

pub struct Network {
    pub ways: Vec<Vec<(Length, Place)>>,
    pub features: Vec<Features>,
    pub walkers: u32,
}

/// For each way taken, its index among those of its place.
pub type Choices = Vec<usize>;

impl Network {
    /// The starts are the first places. Some places have two ways between them.
    pub fn random(rng: &mut Rng, walkers: u32, has_exits: bool) -> Network {
        let size = rng.u32(walkers + 2..=if walkers == 1 { 22 } else { 10 });
        let (mut ways, longest) = (vec![Vec::new(); size as usize], [1, 2, 9][rng.usize(..3)]);
        for way in 1..size + rng.u32(..size) {
            let a = if way < size { way } else { rng.u32(1..size) };
            let (b, length) = (rng.u32(a.saturating_sub(4)..a), rng.u32(1..=longest));
            ways[a as usize].push((length, b));
            ways[b as usize].push((length, a));
        }
        let feature = |place| match (rng.u8(..8), Keys(1 << rng.u8(..4))) {
            _ if place < walkers => Features::START,
            _ if has_exits && place + 1 == size => Features::EXIT,
            (0, Keys(1)) if has_exits => Features::EXIT,
            (1..=3, key) => Features::new(Keys::NONE, key),
            (4..=5, key) => Features::new(key, Keys::NONE),
            _ => Features::NONE,
        };
        Network { ways, features: (0..size).map(feature).collect(), walkers }
    }

    /// Every state that the walkers can come to, with its least cost, its routes and the first.
    pub fn states(&self) -> BTreeMap<(Vec<Place>, u32), (u64, u128, Choices)> {
        let mut open = BTreeMap::from([((0, Vec::from_iter(0..self.walkers), 0), (1, vec![]))]);
        let mut settled = BTreeMap::new();
        while let Some(((cost, places, keys), (routes, first))) = open.pop_first() {
            if settled.contains_key(&(places.clone(), keys)) {
                continue;
            }
            for (walker, &at) in places.iter().enumerate().filter(|_| keys < 1 << 26) {
                for (choice, &(length, to)) in self.ways[at as usize].iter().enumerate() {
                    let (there, mut moved) = (self.features[to as usize], places.clone());
                    moved[walker] = to;
                    if Keys(keys).covers(there.doors()) {
                        let next = (cost + u64::from(length), moved, keys | there.keys().0);
                        let route = [&first[..], &[choice]].concat();
                        let known = open.entry(next).or_insert((0, route.clone()));
                        *known = (known.0 + routes, route.min(known.1.clone()));
                    }
                }
            }
            settled.insert((places, keys), (cost, routes, first));
        }
        settled
    }

    /// Every walk of `leg` with its end, first to last.
    fn walks(&self, leg: Leg) -> Vec<(Choices, Place)> {
        let mut open = BTreeSet::from([(0, Vec::new(), leg.from)]);
        let (mut nearest, mut walks) = (BTreeMap::new(), Vec::new());
        while let Some((steps, choices, at)) = open.pop_first() {
            let here = self.features[at as usize];
            if steps > leg.length || steps > *nearest.entry(at).or_insert(steps) {
                continue;
            } else if steps == leg.length && leg.to.map_or(here == Features::EXIT, |to| to == at) {
                walks.push((choices, at));
            } else if steps == 0 || leg.through.covers(here) {
                for (choice, &(length, to)) in self.ways[at as usize].iter().enumerate() {
                    open.insert((steps + length, [&choices[..], &[choice]].concat(), to));
                }
            }
        }
        walks
    }

    /// The choices along `legs`, which must be allowed, and the keys that they pick up.
    pub fn replay(&self, legs: &[Leg]) -> (Choices, u32) {
        let (mut places, mut choices, mut keys) = (Vec::from_iter(0..self.walkers), vec![], 0);
        for &leg in legs {
            assert!(places[leg.walker] == leg.from && Keys(keys).covers(leg.through.doors()));
            let (walk, end) = self.walks(leg).remove(0);
            choices.extend(walk);
            (places[leg.walker], keys) = (end, keys | self.features[end as usize].keys().0);
        }
        (choices, keys)
    }
}

impl Ways for Network {
    fn place_count(&self) -> u32 {
        self.ways.len() as u32
    }

    fn features(&self, place: Place) -> Features {
        self.features[place as usize]
    }

    fn ways(&self, place: Place, mut emit: impl FnMut(Length, Place)) {
        self.ways[place as usize].iter().for_each(|&(length, to)| emit(length, to));
    }

    fn has_unit_lengths(&self) -> bool {
        self.ways.iter().flatten().all(|&(length, _)| length == 1)
    }
}

impl Graph for Network {
    fn least_apart(&self, a: Place, b: Place) -> Length {
        a.abs_diff(b).div_ceil(4)
    }

    fn first_of(&self, legs: &[Leg], _: Option<u64>) -> Result<usize, Error> {
        let first = |(index, &leg): (_, &Leg)| Some((self.walks(leg).into_iter().next()?.0, index));
        Ok(legs.iter().enumerate().filter_map(first).min().unwrap().1)
    }

    fn count_walks(&self, leg: Leg, _: Option<u64>) -> Result<Count, Error> {
        Ok(Count::from(self.walks(leg).len() as u128))
    }
}
