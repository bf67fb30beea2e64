//! The depth-first searches: `perimeter` against a naive list of paths, `may_follow`, and threads.

use super::{forced_with, forms, parts, Form, StateOf, Text};
use crate::sparse::{from_fn, Reversible, Search, Space};
use crate::tests::graph::Graph;
use crate::tests::naive;
use crate::Error;
use fastrand::Rng;
use std::ops::ControlFlow::{Break, Continue};

/// Paths are short, or a pass with no table would take too long.
fn shallow_graph(rng: &mut Rng) -> Graph {
    let (size, degree) = ([1, 4, 12, 60, 400][rng.usize(..5)], rng.usize(3..6));
    Graph::new(
        (0..size)
            .map(|_| (0..rng.usize(..=degree)).map(|_| (rng.u32(..size), 1)).collect())
            .collect(),
    )
}

pub fn check<T: Form>(state_of: StateOf<T>, graph: &Graph, rng: &mut Rng) {
    let goals = graph.some_states(rng);
    let left = naive::remaining(graph, &goals);
    for mut search in forced_with(state_of, graph) {
        let (is_lossy, tuning) = (rng.u8(..4) > 0, &mut search.budget.tuning);
        if is_lossy {
            (tuning.max_exact, tuning.lossy_bits) = (rng.usize(..20), rng.u64(1..8));
        }
        let mut perimeter = search.perimeter(forms(state_of, &goals)).unwrap();
        for start in Vec::from_iter((0..12).map(|_| graph.any_state(rng))) {
            if left.get(&start).map_or(!is_lossy, |&distance| distance < 11) {
                assert_eq!(
                    parts(perimeter.path(state_of(start)).unwrap()),
                    naive::path(graph, &[start], &left)
                );
                let all = perimeter.paths(state_of(start)).unwrap();
                assert_eq!(all.len() as u128, naive::count(graph, &[start], &left));
                assert!(all.iter().map(|path| path.moves()).eq(naive::all_paths(
                    graph,
                    start,
                    &left,
                    usize::MAX
                )));
            }
        }
    }
}

#[test]
fn perimeter_gives_every_shortest_path_in_order() {
    for seed in 0..300 {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        match seed % 3 {
            0 => check(u32::of, &shallow_graph(rng), rng),
            1 => check(Text::of, &shallow_graph(rng), rng),
            _ => check(Text::colliding, &shallow_graph(rng), rng),
        }
    }
}

fn pancakes() -> impl Space<State = [u8; 8], Move = usize> + Copy {
    let flips = from_fn(|stack: &[u8; 8], emit| {
        for count in 2..=8 {
            let mut next = *stack;
            next[..count].reverse();
            emit(count, next);
        }
    });
    flips.with_may_follow(|previous, next| previous != next)
}

const SORTED: [u8; 8] = [0, 1, 2, 3, 4, 5, 6, 7];

fn is_sorted(stack: &[u8; 8]) -> bool {
    *stack == SORTED
}

fn shuffled(rng: &mut Rng) -> [u8; 8] {
    let mut stack = SORTED;
    rng.shuffle(&mut stack);
    stack
}

#[test]
fn perimeter_answers_under_any_limit_and_after_any_error() {
    let rng = &mut Rng::with_seed(1);
    for (limit, threads) in [(30_000, 1), (30_000, 2), (100_000, 2), (700_000, 1), (1 << 30, 2)] {
        let mut calls = 0u32;
        let search =
            Search::new(Reversible(pancakes())).with_threads(threads).with_memory_limit(limit);
        let mut search = search.with_max_depth(7).with_progress(move |_| {
            calls += 1;
            if calls.is_power_of_two() {
                Break(())
            } else {
                Continue(())
            }
        });
        (search.budget.tuning.report_interval, search.budget.tuning.shared_width) = (50, 256);
        let (mut perimeter, mut cancelled) = (search.perimeter([SORTED]).unwrap(), 0);
        for stack in (0..12).map(|_| shuffled(rng)) {
            let path = Search::new(pancakes()).path([stack], is_sorted).unwrap().unwrap();
            loop {
                match perimeter.path(stack) {
                    Err(Error::Cancelled { .. }) => cancelled += 1,
                    Err(Error::DepthLimit { .. }) => break assert!(path.distance() > 7),
                    found => {
                        break assert!(found == Ok(Some(path.clone())) && path.distance() <= 7)
                    }
                }
            }
        }
        assert!(cancelled > 2 && search.budget.peak <= limit);
    }
}

#[test]
fn idastar_gives_one_answer_on_threads_and_under_any_limit() {
    let (rng, is_goal) = (&mut Rng::with_seed(1), is_sorted);
    let one = |_| 1;
    let gaps = |stack: &[u8; 8]| {
        stack[2..].windows(2).filter(|it| it[0].abs_diff(it[1]) > 1).count() as u64
    };
    for stack in [(); 20].map(|()| shuffled(rng)) {
        let alone = Search::new(pancakes()).idastar([stack], one, gaps, is_goal).unwrap().unwrap();
        assert_eq!(Search::new(pancakes()).distance([stack], is_goal), Ok(Some(alone.0 as u32)));
        for limit in [12_000, 30_000, 1 << 30] {
            let mut search = Search::new(pancakes()).with_threads(3).with_memory_limit(limit);
            (search.budget.tuning.shared_width, search.budget.tuning.turn_length) =
                (0, rng.u64(1..99));
            assert_eq!(search.idastar([stack], one, gaps, is_goal).unwrap().as_ref(), Some(&alone));
        }
    }
}
