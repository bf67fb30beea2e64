//! `solutions` against a list of every walk, and the other queries on the engine of A*.

use super::costs::{bounds, lowest};
use super::{forced, forms, parts, Form};
use crate::sparse::{from_fn, Backwards, Search};
use crate::tests::graph::{for_random_graphs, Graph, Move};
use crate::tests::naive;
use crate::Error;
use fastrand::Rng;
use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow::{Break, Continue};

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
    let (bounds, [mut search, ..]) = (bounds(graph, goals, rng), forced::<String>(graph));
    let (bound, is_goal) =
        (|at: &String| bounds[at.number() as usize], |at: &String| goals.contains(&at.number()));
    let found = search.solutions(forms(starts), |(_, cost)| cost, bound, is_goal);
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
    assert!(states.iter().eq(BTreeSet::from_iter(walks.iter().flat_map(|walk| &walk.0))));
    for state in 0..graph.moves.len() as u32 {
        let steps = walks.iter().flat_map(|(states, moves)| states.windows(2).zip(moves));
        let own = steps.filter(|(ends, _)| ends[0] == state).map(|(ends, &step)| (step, ends[1]));
        let listed = found.moves_from(&String::of(state)).map(|(step, to)| (step, to.number()));
        assert!(listed.eq(BTreeSet::from_iter(own)));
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
fn dense_ties_off_the_solutions_take_no_memory() {
    let layers = from_fn(|&(depth, place): &(u32, u32), emit| {
        let wide = (1..500).filter(|_| depth == 0 || place > 0);
        wide.chain((place == 0).then_some(0)).for_each(|next| emit((), (depth + 1, next)));
    });
    let mut search = Search::new(layers).with_memory_limit(1 << 20);
    let found = search.solutions([(0, 0)], |()| 1, |_| 0, |&at| at == (12, 0));
    assert_eq!(found.unwrap().unwrap().count().exact(), Some(1));
}

#[test]
fn lattice_has_an_exact_count_and_a_first_path_at_once() {
    let streets = from_fn(|&(x, y): &(u32, u32), emit| {
        emit('E', (x + 1, y));
        emit('N', (x, y + 1));
    });
    let mut search = Search::new(streets);
    let found = search.solutions([(0, 0)], |_| 1, |_| 0, |&at| at == (50, 50)).unwrap().unwrap();
    // 100 choose 50.
    assert_eq!(found.count().exact(), Some(100_891_344_545_564_193_334_812_497_256));
    assert_eq!(found.paths().next().unwrap().moves(), [['E'; 50], ['N'; 50]].concat());
    let found = search.solutions([(0, 0)], |_| 1, |_| 0, |&at| at == (70, 70)).unwrap().unwrap();
    assert_eq!(found.count().exact(), None);
}

#[test]
fn solutions_obey_each_limit() {
    let line = &from_fn(|&n: &u32, emit| emit((), n + 1));
    let ask = |mut search: Search<_>, goal| {
        search.solutions([0], |()| 2, |_| 0, |&n| n == goal).map(|found| found.unwrap().cost())
    };
    let search = || Search::new(line);
    assert_eq!(ask(search().with_max_cost(10), 5), Ok(10));
    assert!(matches!(ask(search().with_max_cost(9), 5), Err(Error::CostLimit { .. })));
    assert!(matches!(ask(search().with_max_depth(9), 5), Err(Error::DepthLimit { .. })));
    assert!(matches!(
        ask(search().with_memory_limit(1 << 16), 9999),
        Err(Error::MemoryLimit { .. })
    ));
    assert!(matches!(ask(search().with_progress(|_| Break(())), 5), Err(Error::Cancelled { .. })));
}

#[test]
fn each_state_is_visited_once_with_its_cost_cheapest_first() {
    for_random_graphs(60, |graph, rng| {
        let (starts, [mut search, ..]) = (graph.some_states(rng), forced::<u32>(graph));
        let (mut visited, mut last) = (HashMap::new(), 0);
        let visit = |&state: &u32, cost| {
            assert!(visited.insert(state, cost).is_none() && cost >= last);
            last = cost;
            Continue(())
        };
        search.visit_by_cost(starts.clone(), |(_, cost)| cost, visit).unwrap();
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
        let (reversed, unpacked) = (naive::reversed(graph), super::Unpacked(graph, <_>::default()));
        let (once, twice) = (Backwards(graph), Backwards(Backwards(graph)));
        assert_eq!(crate::Search::new(once).layer_sizes(goals.clone()), sizes(&reversed));
        assert_eq!(crate::Search::new(twice).layer_sizes(goals.clone()), sizes(graph));
        let (once, twice) = (Backwards(&unpacked), Backwards(Backwards(&unpacked)));
        assert_eq!(Search::new(once).layer_sizes(forms::<u32>(&goals)), sizes(&reversed));
        assert_eq!(Search::new(twice).layer_sizes(goals.clone()), sizes(graph));
    });
}

/// Every place of the last layer is entered at one cost, and has free moves to the next five.
#[test]
fn free_moves_are_listed_however_many_parents_are() {
    let mut ways = vec![1u128];
    for place in 1..100usize {
        ways.push(ways[place.saturating_sub(5)..].iter().sum());
    }
    let space = from_fn(|&(depth, place): &(u32, u32), emit| match depth {
        0 | 1 => (0..100).for_each(|next| emit(1, (depth + 1, next))),
        _ => (place + 1..100).take(5).for_each(|next| emit(0, (depth, next))),
    });
    let all = Search::new(space).solutions([(0, 0)], |cost| cost, |_| 0, |&at| at == (2, 99));
    assert_eq!(all.unwrap().unwrap().count().exact(), Some(100 * ways.iter().sum::<u128>()));
}
