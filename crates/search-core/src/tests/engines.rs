//! Every query, on every engine, gives the naive answer. Searches are reused throughout.

use super::closures::{cost_of, on_answer, packed_goal_test, recorder, PackedGoal};
use super::graph::{for_random_graphs, forced, Move};
use super::naive;
use crate::{check_predecessors, Count, Path};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

pub fn parts(path: Option<&Path<Move>>) -> Option<(Vec<u32>, Vec<Move>)> {
    path.map(|path| (path.states().to_vec(), path.moves().to_vec()))
}

#[test]
fn one_way_queries() {
    for_random_graphs(250, |graph, rng| {
        let mut searches = forced(graph);
        for _ in 0..3 {
            let (starts, goals) = (graph.some_states(rng), graph.some_states(rng));
            let left = naive::remaining(graph, &goals);
            let path = naive::path(graph, &starts, &left);
            let distance = path.as_ref().map(|(_, moves)| moves.len() as u32);
            let count = Count::from(naive::count(graph, &starts, &left));
            let is_goal: PackedGoal = &|state| goals.contains(&state);
            for search in &mut searches {
                assert_eq!(search.distance(starts.clone(), is_goal), Ok(distance));
                assert_eq!(parts(search.path(starts.clone(), is_goal).unwrap().as_ref()), path);
                assert_eq!(search.count_paths(starts.clone(), is_goal), Ok(count));
            }
        }
    });
}

#[test]
fn ties_between_many_goals_in_one_layer() {
    for_random_graphs(400, |graph, rng| {
        let starts = graph.some_states(rng);
        let layers = naive::layers(graph, &starts);
        let Some(layer) = rng.choice(&layers) else { return };
        let goals: Vec<u32> = layer.iter().copied().filter(|_| rng.bool()).collect();
        let path = naive::path(graph, &starts, &naive::remaining(graph, &goals));
        for mut search in forced(graph) {
            let found = search.path(
                starts.clone(),
                packed_goal_test(&|state| goals.binary_search(&state).is_ok()),
            );
            assert_eq!(parts(found.unwrap().as_ref()), path);
        }
    });
}

#[test]
fn layers_and_their_sizes() {
    for_random_graphs(300, |graph, rng| {
        let starts = graph.some_states(rng);
        let expected = naive::layers(graph, &starts);
        let sizes: Vec<u64> = expected.iter().map(|layer| layer.len() as u64).collect();
        for mut search in forced(graph) {
            assert_eq!(search.layer_sizes(starts.clone()).unwrap(), sizes);
            let mut layers = search.layers(starts.clone()).unwrap();
            for (depth, layer) in expected.iter().enumerate() {
                assert_eq!((layers.depth() as usize, layers.size()), (depth, sizes[depth]));
                assert_eq!(layers.states().count(), layer.len());
                assert_eq!(&layers.states().collect::<BTreeSet<_>>(), layer);
                assert_eq!(layers.advance(), Ok(depth + 1 < expected.len()));
            }
            assert_eq!(layers.advance(), Ok(false));
            assert_eq!(
                layers.states().collect::<BTreeSet<_>>(),
                expected.last().cloned().unwrap_or_default()
            );
        }
    });
}

#[test]
fn queries_from_both_ends() {
    for_random_graphs(300, |graph, rng| {
        let mut searches = forced(graph);
        for round in 0..4 {
            let start = graph.any_state(rng);
            let goal = if round == 0 { start } else { graph.any_state(rng) };
            let left = naive::remaining(graph, &[goal]);
            let path = naive::path(graph, &[start], &left);
            let count = Count::from(naive::count(graph, &[start], &left));
            for search in &mut searches {
                let found = search.path_between(start, goal).unwrap();
                assert_eq!(parts(found.as_ref()), path);
                assert_eq!(
                    search.path([start], packed_goal_test(&|state| state == goal)).unwrap(),
                    found
                );
                assert_eq!(search.count_between(start, goal), Ok(count));
            }
        }
    });
}

#[test]
fn pairs_that_share_their_work() {
    for_random_graphs(80, |graph, rng| {
        let count = if graph.moves.len() < 1000 { 700 } else { 8 };
        let pairs: Vec<_> =
            (0..count).map(|_| (graph.any_state(rng), graph.any_state(rng))).collect();
        let mut tables = FxHashMap::default();
        let expected = pairs.iter().map(|&(start, goal)| {
            let left = tables.entry(goal).or_insert_with(|| naive::remaining(graph, &[goal]));
            vec![naive::path(graph, &[start], left)]
        });
        let expected: Vec<_> = expected.collect();
        for mut search in forced(graph).into_iter().take(2) {
            let mut answers = vec![Vec::new(); count];
            search
                .paths_between(
                    &pairs,
                    on_answer(&mut |index, path| answers[index].push(parts(path))),
                )
                .unwrap();
            assert_eq!(answers, expected);
        }
    });
}

#[test]
fn tables_and_dead_ends() {
    for_random_graphs(200, |graph, rng| {
        let (starts, goals) = (graph.some_states(rng), graph.some_states(rng));
        let left = naive::remaining(graph, &goals);
        let reachable: BTreeSet<u32> =
            naive::layers(graph, &starts).into_iter().flatten().collect();
        let dead: Vec<u32> =
            reachable.into_iter().filter(|state| !left.contains_key(state)).collect();
        for mut search in forced(graph) {
            assert_eq!(
                search
                    .dead_ends(starts.clone(), packed_goal_test(&|state| goals.contains(&state)))
                    .unwrap(),
                dead
            );
            let table = search.distance_table(goals.clone()).unwrap();
            for state in 0..graph.moves.len() as u32 {
                assert_eq!(table.distance(state), Ok(left.get(&state).copied()));
            }
            for &start in &starts {
                let path = table.path(graph, start).unwrap();
                assert_eq!(parts(path.as_ref()), naive::path(graph, &[start], &left));
            }
        }
        assert_eq!(check_predecessors(graph, starts), Ok(()));
    });
}

#[test]
fn searches_by_cost() {
    for_random_graphs(300, |graph, rng| {
        let (starts, goals) = (graph.some_states(rng), graph.some_states(rng));
        let costs = naive::costs(graph, &starts);
        let mut search = forced(graph).remove(0);
        let mut visits = Vec::new();
        search.visit_by_cost(starts.clone(), cost_of, recorder(&mut visits)).unwrap();
        assert!(visits.is_sorted_by_key(|&(_, cost)| cost));
        assert_eq!(visits.len(), costs.len());
        assert_eq!(visits.into_iter().collect::<FxHashMap<_, _>>(), costs);

        let found = search.cheapest_path(
            starts.clone(),
            cost_of,
            packed_goal_test(&|state| goals.contains(&state)),
        );
        let found = found.unwrap();
        let lowest = goals.iter().filter_map(|goal| costs.get(goal)).min();
        assert_eq!(found.as_ref().map(|(cost, _)| cost), lowest);
        let Some((cost, path)) = found else { return };
        assert_eq!(path.moves().iter().map(|&(_, cost)| u64::from(cost)).sum::<u64>(), cost);
        assert!(
            starts.contains(&path.states()[0]) && goals.contains(path.states().last().unwrap())
        );
        for (pair, &(place, cost)) in path.states().windows(2).zip(path.moves()) {
            assert_eq!(graph.moves[pair[0] as usize][place], (pair[1], cost));
        }
    });
}

#[test]
fn questions_of_a_designer() {
    for_random_graphs(200, |graph, rng| {
        let (start, goals) = (graph.any_state(rng), graph.some_states(rng));
        let left = naive::remaining(graph, &goals);
        let table = forced(graph).remove(4).distance_table(goals).unwrap();
        let greatest = left.values().copied().max();
        assert_eq!(table.max_distance(), greatest);
        for distance in [0, 1, 7, greatest.unwrap_or(0), greatest.unwrap_or(0) + 1, u32::MAX] {
            let expected =
                (0..graph.moves.len() as u32).filter(|state| left.get(state) == Some(&distance));
            assert!(table.states_at(distance).eq(expected));
        }
        if left.get(&start).is_none_or(|&distance| distance < 200) {
            let paths =
                table.paths(graph, start).take(50).map(|path| path.unwrap().moves().to_vec());
            assert_eq!(Vec::from_iter(paths), naive::all_paths(graph, start, &left, 50));
        }
        assert_eq!(crate::check_reachable(graph, [start]), Ok(()));
    });
}
