//! Time and memory follow the job, on spaces shaped to make them not. Work is counted, not timed.

use super::closures::{cost_of, goal_test, packed_goal_test, Bound};
use super::graph::Graph;
use super::sparse::Unpacked;
use crate::sparse::Search;

#[test]
fn inconsistent_bound_leaves_no_heap_of_stale_entries() {
    let (size, hub, far) = (1500, 1501, 1 << 20);
    let graph = Graph::listing(hub + size + 1, |at| match at {
        0 => Vec::from_iter((1..=size).map(|to| (to, 0))),
        _ if at <= size => vec![(hub, size - at)],
        _ if at == hub => Vec::from_iter((1..=size).map(|leaf| (hub + leaf, far))),
        _ => Vec::new(),
    });
    let bound: Bound<u32> = &|&at| if at <= size { u64::from(2 * at) } else { 0 };
    let mut search = Search::new(Unpacked::new(&graph));
    let found = search.astar([0], cost_of, bound, goal_test(&|&at| at == hub + size));
    assert_eq!(found.unwrap().unwrap().0, far.into());
    assert!(search.budget.peak < 3 << 20);
}

/// Each state offers every later one a lower cost than the state before it did.
#[test]
fn dense_graph_takes_memory_for_its_states_and_not_its_moves() {
    let graph =
        &Graph::listing(1500, |at| (at + 1..1500).map(move |to| (to, 2 * (to - at).pow(2))));
    let mut packed = crate::Search::new(graph);
    let (cost, path) = packed
        .cheapest_path(vec![0], cost_of, packed_goal_test(&|at| at == 1499))
        .unwrap()
        .unwrap();
    assert!((cost, path.distance()) == (2998, 1499) && packed.budget.peak < 6 << 20);
    let table = packed.cost_table([0], cost_of, 1500, |at| at).unwrap();
    assert!((0..1500).all(|at| table.cost(at) == Some(2 * at)) && packed.budget.peak < 6 << 20);

    let mut sparse = Search::new(Unpacked::<u32>::new(graph));
    let found = sparse.cheapest_path([0], cost_of, goal_test(&|&at| at == 1499));
    assert!(found == Ok(Some((cost, path))) && sparse.budget.peak < 6 << 20);
}

#[test]
fn threads_take_no_room_for_the_moves_of_a_wide_state() {
    let graph = Graph::listing(520_001, |at| {
        let targets = match at {
            0 => 1..20_001,
            5000 | 15_000 | 20_001 => 20_001..520_001,
            _ => 0..0,
        };
        targets.map(|to| (to, 1))
    });
    let [one, two] = [1, 2].map(|threads| {
        let mut search = Search::new(Unpacked::<u32>::new(&graph)).with_threads(threads);
        assert_eq!(search.layer_sizes([0]).unwrap(), [1, 20_000, 500_000]);
        search.budget.peak
    });
    assert!(two < one * 3 / 2, "{one} {two}");
}
