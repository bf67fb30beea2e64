//! Limits and bad rules stop every engine in the same way, and leave the search usable.

use super::closures::{cost_of, on_answer, packed_goal_test};
use super::graph::{for_random_graphs, forced, forced_top_down, Graph};
use super::naive;
use crate::store::List;
use crate::Error;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::Arc;

#[test]
fn depth_limit_is_inclusive_and_never_claims_unreachable() {
    for_random_graphs(300, |graph, rng| {
        let (start, goal) = (graph.any_state(rng), graph.any_state(rng));
        let layers = naive::layers(graph, &[start]);
        let distance =
            layers.iter().position(|layer| layer.contains(&goal)).map(|depth| depth as u32);
        let needed = distance.unwrap_or(layers.len() as u32 - 1);
        for limit in [needed.saturating_sub(1), needed] {
            for search in forced(graph) {
                let mut search = search.with_max_depth(limit);
                let one_way = search.distance([start], packed_goal_test(&|state| state == goal));
                let between =
                    search.path_between(start, goal).map(|path| path.map(|path| path.distance()));
                let cut_short = |result| matches!(result, Err(Error::DepthLimit { limit: at, progress }) if at == limit && progress.depth == limit);
                assert!(if limit == needed { one_way == Ok(distance) } else { cut_short(one_way) });
                let count = search.count_between(start, goal);
                assert_eq!(
                    count.map(|count| count.exact() == Some(0)).ok(),
                    between.map(|moves| moves.is_none()).ok()
                );
                match distance {
                    _ if limit == needed => assert_eq!(between, one_way),
                    Some(_) => assert!(cut_short(between)),
                    None => assert!(between == Ok(None) || cut_short(between)),
                }
            }
        }
    });
}

#[test]
fn out_of_range_successor_is_named_unless_a_goal_comes_first() {
    for_random_graphs(300, |sound, rng| {
        let (start, goal) = (sound.any_state(rng), sound.any_state(rng));
        let layers = naive::layers(sound, &[start]);
        let depth = rng.usize(..layers.len());
        let size = sound.moves.len() as u32;
        let state = [size, size + 1, size + 64, size + 4096, u32::MAX][rng.usize(..5)];
        let mut moves = sound.moves.clone();
        moves[*layers[depth].first().unwrap() as usize].insert(0, (u32::MAX, 1));
        moves[*layers[depth].last().unwrap() as usize].push((state, 1));
        let graph = Graph::new(moves);
        let error = Error::OutOfRange { state, state_count: size.into() };
        let in_time = layers.iter().take(depth + 2).position(|layer| layer.contains(&goal));
        let expected = in_time.map(|depth| Some(depth as u32)).ok_or(error);
        for mut search in forced_top_down(&graph) {
            assert_eq!(search.layer_sizes([start]), Err(error));
            assert_eq!(
                search.distance([start], packed_goal_test(&|state| state == goal)),
                expected
            );
            let path = search.path([start], packed_goal_test(&|state| state == goal));
            assert_eq!(path.map(|path| path.map(|path| path.distance())), expected);
            assert_eq!(search.distance([start, state], packed_goal_test(&|_| true)), Err(error));
            assert_eq!(
                search.paths_between(&[(start, state)], on_answer(&mut |_, _| ())),
                Err(error)
            );
            let by_cost = search.cheapest_path(vec![start], cost_of, packed_goal_test(&|_| false));
            assert!(matches!(by_cost, Err(Error::OutOfRange { .. })));
        }
    });
}

#[test]
fn memory_limit_depends_on_neither_threads_nor_earlier_queries() {
    let (passed, refused) = (AtomicU64::new(0), AtomicU64::new(0));
    for_random_graphs(400, |graph, rng| {
        let (start, goal) = (graph.any_state(rng), graph.any_state(rng));
        let limit = rng.u64(..4000 + graph.moves.len() as u64 * 2);
        let unlimited =
            forced(graph).remove(0).path([start], packed_goal_test(&|state| state == goal));
        for (fresh, used) in forced(graph).into_iter().zip(forced(graph)) {
            let mut used = used.with_threads(3).with_memory_limit(limit);
            let _ = (
                used.path_between(goal, start),
                used.cheapest_path(vec![goal], cost_of, packed_goal_test(&|_| false)),
            );
            let result = fresh
                .with_threads(1)
                .with_memory_limit(limit)
                .path([start], packed_goal_test(&|state| state == goal));
            assert_eq!(used.path([start], packed_goal_test(&|state| state == goal)), result);
            if let Err(Error::MemoryLimit { needed, .. }) = result {
                assert!(needed > limit);
                refused.fetch_add(1, Relaxed);
            } else {
                assert_eq!(result, unlimited);
                passed.fetch_add(1, Relaxed);
            }
        }
    });
    assert!(passed.into_inner() > 200 && refused.into_inner() > 200);
}

#[test]
fn cancelled_search_answers_the_next_query() {
    let midway = AtomicU64::new(0);
    for_random_graphs(250, |graph, rng| {
        let start = graph.any_state(rng);
        let sizes: Vec<u64> =
            naive::layers(graph, &[start]).iter().map(|layer| layer.len() as u64).collect();
        for mut search in forced(graph) {
            search.budget.tuning.report_interval = 1;
            let (reports, stop_at) =
                (Arc::new(AtomicU64::new(0)), Arc::new(AtomicU64::new(u64::MAX)));
            let (counted, watched) = (Arc::clone(&reports), Arc::clone(&stop_at));
            let mut search = search.with_progress(move |progress| {
                counted.store(progress.expanded, Relaxed);
                match progress.expanded >= watched.load(Relaxed) {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            });
            assert_eq!(search.layer_sizes([start]).unwrap(), sizes);
            let wanted = rng.u64(1..=reports.load(Relaxed));
            stop_at.store(wanted, Relaxed);
            let Err(Error::Cancelled { progress }) = search.layer_sizes([start]) else {
                panic!("it goes on")
            };
            assert!(progress.expanded >= wanted);
            midway.fetch_add(u64::from(progress.depth > 1 && graph.moves.len() < 4096), Relaxed);
            stop_at.store(u64::MAX, Relaxed);
            assert_eq!(search.layer_sizes([start]).unwrap(), sizes);
        }
    });
    assert!(midway.into_inner() > 300, "small graphs are cancelled midway too");
}

#[test]
fn small_side_that_ends_within_the_depth_limit_proves_there_is_no_path() {
    let sides: [&[u32]; 7] = [&[1, 2], &[0], &[0], &[4], &[3, 5], &[4, 6], &[5]];
    let graph = Graph::new(sides.map(|side| side.iter().map(|&next| (next, 1)).collect()).to_vec());
    let mut search = crate::Search::new(&graph).with_max_depth(1);
    assert_eq!(search.path_between(0, 3), Ok(None));
    assert_eq!(search.count_between(0, 3), Ok(0.into()));
}

#[test]
fn table_does_not_follow_a_move_out_of_a_smaller_space() {
    let line =
        |length: u32| Graph::new((0..length).map(|state| vec![((state + 1).min(9), 1)]).collect());
    let table = crate::Search::new(line(10)).distance_table([9]).unwrap();
    assert_eq!(table.path(&line(5), 0), Err(Error::OutOfRange { state: 5, state_count: 5 }));
}

#[test]
fn refusal_by_the_system_is_not_blamed_on_the_limit() {
    let mut budget = crate::budget::Budget::default();
    budget.limit_memory(100);
    let refused = budget.allocate(&mut Default::default(), 100, || None::<()>);
    assert!(matches!(refused, Err(Error::OutOfMemory { bytes: 100, .. })));
    let held = List::filled(&mut budget, 12, 0u64).unwrap();
    let more = List::filled(&mut budget, 1, 0u64).map(drop);
    assert!(matches!(more, Err(Error::MemoryLimit { needed: 104, .. })));
    drop(held);
    assert!(List::filled(&mut budget, 12, 0u64).is_ok());
}

#[test]
fn goal_test_never_sees_an_out_of_range_state() {
    // A wide layer, a thin one, and then the goal beside a state out of range.
    let mut moves = vec![vec![(300, 0)]; 302];
    moves[0] = (1..300).map(|leaf| (leaf, 0)).collect();
    moves[300] = vec![(302, 0), (301, 0)];
    let graph = Graph::new(moves);
    for mut search in forced(&graph) {
        let path = search.path([0], packed_goal_test(&|state| state >= 301));
        assert_eq!(path.unwrap().unwrap().states(), [0, 1, 300, 301]);
    }
}

#[test]
fn large_query_ends_before_the_system_has_nothing_left() {
    let mut packed = crate::Search::new(crate::from_fn(1 << 32, |n| [((), n + 4099)]));
    packed.budget.pretend_pages_left::<{ 1 << 20 }>();
    let touching_many_pages = packed.distance([0], packed_goal_test(&|n| n == 99_999 * 4099));
    assert!(matches!(touching_many_pages, Err(Error::OutOfMemory { .. })));
    assert_eq!(packed.distance([0], packed_goal_test(&|n| n == 99 * 4099)), Ok(Some(99)));
}
