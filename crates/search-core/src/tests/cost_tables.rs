//! A cost table holds the naive search's costs, at every width.

use super::graph::for_random_graphs;
use super::naive;
use crate::{from_fn, Error, Search};
use std::ops::ControlFlow::{Break, Continue};

#[test]
fn entries_have_their_least_cost() {
    for_random_graphs(400, |graph, rng| {
        let (starts, mut graph) =
            (graph.some_states(rng), super::graph::Graph::new(graph.moves.clone()));
        let dearest = [1, 1, 2, 1000, 70_000, u32::MAX][rng.usize(..6)];
        graph.moves.iter_mut().flatten().for_each(|(_, cost)| *cost = dearest.min(*cost));
        let (entries, shift) = (rng.u32(1..graph.moves.len() as u32 + 9), rng.u32(..3));
        let entry_of = |state| (state >> shift) % entries;
        let (costs, mut least) = (naive::costs(&graph, &starts), vec![None; entries as usize + 2]);
        for (&state, &cost) in &costs {
            let least = &mut least[entry_of(state) as usize];
            *least = Some(cost.min(least.unwrap_or(cost)));
        }
        let build = |mut search: Search<_>| {
            let table =
                search.cost_table(starts.clone(), |(_, cost)| cost, entries.into(), entry_of)?;
            assert_eq!(search.progress().expanded, costs.len() as u64);
            Ok(Vec::from_iter((0..entries + 2).map(|entry| table.cost(entry).map(u64::from))))
        };
        let limited = |limit| build(Search::new(&graph).with_max_cost(limit));
        let stops_at =
            |limit, built| matches!(built, Err(Error::CostLimit { limit: at, .. }) if at == limit);
        if least.iter().any(|&cost| cost > Some(u32::MAX.into())) {
            return assert!(stops_at(u32::MAX.into(), build(Search::new(&graph))));
        }
        let highest = costs.values().copied().max().unwrap_or(0);
        assert_eq!(limited(highest), Ok(least));
        assert!(highest == 0 || stops_at(highest - 1, limited(highest - 1)));
    });
}

#[test]
fn faults_and_limits_are_errors() {
    let ring = from_fn(100_000, |state| [(1, (state + 1) % 100_000)]);
    let build = |mut search: Search<_>, start, entries| {
        search.cost_table([start], |cost| cost, entries, |state| state).map(drop)
    };
    let search = || Search::new(&ring);
    for entries in [0, 7, 300] {
        let error = Error::EntryOutOfRange { entry: entries as u32, entries };
        assert_eq!(build(search(), 0, entries), Err(error));
    }
    assert!(matches!(build(search(), 100_000, 9), Err(Error::OutOfRange { .. })));
    assert!(matches!(build(search(), 0, (1 << 32) + 1), Err(Error::TooManyStates { .. })));
    // Four bits a state, and entries of two bytes beside entries of four.
    assert!(matches!(
        build(search().with_memory_limit(640_000), 0, 100_000),
        Err(Error::MemoryLimit { .. })
    ));
    assert_eq!(build(search().with_memory_limit(660_000), 0, 100_000), Ok(()));
    let impatient =
        search().with_progress(|at| if at.depth > 9000 { Break(()) } else { Continue(()) });
    assert!(matches!(build(impatient, 0, 100_000), Err(Error::Cancelled { .. })));
    let leaves =
        Search::new(from_fn(3, |state| [(0, state + 1)])).cost_table([0], |cost| cost, 1, |_| 0);
    assert!(matches!(leaves, Err(Error::OutOfRange { state: 3, .. })));
}
