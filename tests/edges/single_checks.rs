//! Slips that only one of the checks can see, and sound rules that a careless check would refuse.

use crate::promises::assert_names;
use search_core::sparse::{from_fn, Search, Space};
use search_core::{Reversible, Turn};
use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::Mutex;

/// Longer than the first checks can follow.
const CORRIDOR: i32 = 1500;
const LEAVES: i32 = 1 << 14;

/// The nodes up to 0 are a corridor, and those from 1 on are a binary tree.
fn children(node: i32) -> std::ops::Range<i32> {
    match node {
        ..=0 => node + 1..node + 2,
        LEAVES.. => 0..0,
        _ => 2 * node..2 * node + 2,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Node(i32),
    /// So many moves from a prize.
    Detour(u8),
}

#[test]
fn bounds_that_spare_the_search_of_a_better_line_are_refused() {
    let game = from_fn(|&place: &Place, emit| match place {
        Place::Node(node) => {
            children(node).for_each(|child| emit(0, Place::Node(child)));
            if node > 0 {
                emit(0, Place::Detour(3));
            }
        }
        Place::Detour(0) => {}
        Place::Detour(left) => emit(i32::from(left == 1), Place::Detour(left - 1)),
    });
    let bounds = |place: &Place| if *place == Place::Detour(3) { -1..=-1 } else { -9..=9 };
    for start in [LEAVES / 2, -CORRIDOR] {
        let mut search = Search::new(game);
        let mut solver = search.score_solver(Turn::Continues, |_| None).with_bounds(bounds);
        assert_names("bound", solver.reaches(&Place::Node(start), 1));
    }
}

#[test]
fn bounds_that_end_the_best_line_early_are_refused() {
    let line = from_fn(|&left: &i32, emit| (1..=left.min(1)).for_each(|_| emit(1, left - 1)));
    let bounds = |&left: &i32| if left == 100 { 150..=150 } else { 0..=left + 50 * (left / 100) };
    let mut search = Search::new(line);
    let mut solver = search.score_solver(Turn::Continues, |_| None).with_bounds(bounds);
    assert_names("bound", solver.score(&CORRIDOR));
}

/// Each node has two images. In the tree, one of them has a move that the other lacks.
fn lopsided_tree() -> impl Space<State = (i32, bool), Move = i32> {
    from_fn(|&(node, is_mirrored): &(i32, bool), emit| {
        for child in children(node) {
            [false, true].into_iter().for_each(|image| emit(0, (child, image)));
        }
        if is_mirrored && (1..LEAVES).contains(&node) {
            emit(-1, (2 * LEAVES, false));
        }
    })
}

#[test]
fn symmetry_of_a_game_is_sampled_far_from_the_start() {
    let search = || Search::new(lopsided_tree()).with_symmetry(|&(node, _)| (node, false));
    let start = (-CORRIDOR, false);
    assert_names("symmetry", search().outcome_table([start], |_| None));
    assert_names("symmetry", search().score_solver(Turn::Continues, |_| None).score(&start));
}

#[test]
fn table_checks_a_representative_that_play_never_reaches() {
    let coins = from_fn(|&left: &i32, emit| (0..left).for_each(|next| emit((), next)));
    let mut search = Search::new(coins).with_symmetry(|left| -left.abs());
    assert_names("symmetry", search.outcome_table([5], |_| None));
}

#[test]
fn only_a_count_needs_as_many_moves_in_each_image() {
    let line = from_fn(|&n: &i32, emit| {
        let twice = (n == -1).then_some(-2);
        [n + 1, n - 1].into_iter().chain(twice).for_each(|to| emit((), to));
    });
    let (search, is_goal) =
        (|| Search::new(line).with_symmetry(|n| n.abs()), |n: &i32| n.abs() == 4);
    assert_eq!(search().distance([0], is_goal), Ok(Some(4)));
    assert_names("symmetry", search().count_paths([0], is_goal));
}

#[test]
fn idastar_checks_the_mirror_image_of_its_path() {
    let lane = from_fn(|&(x, y): &(i32, i32), emit| {
        let blocked = (-3, 60);
        let near = [(x + 1, y), (x - 1, y), (x, y + 1)];
        near.into_iter().filter(|&to| to != blocked).for_each(|to| emit((), to));
    });
    let left = |&(x, y): &(i32, i32)| u64::from(x.abs().abs_diff(3) + y.abs_diff(80));
    let mut search = Search::new(lane).with_symmetry(|&(x, y)| (x.abs(), y));
    assert_names("symmetry", search.idastar([(0, 0)], |()| 1, left, |at| left(at) == 0));
}

#[test]
fn check_of_symmetry_goes_no_further_than_the_search() {
    let line = from_fn(|&n: &i32, emit| {
        assert!(n > -20, "far past the goal");
        [n + 1, n - 1].into_iter().for_each(|to| emit((), to));
    });
    let search = || Search::new(line).with_symmetry(|&n| n);
    assert_eq!(search().distance([0], |&n| n == 5), Ok(Some(5)));
    assert!(search().with_max_cost(5).cheapest_path([0], |()| 1, |_| false).is_err());
}

#[test]
fn one_way_move_is_refused_though_no_shortest_path_takes_it() {
    for slip in [0, 7, 33] {
        let line = from_fn(|&n: &i32, emit| {
            let one_way = (n == slip).then_some(n - 3);
            [n + 1, n - 1].into_iter().chain(one_way).for_each(|to| emit((), to));
        });
        assert_names("Reversible", Search::new(Reversible(line)).path_between(0, 40));
    }
}

#[test]
fn check_of_predecessors_does_not_hide_rules_that_remember() {
    let seen = Mutex::new(HashSet::new());
    let line = from_fn(|&n: &i32, emit| {
        let unseen = [n - 1, n + 1].into_iter().filter(|&to| seen.lock().unwrap().insert(to));
        unseen.for_each(|to| emit((), to));
    });
    let mut search = Search::new(search_core::Backwards(Reversible(line)));
    assert_names("same moves", search.distance([0], |&n| n == 9000));
}

#[test]
fn every_64th_of_many_searches_asks_its_start_twice() {
    let calls = AtomicU32::new(0);
    let mut search = Search::new(from_fn(|_: &u32, emit| emit((), calls.fetch_add(1, Relaxed))));
    search = search.with_max_depth(0);
    let is_refused = |_: &u32| {
        let outcome = search.layer_sizes([u32::MAX]);
        matches!(outcome, Err(search_core::Error::BadRules { .. }))
    };
    assert!((1..=200).filter(is_refused).eq((1..=64).chain([128, 192])));
}

#[test]
fn may_follow_must_leave_a_cheapest_path_to_the_goal_itself() {
    let steps = from_fn(|&n: &i32, emit| [1, 10].iter().for_each(|&by| emit(by, n + by)));
    let rules = steps.with_may_follow(|previous, next| (previous, next) != (10, 10));
    let mut search = Search::new(rules).with_max_depth(12);
    assert_names("may_follow", search.idastar([0], |_| 1, |_| 0, |&n| n == 20));
}

#[test]
fn sound_may_follow_is_not_refused_with_free_moves_or_very_many() {
    for width in [3, 30, 3000] {
        // Switches that are never turned off, in ascending order. The last is free.
        let switches = from_fn(|on: &Vec<u32>, emit| {
            for switch in (0..width).rev().filter(|switch| !on.contains(switch)) {
                let mut next = [&on[..], &[switch]].concat();
                next.sort_unstable();
                emit(switch, next);
            }
        });
        let mut search = Search::new(switches.with_may_follow(|previous, next| previous < next));
        let (goal, cost_of) = (vec![1, width - 1], |switch| u32::from(switch + 1 < width));
        let bound = |on: &Vec<u32>| 9 * u64::from(on.iter().any(|switch| !goal.contains(switch)));
        let found = search.idastar([Vec::new()], cost_of, bound, |on| *on == goal);
        assert_eq!(found.map(|found| found.map(|it| it.0)), Ok(Some(1)));
    }
}

#[test]
fn sound_may_follow_is_not_refused_where_the_allowed_path_takes_the_last_of_very_many_moves() {
    // A move is the state that it leads to. The goal may be entered from 2, and not from 1.
    let fork = from_fn(|&at: &u8, emit| match at {
        0 => [1; 3000].into_iter().chain([2]).for_each(|to| emit(to, to)),
        1 | 2 => emit(3, 3),
        _ => {}
    });
    let mut search = Search::new(fork.with_may_follow(|previous, _| previous != 1));
    let found = search.idastar([0], |_| 1, |_| 0, |&at| at == 3);
    assert_eq!(found.map(|found| found.map(|it| it.0)), Ok(Some(2)));
}
