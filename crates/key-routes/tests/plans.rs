//! Each method against a search over single ways, on random graphs that are no grids.

use fastrand::Rng;
use key_routes::{plan, Features, Graph, Keys, Leg, Length, Limits, Method, Outcome, Place};
use key_routes::{Plan, Puzzle, Question, Shortage, Ways};
use search_core::{Count, Error};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::Arc;

const METHODS: [Method; 3] = [Method::Legs, Method::LegsOverLinks, Method::Links];

struct Network {
    ways: Vec<Vec<(Length, Place)>>,
    features: Vec<Features>,
    walkers: u32,
}

/// For each way taken, its index among those of its place.
type Choices = Vec<usize>;

impl Network {
    /// The starts are the first places. Some places have two ways between them.
    fn random(rng: &mut Rng, walkers: u32, has_exits: bool) -> Network {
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
    fn states(&self) -> BTreeMap<(Vec<Place>, u32), (u64, u128, Choices)> {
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
    fn replay(&self, legs: &[Leg]) -> (Choices, u32) {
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

fn limits(method: Option<Method>) -> Limits {
    Limits { memory: None, fallback_work: None, method, report: Arc::new(|_, _| ()) }
}

/// Returns whether there was a solution.
fn check(seed: u64, walkers: u32, has_exits: bool) -> bool {
    println!("seed {seed}");
    let mut network = Network::random(&mut Rng::with_seed(seed), walkers, has_exits);
    let (states, size) = (network.states(), network.place_count());
    // Walkers with nowhere to go make a larger team, or a crowd.
    let idle = if walkers > 1 { [0, 0, 4, 30][seed as usize % 4] } else { 0 };
    network.ways.extend((0..idle).map(|_| Vec::new()));
    network.features.extend((0..idle).map(|_| Features::START));
    let (network, starts) = (&network, &Vec::from_iter((0..walkers).chain(size..size + idle)));
    let reached = BTreeSet::from_iter(states.keys().flat_map(|(places, _)| places.clone()));
    let is_landmark = |&at: &Place| at >= walkers && network.features(at) != Features::NONE;
    let landmarks = &Vec::from_iter(reached.into_iter().filter(is_landmark));
    let keys = Keys(states.keys().fold(0, |all, (_, keys)| all | keys) % (1 << 26));
    let wanted = if has_exits { 1 << 26 } else { keys.0 };
    let goals = states.iter().filter(|((_, keys), _)| keys & wanted == wanted).map(|it| it.1);
    let Some((cost, _, first)) = goals.clone().min_by_key(|it| (it.0, &it.2)) else { return false };
    let count = goals.filter(|it| it.0 == *cost).map(|it| it.1).sum::<u128>();

    let puzzle = &Puzzle { graph: network, starts, landmarks, keys };
    for method in METHODS.into_iter().take(if walkers == 1 { 3 } else { 2 }) {
        let ask = |question| -> Plan {
            let Ok(Outcome::Planned(plan)) = plan(puzzle, question, &limits(Some(method))) else {
                panic!("no plan by {method:?}")
            };
            assert_eq!(plan.method, method);
            assert_eq!(plan.legs.iter().map(|leg| u64::from(leg.length)).sum::<u64>(), *cost);
            plan
        };
        assert_eq!(network.replay(&ask(Question::AnyRoute).legs).1 & wanted, wanted);
        if has_exits {
            assert_eq!(network.replay(&ask(Question::FirstRoute).legs).0, *first);
            let counted = ask(Question::Count);
            assert_eq!(
                (network.replay(&counted.legs).0, counted.count),
                (first.clone(), Some(count.into()))
            );
        }
    }
    let ask = |limits| plan(puzzle, Question::AnyRoute, &limits);
    assert!(matches!(
        ask(Limits { fallback_work: Some(0), ..limits(None) }),
        Ok(Outcome::HandOver)
    ));
    let tight = || Limits { memory: Some(99), ..limits(None) };
    assert!(matches!(ask(tight()), Err(Shortage::PastLimit(1..))));
    let with_fallback = Limits { fallback_work: Some(u64::MAX), ..tight() };
    assert!(matches!(ask(with_fallback), Ok(Outcome::HandOver)));
    true
}

/// Many stops make long rows, so that few of them, or of the links, fit a limit.
#[test]
fn limit_that_leaves_no_room_for_rows_or_links_changes_no_answer() {
    let (mut methods, mut work) = (Vec::new(), BTreeMap::new());
    for seed in 0..3 {
        let (rng, size) = (&mut Rng::with_seed(seed), 400u32);
        let mut ways = vec![Vec::new(); size as usize];
        for a in (1..size).chain(1..size) {
            let (b, length) = (rng.u32(a.saturating_sub(30)..a), rng.u32(1..9));
            ways[a as usize].push((length, b));
            ways[b as usize].push((length, a));
        }
        let feature = |place: u32| match (place, Keys(1 << (place / 100))) {
            (0, _) => Features::START,
            (_, key) if place % 2 == 0 => Features::new(Keys::NONE, key),
            _ if place % 4 == 1 && place > 40 => Features::new(Keys(1 << rng.u8(..4)), Keys::NONE),
            _ => Features::NONE,
        };
        let graph = &Network { ways, features: (0..size).map(feature).collect(), walkers: 1 };
        let cost = graph.states().into_iter().filter(|it| it.0 .1 == 15).map(|it| it.1 .0).min();
        let landmarks =
            &Vec::from_iter((1..size).filter(|&at| graph.features(at) != Features::NONE));
        let puzzle = &Puzzle { graph, starts: &[0], landmarks, keys: Keys(15) };
        for memory in (0..8).map(|step| Some(100_000 + 100_000 * step * step)) {
            let spent = Arc::new(AtomicU64::new(0));
            let counter = Arc::clone(&spent);
            let report = Arc::new(move |states, _| _ = counter.fetch_add(states, Relaxed));
            let limits = Limits { memory, report, ..limits(Some(METHODS[1])) };
            match plan(puzzle, Question::AnyRoute, &limits) {
                Ok(Outcome::Planned(Plan { legs, method, .. })) => {
                    assert_eq!(Some(legs.iter().map(|leg| u64::from(leg.length)).sum()), cost);
                    methods.push(method);
                    *work.entry(memory).or_insert(0) += spent.load(Relaxed);
                }
                other => assert!(matches!(other, Err(Shortage::PastLimit(_)))),
            }
        }
    }
    assert!(work.values().next() > work.values().last(), "rows that are not kept are made again");
    assert!(methods.contains(&Method::Legs) && methods.contains(&Method::LegsOverLinks));
}

#[test]
fn routes_to_an_exit() {
    assert!((0..2500).filter(|&seed| check(seed, 1, true)).count() > 1000);
}

#[test]
fn routes_to_every_key() {
    assert!((0..900).all(|seed| check(seed, 1 + seed as u32 % 3, false)));
}
