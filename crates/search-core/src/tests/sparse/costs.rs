//! The searches by cost give the naive Dijkstra's cost, under any bound that never overestimates.

use super::{forced, forced_with, forms, parts, replayed, Form, StateOf, Text};
use crate::tests::closures::{cost_of, goal_test, packed_goal_test, Bound, Goal};
use crate::tests::graph::{for_random_graphs, Graph};
use crate::tests::{engines, naive};
use fastrand::Rng;

/// For each state: zero, its true cost to a goal, or any part of that. Most are inconsistent.
pub fn bounds(graph: &Graph, goals: &[u32], rng: &mut Rng) -> Vec<u64> {
    let (left, style) = (naive::costs(&naive::reversed(graph), goals), rng.u8(..5));
    let bound = |state| {
        let exact =
            left.get(&state).copied().unwrap_or([u64::MAX, u64::MAX - 1, 9][rng.usize(..3)]);
        [0, exact, rng.u64(..=exact)][usize::from(if style < 3 { style } else { rng.u8(..3) })]
    };
    (0..graph.moves.len() as u32).map(bound).collect()
}

pub fn lowest(graph: &Graph, starts: &[u32], goals: &[u32]) -> Option<u64> {
    let costs = naive::costs(graph, starts);
    goals.iter().filter_map(|goal| costs.get(goal)).min().copied()
}

#[test]
fn cheapest_path_is_the_packed_one_and_astar_is_as_cheap() {
    for_random_graphs(300, |graph, rng| {
        let (starts, goals) = (graph.some_states(rng), graph.some_states(rng));
        let (lowest, bounds) = (lowest(graph, &starts, &goals), bounds(graph, &goals, rng));
        let [mut search, ..] = forced::<Text>(graph);
        let is_goal: Goal<Text> = &|state| goals.contains(&state.number());

        let found = search.cheapest_path(forms(Text::of, &starts), cost_of, is_goal).unwrap();
        let packed = crate::Search::new(graph).cheapest_path(
            starts.clone(),
            cost_of,
            packed_goal_test(&|state| goals.contains(&state)),
        );
        assert_eq!(found.as_ref().map(|found| found.0), lowest);
        assert_eq!(
            parts(found.map(|found| found.1)),
            engines::parts(packed.unwrap().map(|found| found.1).as_ref())
        );

        let bound: Bound<Text> = &|state| bounds[state.number() as usize];
        let found = search.astar(forms(Text::of, &starts), cost_of, bound, is_goal).unwrap();
        assert_eq!(
            found.map(|(cost, path)| (cost, replayed(graph, &starts, &goals, path))),
            lowest.zip(lowest)
        );
    });
}

pub fn check_idastar<T: Form>(state_of: StateOf<T>, rng: &mut Rng) {
    let size = rng.u32(1..=10);
    let costs =
        [&[0, 1][..], &[1], &[0, 1, 2, 5, 1000, u32::MAX], &[3, 4, 5, 6, 7, 8, 9]][rng.usize(..4)];
    let moves = |_| {
        (0..rng.usize(..5)).map(|_| (rng.u32(..size), costs[rng.usize(..costs.len())])).collect()
    };
    let graph = &Graph::new((0..size).map(moves).collect());
    let (starts, goals) = (graph.some_states(rng), Vec::from_iter(rng.u32(..size + 1)..size));
    let goals = &goals[..goals.len().min(2)];
    let (lowest, bounds) = (lowest(graph, &starts, goals), bounds(graph, goals, rng));
    let is_goal: Goal<T> = &|state| goals.contains(&state.number());
    let bound: Bound<T> = &|state| bounds[state.number() as usize];
    let [mut search, _, _, mut shared] = forced_with(state_of, graph);
    let found = search.idastar(forms(state_of, &starts), cost_of, bound, is_goal).unwrap();
    if rng.u8(..4) == 0 {
        shared.budget.tuning.shared_width = 0;
        assert!(
            found == shared.idastar(forms(state_of, &starts), cost_of, bound, is_goal).unwrap()
        );
    }
    assert_eq!(
        found.map(|(cost, path)| (cost, replayed(graph, &starts, goals, path))),
        lowest.zip(lowest)
    );
}

#[test]
fn idastar_on_small_graphs() {
    for seed in 0..6000 {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        match seed % 3 {
            0 => check_idastar(u32::of, rng),
            1 => check_idastar(Text::of, rng),
            _ => check_idastar(Text::colliding, rng),
        }
    }
}

#[test]
fn idastar_on_large_graphs_under_a_close_bound() {
    for_random_graphs(150, |graph, rng| {
        let positive = graph
            .moves
            .iter()
            .map(|moves| moves.iter().map(|&(next, cost)| (next, cost % 7 + 1)).collect());
        let graph = &Graph::new(positive.collect());
        let (starts, goals) = (graph.some_states(rng), graph.some_states(rng));
        let (lowest, left) =
            (lowest(graph, &starts, &goals), naive::costs(&naive::reversed(graph), &goals));
        let bound: Bound<u32> = &|state| {
            left.get(state).map_or(u64::MAX, |&left| {
                left - u64::from(left < 12) * (left * u64::from(state % 3) / 2)
            })
        };
        let [mut search, ..] = forced::<u32>(graph);
        let found = search
            .idastar(starts.clone(), cost_of, bound, goal_test(&|state| goals.contains(state)))
            .unwrap();
        assert_eq!(
            found.map(|(cost, path)| (cost, replayed(graph, &starts, &goals, path))),
            lowest.zip(lowest)
        );
    });
}
