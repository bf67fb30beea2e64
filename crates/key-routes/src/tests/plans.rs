//! Each method against a search over single ways, on random graphs that are no grids.

use super::network::Network;
use crate::{plan, Features, Keys, Limits, Method, Outcome, Place};
use crate::{Plan, Puzzle, Question, Shortage, Ways};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::Arc;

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
    let third = if walkers == 1 { Method::Links } else { Method::Subsets };
    for method in [Method::Legs, Method::LegsOverLinks, third] {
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
            let limits = Limits { memory, report, ..limits(Some(Method::LegsOverLinks)) };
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
