//! Time and memory follow the job, on spaces shaped to make them not. Work is counted, not timed.

use crate::sparse::{from_fn, Search};

#[test]
fn inconsistent_bound_leaves_no_heap_of_stale_entries() {
    let (size, hub, far) = (1500, 1501, 1 << 20);
    let space = from_fn(|&at: &u32, emit| match at {
        0 => (1..=size).for_each(|to| emit(0, to)),
        _ if at <= size => emit(size - at, hub),
        _ if at == hub => (1..=size).for_each(|leaf| emit(far, hub + leaf)),
        _ => {}
    });
    let bound = |&at: &u32| if at <= size { u64::from(2 * at) } else { 0 };
    let mut search = Search::new(space);
    let found = search.astar([0], |cost| cost, bound, |&at| at == hub + size);
    assert_eq!(found.unwrap().unwrap().0, far.into());
    assert!(search.budget.peak < 3 << 20);
}

/// Each state offers every later one a lower cost than the state before it did.
#[test]
fn dense_graph_takes_memory_for_its_states_and_not_its_moves() {
    let moves = |at: u32| (at + 1..1500).map(move |to| (2 * (to - at).pow(2), to));
    let mut packed = crate::Search::new(crate::from_fn(1500, moves));
    let (cost, path) = packed.cheapest_path([0], |cost| cost, |at| at == 1499).unwrap().unwrap();
    assert!((cost, path.distance()) == (2998, 1499) && packed.budget.peak < 6 << 20);
    let table = packed.cost_table([0], |cost| cost, 1500, |at| at).unwrap();
    assert!((0..1500).all(|at| table.cost(at) == Some(2 * at)) && packed.budget.peak < 6 << 20);

    let mut sparse =
        Search::new(from_fn(|&at: &u32, emit| moves(at).for_each(|(cost, to)| emit(cost, to))));
    let found = sparse.cheapest_path([0], |cost| cost, |&at| at == 1499);
    assert!(found == Ok(Some((cost, path))) && sparse.budget.peak < 6 << 20);
}

#[test]
fn threads_take_no_room_for_the_moves_of_a_wide_state() {
    let space = from_fn(|&at: &u32, emit| match at {
        0 => (1..=20_000).for_each(|to| emit((), to)),
        5000 | 15_000 | 20_001 => (0..500_000).for_each(|to| emit((), 20_001 + to)),
        _ => {}
    });
    let [one, two] = [1, 2].map(|threads| {
        let mut search = Search::new(&space).with_threads(threads);
        assert_eq!(search.layer_sizes([0]).unwrap(), [1, 20_000, 500_000]);
        search.budget.peak
    });
    assert!(two < one * 3 / 2, "{one} {two}");
}
