//! Which states the rules are shown.

use super::closures::{on_answer, packed_goal_test};
use super::graph::{for_random_graphs, forced_top_down, Graph};
use super::naive;
use crate::{Search, Space};
use std::collections::BTreeSet;

fn asked(watched: &Graph) -> [BTreeSet<u32>; 2] {
    watched.take_asked().map(BTreeSet::from_iter)
}

fn reachable(graph: &Graph, starts: &[u32]) -> BTreeSet<u32> {
    naive::layers(graph, starts).into_iter().flatten().collect()
}

/// A search that asks the rules only what its engines need.
fn unchecked<S: Space>(space: S) -> Search<S> {
    let mut search = Search::new(space);
    (search.budget.tuning.skips_samples, search.budget.tuning.states_per_chunk) = (true, [0; 2]);
    search
}

#[test]
fn forward_queries_see_only_reachable_states() {
    for_random_graphs(40, |graph, rng| {
        let (start, goal) = (graph.any_state(rng), graph.any_state(rng));
        let watched = graph.watched();
        for mut search in forced_top_down(&watched) {
            search.layer_sizes([start]).unwrap();
            search.path([start], packed_goal_test(&|state| state == goal)).unwrap();
            search.count_paths([start], packed_goal_test(&|state| state == goal)).unwrap();
            search.cost_table([start], |_| 1, 1, |_| 0).unwrap();
            assert_eq!(asked(&watched), [reachable(graph, &[start]), BTreeSet::new()]);
        }
    });
}

#[test]
fn bottom_up_starts_once_fewer_are_unseen_than_the_layer_holds() {
    for (unseen, is_bottom_up) in [(4999, true), (5000, false)] {
        let mut moves = vec![Vec::new(); 1 + 5000 + unseen];
        moves[0] = (1..=5000).map(|leaf| (leaf, 0)).collect();
        let watched = Graph::new(moves).watched();
        let mut search = unchecked(&watched).with_bottom_up();
        assert_eq!(search.layer_sizes([0]), Ok(vec![1, 5000]));
        let expected = if is_bottom_up { [1, unseen] } else { [5001, 0] };
        assert_eq!(asked(&watched).map(|asked| asked.len()), expected);
        assert!(search.progress().expanded >= expected.iter().sum::<usize>() as u64);
        let inwards = naive::reversed(&watched).watched();
        unchecked(&inwards).with_bottom_up().distance_table([0]).unwrap();
        assert_eq!(asked(&inwards).map(|asked| asked.len()), [expected[1], expected[0]]);
        unchecked(&inwards).distance_table([0]).unwrap();
        assert_eq!(asked(&inwards).map(|asked| asked.len()), [0, 5001], "it must be asked for");
    }
}

#[test]
fn pairs_see_only_what_a_start_reaches_or_one_move_beyond_what_leads_to_a_goal() {
    for_random_graphs(60, |graph, rng| {
        let (start, goal) = (graph.any_state(rng), graph.any_state(rng));
        let watched = graph.watched();
        let mut allowed = reachable(graph, &[start]);
        for state in naive::remaining(graph, &[goal]).into_keys() {
            allowed.insert(state);
            allowed.extend(graph.moves[state as usize].iter().map(|&(next, _)| next));
        }
        for mut search in forced_top_down(&watched).into_iter().take(2) {
            search.paths_between(&[(start, goal); 9], on_answer(&mut |_, _| ())).unwrap();
            assert!(asked(&watched).iter().all(|asked| asked.is_subset(&allowed)));
        }
    });
}
