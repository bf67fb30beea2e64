//! `solutions` against a list of every walk, and the other queries on the engine of A*.

use super::costs::{bounds, lowest};
use super::{forced, forms, parts, Form, Text};
use crate::sparse::{Backwards, Search};
use crate::tests::closures::{cost_of, Bound, Goal};
use crate::tests::graph::{for_random_graphs, Graph, Move};
use crate::tests::naive;
use crate::Error;
use fastrand::Rng;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;

type Walk = (Vec<u32>, Vec<Move>);

/// Every way to go on from `walk` to a first goal at just the cost `left`, in the order of ties.
/// `None` if one of them repeats a state.
fn completions(graph: &Graph, goals: &[u32], walk: Walk, left: u64) -> Option<Vec<Walk>> {
    let state = walk.0[walk.1.len()];
    if lowest(graph, &[state], goals) != Some(left) {
        return Some(Vec::new());
    } else if walk.0[..walk.1.len()].contains(&state) {
        return None;
    } else if goals.contains(&state) {
        return Some(vec![walk]);
    }
    let mut all = Vec::new();
    for (place, &(next, cost)) in graph.moves[state as usize].iter().enumerate() {
        if let Some(left) = left.checked_sub(cost.into()) {
            let longer =
                ([&walk.0[..], &[next]].concat(), [&walk.1[..], &[(place, cost)]].concat());
            all.extend(completions(graph, goals, longer, left)?);
        }
    }
    Some(all)
}

/// Returns the number of solutions, or `None` if they are endless.
fn check(graph: &Graph, starts: &[u32], goals: &[u32], rng: &mut Rng) -> Option<usize> {
    let (bounds, [mut search, ..]) = (bounds(graph, goals, rng), forced::<Text>(graph));
    let bound: Bound<Text> = &|at| bounds[at.number() as usize];
    let is_goal: Goal<Text> = &|at| goals.contains(&at.number());
    let found = search.solutions(forms(Text::of, starts), cost_of, bound, is_goal);
    let Some(cost) = lowest(graph, starts, goals) else {
        assert!(matches!(found, Ok(None)));
        return Some(0);
    };
    let distinct = starts.iter().enumerate().filter(|&(at, start)| !starts[..at].contains(start));
    let walks = distinct.map(|(_, &start)| completions(graph, goals, (vec![start], vec![]), cost));
    let Some(walks) = walks.collect::<Option<Vec<_>>>().map(|walks| walks.concat()) else {
        assert!(matches!(found, Err(Error::EndlessSolutions { .. })));
        return None;
    };
    let found = found.unwrap().unwrap();
    assert_eq!((found.cost(), found.count().exact()), (cost, Some(walks.len() as u128)));
    assert_eq!(Vec::from_iter(found.paths().filter_map(|path| parts(Some(path)))), walks);
    let mut states = Vec::from_iter(found.states().iter().map(Form::number));
    states.sort_unstable();
    let on_walks = BTreeSet::from_iter(walks.iter().flat_map(|walk| &walk.0).copied());
    assert!(states.iter().eq(&on_walks));
    for state in 0..graph.moves.len() as u32 {
        let steps = walks.iter().flat_map(|(states, moves)| states.windows(2).zip(moves));
        let taken =
            Vec::from_iter(steps.filter(|(ends, _)| ends[0] == state).map(|(_, &step)| step));
        let moves = graph.moves[state as usize].iter().enumerate();
        let own = moves
            .map(|(place, &(to, cost))| ((place, cost), to))
            .filter(|(step, _)| taken.contains(step));
        let listed = found.moves_from(&Text::of(state)).map(|(step, to)| (step, to.number()));
        assert!(listed.eq(own));
    }
    Some(walks.len())
}

#[test]
fn solutions_are_every_cheapest_walk() {
    let (mut endless, mut tied) = (0, 0);
    for seed in 0..5000 {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let size = rng.u32(1..=9);
        let costs = [&[0, 1, 1][..], &[1], &[0, 1, 2, 3, u32::MAX], &[1, 2]][rng.usize(..4)];
        let any = |rng: &mut Rng| (rng.u32(..size), costs[rng.usize(..costs.len())]);
        let moves = (0..size).map(|_| (0..rng.usize(..5)).map(|_| any(rng)).collect());
        let graph = &Graph::new(moves.collect());
        let (starts, goals) = (graph.some_states(rng), graph.some_states(rng));
        match check(graph, &starts, &goals, rng) {
            None => endless += 1,
            Some(count) => tied += usize::from(count > 1),
        }
    }
    assert!(endless > 50 && tied > 300, "{endless} {tied}");
}

/// Three layers with most moves between each two, and some free ones within each.
#[test]
fn parents_too_many_to_list_are_found_again() {
    for seed in 0..40 {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let moves = (0..64u32).map(|from| {
            let cost = |to: u32| u32::from(to / 16 > from / 16);
            let onward = (from + 1..64).filter(|to| to / 16 <= from / 16 + 1);
            let kept = onward.filter(|&to| rng.u32(..20) < 1 + 9 * cost(to));
            kept.map(|to| (to, cost(to))).collect()
        });
        let graph = &Graph::new(moves.collect());
        check(graph, &Vec::from_iter(0..12), &[rng.u32(32..48), 63][..1 + seed as usize % 2], rng);
    }
}

#[test]
fn each_state_is_visited_once_with_its_cost_cheapest_first() {
    for_random_graphs(60, |graph, rng| {
        let (starts, [mut search, ..]) = (graph.some_states(rng), forced::<u32>(graph));
        let (mut visited, mut last) = (FxHashMap::default(), 0);
        let visit = |&state: &u32, cost| {
            assert!(visited.insert(state, cost).is_none() && cost >= last);
            last = cost;
            Continue(())
        };
        search.visit_by_cost(starts.clone(), cost_of, visit).unwrap();
        assert_eq!(visited, naive::costs(graph, &starts));
    });
}

#[test]
fn backwards_has_the_layers_of_the_reversed_graph() {
    for_random_graphs(40, |graph, rng| {
        let goals = graph.some_states(rng);
        let sizes = |graph| {
            Ok(Vec::from_iter(naive::layers(graph, &goals).iter().map(|layer| layer.len() as u64)))
        };
        let (reversed, unpacked) = (naive::reversed(graph), super::Unpacked::new(graph));
        let (once, twice) = (Backwards(graph), Backwards(Backwards(graph)));
        assert_eq!(crate::Search::new(once).layer_sizes(goals.clone()), sizes(&reversed));
        assert_eq!(crate::Search::new(twice).layer_sizes(goals.clone()), sizes(graph));
        let (once, twice) = (Backwards(&unpacked), Backwards(Backwards(&unpacked)));
        assert_eq!(Search::new(once).layer_sizes(forms(u32::of, &goals)), sizes(&reversed));
        assert_eq!(Search::new(twice).layer_sizes(goals.clone()), sizes(graph));
    });
}
