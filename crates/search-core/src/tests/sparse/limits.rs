//! Each limit strikes midway in the same way on every path through the walk, and leaves the search
//! usable.

use super::{forced, parts, Form, Text, Unpacked};
use crate::sparse::{from_fn, Search, Space};
use crate::tests::closures::{cost_of, goal_test, no_bound, no_goal, Bound};
use crate::tests::graph::{for_random_graphs, Graph};
use crate::tests::naive;
use crate::Error;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::Arc;

#[test]
fn depth_limit_is_inclusive_and_never_claims_unreachable() {
    for_random_graphs(200, |graph, rng| {
        let (start, goal) = (graph.any_state(rng), graph.any_state(rng));
        let layers = naive::layers(graph, &[start]);
        let distance =
            layers.iter().position(|layer| layer.contains(&goal)).map(|depth| depth as u32);
        let (last, needed) = (layers.len() as u32 - 1, distance.unwrap_or(layers.len() as u32 - 1));
        for limit in [needed / 2, needed.saturating_sub(1), needed] {
            let is_limit = |error| matches!(error, Error::DepthLimit { limit: at, progress } if at == limit && progress.depth == limit);
            for search in forced::<u32>(graph) {
                let mut search = search.with_max_depth(limit);
                let one_way = search.distance([start], goal_test(&|&state| state == goal));
                let between =
                    search.path_between(start, goal).map(|path| path.map(|path| path.distance()));
                let count = search.count_paths([start], goal_test(&|&state| state == goal));
                if limit == needed {
                    assert_eq!(
                        (one_way, between, count.is_ok()),
                        (Ok(distance), Ok(distance), true)
                    );
                } else {
                    assert!(one_way.is_err_and(is_limit) && count.is_err_and(is_limit));
                    assert!(
                        between.is_err_and(is_limit) || (between == Ok(None) && distance.is_none())
                    );
                }
                assert_eq!(
                    search.graph([start]).err().map(is_limit),
                    (limit < last).then_some(true)
                );
            }
        }
    });
}

#[test]
fn memory_limit_does_not_depend_on_threads() {
    let (passed, refused) = (AtomicU64::new(0), AtomicU64::new(0));
    for_random_graphs(300, |graph, rng| {
        let (start, goal) = (graph.any_state(rng), graph.any_state(rng));
        let limit = rng.u64(..30_000 + graph.moves.len() as u64 * 16);
        let outcomes = forced::<u32>(graph).map(|search| {
            match search.with_memory_limit(limit).path([start], goal_test(&|&state| state == goal))
            {
                Err(Error::MemoryLimit { needed, progress, .. }) => Err((needed, progress.depth)),
                found => Ok(parts(found.unwrap())),
            }
        });
        assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]), "{outcomes:?}");
        match &outcomes[0] {
            Ok(path) => {
                assert_eq!(*path, naive::path(graph, &[start], &naive::remaining(graph, &[goal])))
            }
            Err((needed, _)) => assert!(*needed > limit),
        }
        (if outcomes[0].is_ok() { &passed } else { &refused }).fetch_add(1, Relaxed);
    });
    assert!(passed.into_inner() > 50 && refused.into_inner() > 50);
}

const FREE: fn(()) -> u32 = |()| 0;
const ONE: fn(()) -> u32 = |()| 1;

/// Asks every question that has no answer in an endless space.
fn errors<S: Space<State = u64, Move = ()>>(
    search: &mut Search<crate::Reversible<S>>,
) -> [Error; 8] {
    // These moves cannot really be undone.
    search.budget.tuning.skips_samples = true;
    let remainder: Bound<u64> = &|&n| n % 9;
    [
        search.distance([1], no_goal()).unwrap_err(),
        search.path_between(1, 0).unwrap_err(),
        search.count_paths([1], no_goal()).unwrap_err(),
        search.layer_sizes([1]).unwrap_err(),
        search.graph([1]).unwrap_err(),
        search.cheapest_path([1], ONE, no_goal()).unwrap_err(),
        search.astar([1], ONE, remainder, no_goal()).unwrap_err(),
        search.idastar([1], FREE, no_bound(), no_goal()).unwrap_err(),
    ]
}

/// Odd and even numbers never meet.
fn endless(moves: u64) -> crate::Reversible<impl Space<State = u64, Move = ()>> {
    crate::Reversible(from_fn(move |&n: &u64, emit| {
        (0..moves).for_each(|digit| {
            emit((), (n & !1).wrapping_mul(moves | 1).wrapping_add(2 + 2 * digit) | n & 1)
        });
    }))
}

#[test]
fn endless_space_meets_the_memory_limit() {
    for (moves, threads) in [(1, 1), (3, 1), (3, 2), (100_000, 1)] {
        let mut search =
            Search::new(endless(moves)).with_threads(threads).with_memory_limit(4 << 20);
        assert!(errors(&mut search).iter().all(|error| matches!(error, Error::MemoryLimit { .. })));
    }
}

#[test]
fn endless_space_can_be_cancelled_midway() {
    for (moves, threads) in [(1, 1), (3, 1), (3, 2)] {
        let stop_at = Arc::new(AtomicU64::new(150_000));
        let watched = Arc::clone(&stop_at);
        let mut search =
            Search::new(endless(moves)).with_threads(threads).with_progress(move |progress| {
                if progress.expanded < watched.load(Relaxed) {
                    Continue(())
                } else {
                    Break(())
                }
            });
        for error in errors(&mut search) {
            assert!(
                matches!(error, Error::Cancelled { progress } if (150_000..200_000).contains(&progress.expanded))
            );
        }
        stop_at.store(u64::MAX, Relaxed);
        assert_eq!(search.distance([1], goal_test(&|&n| n == 3)), Ok(Some(1)));
    }
}

#[test]
fn large_query_ends_before_the_system_has_nothing_left() {
    // In this binary tree, each layer begins with a power of three.
    let mut search = Search::new(endless(2));
    search.budget.pretend_pages_left::<{ 1 << 20 }>();
    let small = search.distance([1], goal_test(&|&n| n == 3u64.pow(16)));
    assert_eq!(small, Ok(Some(16)), "a small query asks nothing");
    let large = search.distance([1], goal_test(&|&n| n == 3u64.pow(22)));
    assert!(matches!(large, Err(Error::OutOfMemory { .. })));
    search.budget.pretend_pages_left::<{ 99 << 20 }>();
    assert_eq!(search.distance([1], goal_test(&|&n| n == 3u64.pow(21))), Ok(Some(21)));
}

#[test]
fn running_out_of_numbers_is_an_error() {
    for_random_graphs(100, |graph, rng| {
        let start = graph.any_state(rng);
        let count = naive::layers(graph, &[start]).iter().map(|layer| layer.len() as u32).sum();
        for mut search in forced::<Text>(graph) {
            search.budget.tuning.max_numbered = count;
            assert!(search.layer_sizes([Text::of(start)]).is_ok());
            search.budget.tuning.max_numbered = count - 1;
            let refusal = Error::TooManyStates { state_count: count.into() };
            assert_eq!(search.layer_sizes([Text::of(start)]), Err(refusal));
        }
    });
}

#[test]
fn cursor_shows_nothing_after_an_error() {
    let mut search = Search::new(endless(3)).with_max_depth(1);
    let mut layers = search.layers([1]).unwrap();
    assert_eq!((layers.advance(), layers.size()), (Ok(true), 3));
    let error = layers.advance().unwrap_err();
    assert_eq!((layers.advance(), layers.size(), layers.states().count()), (Err(error), 0, 0));
}

#[test]
fn moves_of_one_state_are_on_the_accounts() {
    let graph = Graph::listing(1, |_| vec![(0, 1); 100_000]);
    let mut search = Search::new(Unpacked::<u32>::new(&graph));
    assert_eq!(search.layer_sizes([0]), Ok(vec![1]));
    // Each is a state and its hash at the least, and there is room for twice as many.
    assert!(search.budget.peak > 2 * 100_000 * 16);
}

#[test]
fn states_that_wait_under_an_inconsistent_bound_are_on_the_accounts() {
    let star = Graph::listing(1 << 14, |state| {
        (1..1 << 14).take_while(move |_| state == 0).map(|leaf| (leaf, 1))
    });
    let [consistent, inconsistent] = [0, 9].map(|at_start| {
        let mut search = Search::new(Unpacked::new(&star));
        let bound: Bound<u32> = &|&state| at_start * u64::from(state == 0);
        assert_eq!(search.astar([0], cost_of, bound, no_goal()), Ok(None));
        search.budget.peak
    });
    assert!(inconsistent >= consistent - consistent / 20, "{inconsistent} {consistent}");
}

#[test]
fn start_with_an_endless_bound_is_not_expanded() {
    let mut search = Search::new(endless(3)).with_max_depth(5);
    let too_far: Bound<u64> = &|_| u64::MAX;
    assert_eq!(search.astar([1], ONE, too_far, no_goal()), Ok(None));
    assert_eq!(search.idastar([1], ONE, too_far, no_goal()), Ok(None));
    let near_the_end: Bound<u64> = &|&state| if state == 1 { u64::MAX - 1 } else { u64::MAX };
    assert_eq!(Search::new(endless(3)).idastar([1], ONE, near_the_end, no_goal()), Ok(None));
}
