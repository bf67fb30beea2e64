//! Maps, regions and packed A* against the naive solvers.

use super::closures::{cost_of, packed_goal_test, PackedBound};
use super::graph::{for_random_graphs, forced, Graph};
use super::sparse::costs::{bounds, lowest};
use super::{naive, sparse};
use crate::Error;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// `listed` is a map in its own order.
fn assert_map<V: Copy + Ord + std::fmt::Debug>(
    graph: &Graph,
    expected: &FxHashMap<u32, V>,
    highest: V,
    listed: Vec<(u32, V)>,
    get: &dyn Fn(u32) -> Option<V>,
) {
    let wanted = |state| expected.get(&state).copied().filter(|&value| value <= highest);
    assert!((0..graph.moves.len() as u32 + 2).all(|state| get(state) == wanted(state)));
    assert!(listed.is_sorted_by_key(|&(_, value)| value));
    assert_eq!(listed.len(), expected.values().filter(|&&value| value <= highest).count());
    assert_eq!(listed.len(), BTreeSet::from_iter(listed.iter().map(|&(state, _)| state)).len());
    assert!(listed.iter().all(|&(state, value)| wanted(state) == Some(value)));
}

#[test]
fn distances_are_the_naive_layers() {
    for_random_graphs(120, |graph, rng| {
        let starts = graph.some_states(rng);
        let expected = naive::remaining(&naive::reversed(graph), &starts);
        let within = [0, 1, 4, 40, u32::MAX][rng.usize(..5)];
        for search in forced(graph) {
            let map =
                search.with_max_depth(within).distances_within(starts.clone(), within).unwrap();
            let listed = map.iter().map(|(state, &value)| (state, value)).collect();
            assert_map(graph, &expected, within, listed, &|state| map.get(state).copied());
        }
        for search in sparse::forced::<u32>(graph) {
            let map =
                search.with_max_depth(within).distances_within(starts.clone(), within).unwrap();
            let listed = map.iter().map(|(&state, &value)| (state, value)).collect();
            assert_map(graph, &expected, within, listed, &|state| map.get(&state).copied());
        }
        let is_cut_short = expected.values().any(|&distance| distance > 3);
        let mut search = forced(graph).remove(0).with_max_depth(3);
        let map = search.distances(starts.clone());
        assert_eq!(matches!(map, Err(Error::DepthLimit { .. })), is_cut_short);
        // The bitset is left clean.
        assert_eq!(
            search.distances_within(starts.clone(), 0).unwrap().len(),
            BTreeSet::from_iter(starts).len()
        );
    });
}

#[test]
fn costs_are_those_of_the_naive_dijkstra() {
    for_random_graphs(150, |graph, rng| {
        let starts = graph.some_states(rng);
        let expected = naive::costs(graph, &starts);
        let within = [0, 3, 2000, 1 << 33, u64::MAX][rng.usize(..5)];
        for search in forced(graph).into_iter().take(3) {
            let mut search = search.with_max_cost(within);
            let map = search.costs_within(starts.clone(), cost_of, within).unwrap();
            let listed = map.iter().map(|(state, &value)| (state, value)).collect();
            assert_map(graph, &expected, within, listed, &|state| map.get(state).copied());
        }
        for search in sparse::forced::<u32>(graph).into_iter().take(2) {
            let mut search = search.with_max_cost(within);
            let map = search.costs_within(starts.clone(), cost_of, within).unwrap();
            let listed = map.iter().map(|(&state, &value)| (state, value)).collect();
            assert_map(graph, &expected, within, listed, &|state| map.get(&state).copied());
        }
    });
}

#[test]
fn regions_hold_what_each_start_reaches_first() {
    for_random_graphs(80, |graph, rng| {
        let starts = Vec::from_iter((0..rng.usize(..40)).map(|_| graph.any_state(rng)));
        let (mut seen, mut expected) = (BTreeSet::new(), Vec::new());
        for &start in &starts {
            let reached = naive::layers(graph, &[start]).into_iter().flatten();
            let region = BTreeSet::from_iter(reached.filter(|&state| seen.insert(state)));
            if !region.is_empty() {
                expected.push((start, region.len(), region));
            }
        }
        let packed = forced(graph).into_iter().map(|mut search| search.regions(starts.clone()));
        let plain = sparse::forced::<u32>(graph).map(|mut search| search.regions(starts.clone()));
        for regions in packed.chain(plain) {
            let found =
                regions.unwrap().into_iter().map(|it| (it[0], it.len(), BTreeSet::from_iter(it)));
            assert_eq!(Vec::from_iter(found), expected);
        }
    });
}

#[test]
fn packed_astar_is_as_cheap_under_any_bound_that_holds() {
    for_random_graphs(300, |graph, rng| {
        let (starts, goals) = (graph.some_states(rng), graph.some_states(rng));
        let (lowest, bounds) = (lowest(graph, &starts, &goals), bounds(graph, &goals, rng));
        let mut search = forced(graph).remove(1);
        if rng.bool() {
            // This leaves too little for an array of numbers at first.
            search = search.with_memory_limit(20 * graph.moves.len() as u64 + 9000);
        }
        let bound: PackedBound = &|state| bounds[state as usize];
        match search.astar(
            starts.clone(),
            cost_of,
            bound,
            packed_goal_test(&|state| goals.contains(&state)),
        ) {
            Err(Error::MemoryLimit { .. }) => assert!(search.progress().expanded > 20),
            found => {
                let replayed =
                    |(cost, path)| (cost, sparse::replayed(graph, &starts, &goals, path));
                assert_eq!(found.unwrap().map(replayed), lowest.zip(lowest));
            }
        }
    });
}
