//! The packed queries that give a value for each state, on a dial of six that turns by two.

use search_core::{from_fn, Search};
use std::ops::ControlFlow;

fn main() -> Result<(), search_core::Error> {
    let dial = from_fn(6, |n| [((), (n + 2) % 6)]).with_predecessors(|n| [(n + 4) % 6]);
    let mut search = Search::new(dial);
    assert_eq!(search.regions(0..6)?, [[0, 2, 4], [1, 3, 5]]);
    assert_eq!(search.distances([0])?.get(4), Some(&2));
    assert_eq!(search.distances_within([0], 1)?.len(), 2);
    assert_eq!(search.costs([0], |()| 5u8)?.get(4), Some(&10));
    assert_eq!(search.costs_within([0], |()| 5i64, 9)?.iter().count(), 2);
    assert_eq!(search.astar([0], |()| 5, |_| 0, |n| n == 4)?.map(|found| found.0), Some(10));
    let mut visits = Vec::new();
    let visit = |state, cost| {
        visits.push((state, cost));
        ControlFlow::Continue(())
    };
    search.visit_by_cost([1], |()| 5, visit)?;
    assert_eq!(visits, [(1, 0), (3, 5), (5, 10)]);
    Ok(())
}
