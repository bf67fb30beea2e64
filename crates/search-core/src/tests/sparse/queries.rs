//! Every breadth-first query gives what the naive search and the packed one give.

use super::{forced, forced_with, forms, parts, Form, StateOf, Text};
use crate::tests::closures::{packed_goal_test, Goal};
use crate::tests::graph::{for_random_graphs, Graph};
use crate::tests::{engines, naive};
use crate::{check_predecessors, Count, Search, Space};
use fastrand::Rng;
use std::collections::BTreeSet;

fn check<T: Form>(state_of: StateOf<T>, graph: &Graph, rng: &mut Rng) {
    let starts = graph.some_states(rng);
    let layers = naive::layers(graph, &starts);
    let mut goals = graph.some_states(rng);
    if let (true, Some(layer)) = (rng.bool(), rng.choice(&layers)) {
        goals = layer.iter().copied().filter(|_| rng.u8(..4) == 0).take(40).collect();
    }
    let left = naive::remaining(graph, &goals);
    let (path, count) = (naive::path(graph, &starts, &left), naive::count(graph, &starts, &left));
    let packed =
        Search::new(graph).path(starts.clone(), packed_goal_test(&|state| goals.contains(&state)));
    assert_eq!(engines::parts(packed.unwrap().as_ref()), path);
    let (start, goal) = (graph.any_state(rng), graph.any_state(rng));
    let between = naive::path(graph, &[start], &naive::remaining(graph, &[goal]));

    let is_goal: Goal<T> = &|state| goals.contains(&state.number());
    let starts = || forms(state_of, &starts);
    let mut orders = Vec::new();
    for mut search in forced_with(state_of, graph) {
        let distance = path.as_ref().map(|path| path.1.len() as u32);
        assert_eq!(search.distance(starts(), is_goal), Ok(distance));
        assert_eq!(parts(search.path(starts(), is_goal).unwrap()), path);
        assert_eq!(search.count_paths(starts(), is_goal), Ok(Count::from(count)));
        assert_eq!(parts(search.path_between(state_of(start), state_of(goal)).unwrap()), between);
        assert_eq!(
            parts(search.path_between(state_of(goal), state_of(goal)).unwrap()),
            Some((vec![goal], vec![]))
        );
        let sizes = Vec::from_iter(layers.iter().map(|layer| layer.len() as u64));
        assert_eq!(search.layer_sizes(starts()).unwrap(), sizes);
        assert_eq!(search.progress().expanded, sizes.iter().sum::<u64>());

        let (mut cursor, mut order) = (search.layers(starts()).unwrap(), Vec::new());
        for (depth, layer) in layers.iter().enumerate() {
            assert_eq!((cursor.depth() as usize, cursor.size()), (depth, sizes[depth]));
            assert_eq!(&BTreeSet::from_iter(cursor.states().map(T::number)), layer);
            order.extend(cursor.states().map(T::number));
            assert_eq!(cursor.advance(), Ok(depth + 1 < layers.len()));
        }
        assert_eq!(
            (cursor.advance(), cursor.size()),
            (Ok(false), sizes.last().copied().unwrap_or(0))
        );
        orders.push(order);
    }
    assert!(orders.iter().all(|order| *order == orders[0]));
}

#[test]
fn plain_states() {
    for_random_graphs(250, |graph, rng| check(u32::of, graph, rng));
}

#[test]
fn states_on_the_heap() {
    for_random_graphs(60, |graph, rng| check(Text::of, graph, rng));
}

#[test]
fn states_whose_hashes_collide() {
    for_random_graphs(80, |graph, rng| {
        if graph.moves.len() < 5000 {
            check(Text::colliding, graph, rng);
        }
    });
}

#[test]
fn graph_is_the_reachable_part_renumbered() {
    for_random_graphs(150, |graph, rng| {
        let starts = graph.some_states(rng);
        let reachable = BTreeSet::from_iter(naive::layers(graph, &starts).into_iter().flatten());
        let copy = forced::<Text>(graph)[rng.usize(..4)].graph(forms(Text::of, &starts)).unwrap();
        assert_eq!(copy.state_count(), reachable.len() as u64);
        for state in 0..graph.moves.len() as u32 {
            let number = copy.number(&Text::of(state));
            assert_eq!(number.is_some(), reachable.contains(&state));
            let Some(number) = number else { continue };
            assert_eq!(copy.state(number).number(), state);
            let mut moves = Vec::new();
            copy.successors(number, |(_, cost), next| {
                moves.push((copy.state(next).number(), cost))
            });
            assert_eq!(moves, graph.moves[state as usize]);
        }
        assert_eq!(check_predecessors(&copy, 0..reachable.len() as u32), Ok(()));
        let even = copy
            .numbers_where(|state| state.number() % 2 == 0)
            .map(|number| copy.state(number).number());
        assert!(BTreeSet::from_iter(even)
            .into_iter()
            .eq(reachable.into_iter().filter(|state| state % 2 == 0)));
    });
}
