//! `solutions` where there are very many, and under limits.

use search_core::sparse::{from_fn, Search};
use search_core::Error;
use std::ops::ControlFlow::Break;

#[test]
fn dense_ties_off_the_solutions_take_no_memory() {
    let layers = from_fn(|&(depth, place): &(u32, u32), emit| {
        let wide = (1..500).filter(|_| depth == 0 || place > 0);
        wide.chain((place == 0).then_some(0)).for_each(|next| emit((), (depth + 1, next)));
    });
    let mut search = Search::new(layers).with_memory_limit(1 << 20);
    let found = search.solutions([(0, 0)], |()| 1, |_| 0, |&at| at == (12, 0));
    assert_eq!(found.unwrap().unwrap().count().exact(), Some(1));
}

#[test]
fn lattice_has_an_exact_count_and_a_first_path_at_once() {
    let streets = from_fn(|&(x, y): &(u32, u32), emit| {
        emit('E', (x + 1, y));
        emit('N', (x, y + 1));
    });
    let mut search = Search::new(streets);
    let found = search.solutions([(0, 0)], |_| 1, |_| 0, |&at| at == (50, 50)).unwrap().unwrap();
    // 100 choose 50.
    assert_eq!(found.count().exact(), Some(100_891_344_545_564_193_334_812_497_256));
    assert_eq!(found.paths().next().unwrap().moves(), [['E'; 50], ['N'; 50]].concat());
    let found = search.solutions([(0, 0)], |_| 1, |_| 0, |&at| at == (70, 70)).unwrap().unwrap();
    assert_eq!(found.count().exact(), None);
}

#[test]
fn solutions_obey_each_limit() {
    let line = &from_fn(|&n: &u32, emit| emit((), n + 1));
    let ask = |mut search: Search<_>, goal| {
        search.solutions([0], |()| 2, |_| 0, |&n| n == goal).map(|found| found.unwrap().cost())
    };
    let search = || Search::new(line);
    assert_eq!(ask(search().with_max_cost(10), 5), Ok(10));
    assert!(matches!(ask(search().with_max_cost(9), 5), Err(Error::CostLimit { .. })));
    assert!(matches!(ask(search().with_max_depth(9), 5), Err(Error::DepthLimit { .. })));
    assert!(matches!(
        ask(search().with_memory_limit(1 << 16), 9999),
        Err(Error::MemoryLimit { .. })
    ));
    assert!(matches!(ask(search().with_progress(|_| Break(())), 5), Err(Error::Cancelled { .. })));
}

/// Every place of the last layer is entered at one cost, and has free moves to the next five.
#[test]
fn free_moves_are_listed_however_many_parents_are() {
    let mut ways = vec![1u128];
    for place in 1..100usize {
        ways.push(ways[place.saturating_sub(5)..].iter().sum());
    }
    let space = from_fn(|&(depth, place): &(u32, u32), emit| match depth {
        0 | 1 => (0..100).for_each(|next| emit(1, (depth + 1, next))),
        _ => (place + 1..100).take(5).for_each(|next| emit(0, (depth, next))),
    });
    let all = Search::new(space).solutions([(0, 0)], |cost| cost, |_| 0, |&at| at == (2, 99));
    assert_eq!(all.unwrap().unwrap().count().exact(), Some(100 * ways.iter().sum::<u128>()));
}
