//! The work of a plan, on graphs where a flood from every walker or every copy of a key is too much.

use super::network::Network;
use crate::{plan, Features, Keys, Limits, Outcome, Puzzle, Question, Ways};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::Arc;

const SIDE: u32 = 250;

/// A square grid with walkers along the top. Each of the last `kinds` rows is copies of one key.
fn walkers_above_rows_of_keys(walkers: u32, kinds: u32) -> Network {
    let mut ways = vec![Vec::new(); (SIDE * SIDE) as usize];
    let mut join = |a: u32, b: u32| {
        ways[a as usize].push((1, b));
        ways[b as usize].push((1, a));
    };
    for line in 0..SIDE {
        for along in 1..SIDE {
            join(line * SIDE + along - 1, line * SIDE + along);
            join((along - 1) * SIDE + line, along * SIDE + line);
        }
    }
    let feature = |place: u32| match SIDE - 1 - place / SIDE {
        _ if place < walkers => Features::START,
        rows_below if rows_below < kinds => Features::new(Keys::NONE, Keys(1 << rows_below)),
        _ => Features::NONE,
    };
    Network { ways, features: (0..SIDE * SIDE).map(feature).collect(), walkers }
}

/// The work of a plan for that grid, in floods of the whole of it.
fn floods(walkers: u32, kinds: u32) -> u64 {
    let graph = &walkers_above_rows_of_keys(walkers, kinds);
    let starts = &Vec::from_iter(0..walkers);
    let landmarks = &Vec::from_iter((SIDE - kinds) * SIDE..SIDE * SIDE);
    let puzzle = &Puzzle { graph, starts, landmarks, keys: Keys((1 << kinds) - 1) };
    let work = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&work);
    let report = Arc::new(move |states, _| _ = counter.fetch_add(states, Relaxed));
    let limits = Limits { memory: None, fallback_work: None, method: None, report };
    let Ok(Outcome::Planned(plan)) = plan(puzzle, Question::AnyRoute, &limits) else {
        panic!("no plan")
    };
    // One walker goes straight down.
    assert_eq!(plan.legs.iter().map(|leg| leg.length).sum::<u32>(), SIDE - 1);
    work.load(Relaxed) / u64::from(graph.place_count())
}

#[test]
fn floods_grow_with_neither_the_walkers_nor_the_copies() {
    for walkers in [2, 5, 26, 27, 200] {
        for kinds in [1, 3, 8] {
            let floods = floods(walkers, kinds);
            assert!(floods <= 4 * u64::from(kinds) + 4, "{floods} for {walkers} and {kinds} kinds");
        }
    }
}
