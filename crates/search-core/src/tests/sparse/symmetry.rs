//! Under symmetry, paths and counts are those of the real puzzle, and layers count classes.

use super::{forced, parts, replayed};
use crate::tests::closures::{cost_of, no_bound, Goal};
use crate::tests::graph::{for_random_graphs, Graph};
use crate::tests::naive;
use crate::Count;

/// Three copies of `classes`, as the states `3 * class + copy`. Moves pass between the copies, and
/// each copy has them in another order.
fn tripled(classes: &Graph) -> Graph {
    let moves = (0..classes.moves.len() * 3).map(|state| {
        let own = classes.moves[state / 3].iter().enumerate();
        let mut moves = Vec::from_iter(
            own.map(|(place, &(next, cost))| (3 * next + (state + place) as u32 % 3, cost)),
        );
        let turn = (state % 3).min(moves.len());
        moves.rotate_left(turn);
        moves
    });
    Graph::new(moves.collect())
}

#[test]
fn answers_are_those_of_the_real_puzzle() {
    for_random_graphs(120, |classes, rng| {
        let graph = &tripled(classes);
        let mut starts = graph.some_states(rng);
        starts.extend(starts.first().map(|start| start / 3 * 3 + 1));
        let goals = Vec::from_iter(
            classes.some_states(rng).into_iter().flat_map(|class| 3 * class..3 * class + 3),
        );
        let (left, costs) = (naive::remaining(graph, &goals), naive::costs(graph, &starts));
        let (path, count) =
            (naive::path(graph, &starts, &left), naive::count(graph, &starts, &left));
        let lowest =
            goals.iter().filter_map(|goal| costs.get(goal)).min().map(|&cost| (cost, cost));
        let layers = naive::layers(classes, &Vec::from_iter(starts.iter().map(|start| start / 3)));
        let is_goal: Goal<u32> = &|state| goals.contains(state);
        for search in forced::<u32>(graph) {
            // The rules would panic on such a representative.
            let mut search = search.with_symmetry::<fn(&u32) -> u32>(|state| u32::MAX - state / 3);
            assert_eq!(parts(search.path(starts.clone(), is_goal).unwrap()), path);
            assert_eq!(search.count_paths(starts.clone(), is_goal), Ok(Count::from(count)));
            let mut cursor = search.layers(starts.clone()).unwrap();
            for layer in &layers {
                assert_eq!(cursor.size(), layer.len() as u64);
                assert!(cursor.states().all(|state| layer.contains(&(state / 3))));
                cursor.advance().unwrap();
            }
            drop(cursor);
            let mut found = vec![
                search.cheapest_path(starts.clone(), cost_of, is_goal),
                search.astar(starts.clone(), cost_of, no_bound(), is_goal),
            ];
            if classes.moves.len() <= 7 {
                found.push(search.idastar(starts.clone(), cost_of, no_bound(), is_goal));
            }
            for found in found {
                assert_eq!(
                    found
                        .unwrap()
                        .map(|(cost, path)| (cost, replayed(graph, &starts, &goals, path))),
                    lowest
                );
            }
        }
    });
}
