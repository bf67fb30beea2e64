//! Dijkstra's search gives one answer over the trail, over the array, and by two lists.

use super::closures::{cost_of, goal_test, packed_goal_test, recorder, PackedBound, PackedGoal};
use super::graph::Graph;
use super::sparse::Unpacked;
use crate::{Error, Search};
use fastrand::Rng;

const SIZE: u32 = 3000;

/// Most moves cost up to `usual`. A few states have one that costs `dear`, or very many moves.
fn graph(rng: &mut Rng, usual: u32, dear: u32) -> Graph {
    let (reach, rarity) = ([3, 40, SIZE][rng.usize(..3)], rng.u32(300..6000));
    let moves = |from: u32| {
        let is_hub = rng.u32(..rarity) == 0;
        let (count, reach) = if is_hub { (2000, SIZE) } else { (rng.usize(1..5), reach) };
        let mut moves = Vec::from_iter(
            (0..count).map(|_| ((from + rng.u32(..=reach)) % SIZE, rng.u32(..=usual))),
        );
        moves.push(((from + 1) % SIZE, if rng.u32(..rarity) == 0 { dear } else { usual }));
        moves
    };
    Graph::new((0..SIZE).map(moves).collect())
}

/// Bellman and Ford's search.
fn lowest_costs(graph: &Graph) -> Vec<u64> {
    let (mut costs, mut has_changed) = (vec![u64::MAX; SIZE as usize], true);
    costs[0] = 0;
    while std::mem::take(&mut has_changed) {
        for (from, moves) in graph.moves.iter().enumerate() {
            for &(to, cost) in moves {
                let total = costs[from].saturating_add(cost.into());
                has_changed |= total < costs[to as usize];
                costs[to as usize] = total.min(costs[to as usize]);
            }
        }
    }
    costs
}

#[test]
fn order_and_path_are_the_same_with_and_without_room_for_an_array() {
    for seed in 0..90 {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let usual = [1, 1, 1, 9, 700, 1 << 27][seed as usize % 6];
        let dear = [2, 5000, u32::MAX][rng.usize(..3)];
        let mut graph = graph(rng, usual, dear);
        let (expected, goal) = (lowest_costs(&graph), rng.u32(..SIZE));
        // In a vast space, the same states are too few for an array.
        let answers = [SIZE.into(), 1 << 24].map(|state_count| {
            graph.state_count = state_count;
            let (mut search, mut order) = (Search::new(&graph), Vec::new());
            search.visit_by_cost(vec![0], cost_of, recorder(&mut order)).unwrap();
            assert!(order.len() == expected.len() && order.is_sorted_by_key(|&(_, cost)| cost));
            assert!(order.iter().all(|&(state, cost)| cost == expected[state as usize]));
            let cost = expected[goal as usize];
            let near = search.costs_within(vec![0], cost_of, cost).unwrap();
            assert_eq!(near.len(), expected.iter().filter(|&&own| own <= cost).count());
            let found =
                search.cheapest_path(vec![0], cost_of, packed_goal_test(&|state| state == goal));
            let (total, path) = found.unwrap().unwrap();
            assert_eq!([total, path.moves().iter().map(|step| u64::from(step.1)).sum()], [cost; 2]);
            (order, path)
        });
        assert!(answers[0] == answers[1]);
    }
}

#[test]
fn every_limit_gives_the_answer_or_its_error_when_moves_repeat() {
    let mut graph = Graph::listing(2000, |at| {
        [(at + 1, 1), (at + 1, 2), (at + 40, 3), (at + 40, 4)]
            .into_iter()
            .filter(|&(to, _)| to < 2000)
    });
    let is_right = |found: Result<Option<(u64, _)>, Error>| {
        matches!(found, Ok(Some((186, _))) | Err(Error::MemoryLimit { .. }))
    };
    let (is_goal, no_bound): (PackedGoal, PackedBound) = (&|at| at == 1999, &|_| 0);
    for limit in (1..300).map(|step| step * 500) {
        for state_count in [2000, 1 << 17] {
            graph.state_count = state_count;
            let mut packed = Search::new(&graph).with_memory_limit(limit);
            assert!(is_right(packed.astar(vec![0], cost_of, no_bound, is_goal)));
            assert!(is_right(packed.cheapest_path(vec![0], cost_of, is_goal)));
        }
        let mut sparse =
            crate::sparse::Search::new(Unpacked::<u32>::new(&graph)).with_memory_limit(limit);
        assert!(is_right(sparse.cheapest_path([0], cost_of, goal_test(&|&at| at == 1999))));
    }
}

#[test]
fn dropping_repeats_never_fails_a_search_that_fits_a_lower_limit() {
    let star = Graph::listing(100_000, |at| {
        (1..if at == 0 { 100_000 } else { 0 }).map(|to| (to, 2 + to % 7))
    });
    for limit in (8..40).map(|step| step << 18) {
        let mut search = Search::new(&star).with_memory_limit(limit);
        let found = search.cheapest_path(vec![0], cost_of, packed_goal_test(&|at| at == 7));
        assert_eq!(found.unwrap().unwrap().0, 2);
    }
}
