//! The bound against every order of collection, on random graphs.

use crate::bound::{Bound, Position, Team, FAR};
use crate::keys::{Keys, KEYS};
use fastrand::Rng;

const PLACES: usize = 11;

fn positions(places: &[usize]) -> impl Iterator<Item = Position> + Clone + '_ {
    (0..).zip(places).map(|(walker, &stop)| Position { walker, stop: stop as u32 })
}

struct Puzzle {
    apart: [[i32; PLACES]; PLACES],
    gives: [Keys; PLACES],
    before: [Keys; KEYS],
    keys: Keys,
}

impl Puzzle {
    /// A tree, with `loops` more edges.
    fn random(rng: &mut Rng, loops: usize) -> Puzzle {
        let mut apart = [[FAR; PLACES]; PLACES];
        for edge in 1..PLACES + loops {
            let a = if edge < PLACES { edge } else { rng.usize(1..PLACES) };
            let (b, length) = (rng.usize(..a), rng.i32(1..30));
            (apart[a][b], apart[b][a], apart[a][a], apart[b][b]) = (length, length, 0, 0);
        }
        for step in 0..PLACES.pow(3) {
            let (by, a, b) = (step / PLACES / PLACES, step / PLACES % PLACES, step % PLACES);
            apart[a][b] = apart[a][b].min(apart[a][by] + apart[by][b]);
        }
        let gives = std::array::from_fn(|place| Keys(1 << place >> 2).among(Keys(63)));
        Puzzle { apart, gives, before: [Keys::NONE; KEYS], keys: Keys(63) }
    }

    /// The same with other bits for its keys.
    fn shifted(mut self, by: usize) -> Puzzle {
        self.before.rotate_right(by);
        let all = self.gives.iter_mut().chain(&mut self.before).chain([&mut self.keys]);
        all.for_each(|keys| keys.0 <<= by);
        self
    }

    fn bound(&self, walkers: Team) -> Bound {
        let to = |from: usize, key: usize| {
            let copies = (0..PLACES).filter(|&place| self.gives[place] == Keys(1 << key));
            copies.map(|place| self.apart[from][place]).min().unwrap_or(FAR)
        };
        let rows = (0..PLACES).map(|from| std::array::from_fn(|key| to(from, key)));
        Bound::new(self.keys, &self.before, rows.collect(), walkers).unwrap()
    }

    /// The fewest steps. It checks `bound` at every moment on the way.
    fn fewest(&self, bound: &Bound, missing: Keys, places: &[usize]) -> u64 {
        let is_offered = |&to: &usize| {
            let key = self.gives[to].among(missing);
            key != Keys::NONE && self.before[key.index()].among(missing) == Keys::NONE
        };
        let moves = (0..PLACES)
            .filter(is_offered)
            .flat_map(|to| (0..places.len()).map(move |walker| (walker, to)));
        let steps = moves.map(|(walker, to)| {
            let mut next = places.to_vec();
            let from = std::mem::replace(&mut next[walker], to);
            self.apart[from][to] as u64 + self.fewest(bound, missing.without(self.gives[to]), &next)
        });
        let fewest = steps.min().unwrap_or(0);
        assert!(bound.of(missing, 0, positions(places)) <= fewest);
        fewest
    }
}

#[test]
fn bound_never_overestimates() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let mut puzzle = Puzzle::random(rng, seed as usize % 4 * 9);
        (8..rng.usize(8..=PLACES)).for_each(|copy| puzzle.gives[copy] = Keys(1 << rng.u32(..6)));
        (0..6).for_each(|key| puzzle.before[key] = Keys(rng.u32(..1 << key) & rng.u32(..)));
        let (walkers, places) = match seed % 10 {
            0 => (Team::Listed(2), &[0, 1][..]),
            1 => (Team::Crowd(2), &[0, 1][..]),
            _ => (Team::Listed(1), &[0][..]),
        };
        let puzzle = puzzle.shifted(rng.usize(..=20));
        puzzle.fewest(&puzzle.bound(walkers), puzzle.keys, places);
    }
}

#[test]
fn bound_is_exact_in_a_tree_with_no_order() {
    for seed in 0..100 {
        let puzzle = Puzzle::random(&mut Rng::with_seed(seed), 0);
        let bound = puzzle.bound(Team::Listed(1));
        assert_eq!(bound.of(Keys(63), 0, positions(&[0])), puzzle.fewest(&bound, Keys(63), &[0]));
    }
}
