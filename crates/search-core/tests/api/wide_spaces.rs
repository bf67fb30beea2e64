//! Packed spaces with very wide layers: the largest of all, exact memory, and cancellation.

use crate::hypercube::Hypercube;
use search_core::{Error, Search};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::Arc;

/// Its type is the same for any `goal`, so the tests share their compiled code.
fn is(goal: u32) -> impl Fn(u32) -> bool + Copy {
    move |state| state == goal
}

#[test]
fn wide_layers_reach_the_last_state_too() {
    // The middle layers have over 2^21 states, which is wide even here.
    let mut search = Search::new(Hypercube { bits: 32, flips: 0..24 }).with_threads(2);
    let (start, goal) = (u32::MAX << 12, u32::MAX);
    assert_eq!(search.path([start], is(goal)).unwrap().unwrap().moves(), Vec::from_iter(0..12));
}

#[test]
fn wide_search_takes_three_bits_a_state_and_a_path_four_more() {
    let search = |bits_a_state: f64| {
        let limit = (bits_a_state * f64::from(1 << 19)) as u64;
        Search::new(Hypercube { bits: 22, flips: 0..22 }).with_threads(2).with_memory_limit(limit)
    };
    let is_goal = is((1 << 22) - 1);
    assert_eq!(search(3.2).distance([0], is_goal), Ok(Some(22)));
    assert!(matches!(search(2.9).distance([0], is_goal), Err(Error::MemoryLimit { .. })));
    assert_eq!(search(8.4).path([0], is_goal).unwrap().unwrap().moves(), Vec::from_iter(0..22));
    assert!(matches!(search(5.0).path([0], is_goal), Err(Error::MemoryLimit { .. })));
    assert_eq!(search(4.4).dead_ends([0], is_goal), Ok(vec![]));
}

#[test]
fn cancellation_acts_inside_a_layer() {
    // Layers 0 to 10 of this space hold 1,744,436 states, and layer 11 holds 705,432 more.
    for threads in [1, 2] {
        let reports = Arc::new(AtomicU64::new(0));
        let counted = Arc::clone(&reports);
        let cube = Hypercube { bits: 22, flips: 0..22 };
        let mut search = Search::new(cube).with_threads(threads).with_progress(move |progress| {
            if progress.depth == 11 && counted.fetch_add(1, Relaxed) == 0 {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        let mut layers = search.layers([0]).unwrap();
        let error =
            std::iter::repeat_with(|| layers.advance()).take(23).find_map(Result::err).unwrap();
        let Error::Cancelled { progress, .. } = error else { panic!("{error}") };
        assert_eq!((progress.depth, reports.load(Relaxed)), (11, 1));
        // With threads, how much a helper does before the report is up to the scheduler.
        assert!(progress.expanded >= 1_744_436 && (threads > 1 || progress.expanded < 1_800_000));
        assert_eq!((layers.advance(), layers.size(), layers.states().count()), (Err(error), 0, 0));
    }
}
