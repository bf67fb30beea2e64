//! Slips that people make in their rules. Each is an error that names the promise.

use search_core::{from_fn, sparse, Backwards, Error, LoadError, Outcome, OutcomeTable};
use search_core::{Predecessors, Reversible, Search, Space, Table};
use std::fmt::Debug;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[track_caller]
pub fn assert_names<T: Debug>(promise: &str, outcome: Result<T, Error>) {
    let error = outcome.unwrap_err();
    assert!(matches!(error, Error::BadRules { .. }), "{error}");
    assert!(error.to_string().contains(promise), "{error}");
}

/// A lift goes up one floor, or falls to the ground, which cannot be undone.
fn lift(floor: u32) -> [(char, u32); 2] {
    [('u', (floor + 1).min(29)), ('g', 0)]
}

#[test]
fn one_way_moves_are_not_reversible() {
    let packed = Reversible(from_fn(30, lift));
    let plain = Reversible(sparse::from_fn(|&floor: &u32, emit| packed.successors(floor, emit)));
    let (packed, plain) = (|| Search::new(&packed), || sparse::Search::new(&plain));
    assert_names("Reversible", packed().path_between(3, 9));
    assert_names("Reversible", packed().count_between(3, 9));
    assert_names("Reversible", packed().paths_between(&[(3, 9)], |_, _| ()));
    assert_names("Reversible", packed().distance_table([9]));
    assert_names("Reversible", packed().dead_ends([3], |floor| floor == 9));
    assert_names("Reversible", packed().with_bottom_up().layer_sizes([3]));
    assert_names("Reversible", plain().path_between(3, 9));
    assert_names("Reversible", plain().perimeter([9]).unwrap().path(3));
}

#[test]
fn backwards_search_checks_the_predecessors() {
    let packed = Backwards(Reversible(from_fn(30, lift)));
    assert_names("predecessors", Search::new(&packed).distances([9]));
    assert_names("predecessors", Search::new(&packed).costs([9], |()| 1));
    assert_names("predecessors", Search::new(&packed).regions([9]));
    let plain = sparse::from_fn(|&floor: &u32, emit| packed.0.successors(floor, emit));
    let search = || sparse::Search::new(Backwards(Reversible(&plain)));
    assert_names("predecessors", search().distances([9]));
    assert_names("predecessors", search().costs([9], |()| 1));
    assert_names("predecessors", search().count_all_paths([9], |_| false));
}

#[test]
fn symmetry_must_keep_the_goals_and_the_moves() {
    let grid = |wall: (i32, i32)| {
        sparse::from_fn(move |&(x, y): &(i32, i32), emit| {
            let near = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
            near.into_iter().filter(|&to| to != wall).for_each(|to| emit((), to));
        })
    };
    let search = |wall| sparse::Search::new(grid(wall)).with_symmetry(|&(x, y)| (x.abs(), y));
    assert_eq!(search((0, 1)).distance([(0, 0)], |&at| at == (0, 3)), Ok(Some(5)));
    assert_names("symmetry", search((0, 1)).distance([(0, 0)], |&at| at == (-2, 1)));
    assert_names("symmetry", search((1, 1)).distance([(0, 0)], |&at| at == (0, 5)));
    assert_names("symmetry", search((1, 1)).count_paths([(0, 0)], |&at| at == (0, 5)));
    assert_names("symmetry", search((1, 1)).cheapest_path([(0, 0)], |()| 2, |&at| at == (0, 5)));
}

#[test]
fn representative_must_be_the_same_for_every_image() {
    let nim = sparse::from_fn(|heaps: &[u8; 3], emit| {
        for (heap, left) in (0..3).flat_map(|heap| (0..heaps[heap]).map(move |left| (heap, left))) {
            let mut next = *heaps;
            next[heap] = left;
            emit((), next);
        }
    });
    // One pass of a bubble sort.
    let nearly_sorted = |&[a, b, c]: &[u8; 3]| [a.min(b), a.max(b).min(c), a.max(b).max(c)];
    let mut search = sparse::Search::new(nim).with_symmetry(nearly_sorted);
    assert_names("symmetry", search.outcome_table([[4, 4, 4]], |_| None));
}

#[test]
fn bound_must_not_pass_the_cost_that_is_left() {
    // A king needs fewer moves than the sum of both distances.
    let king = |at: u32| [1, 8, 9].into_iter().map(move |by| ((), at + by)).filter(|it| it.1 < 64);
    let blocks = |at: u32| u64::from(14 - at / 8 - at % 8);
    assert_names("bound", Search::new(from_fn(64, king)).astar([0], |()| 1, blocks, |at| at == 63));
    let mut search = sparse::Search::new(sparse::from_fn(|&at: &u32, emit| {
        king(at).for_each(|it| emit((), it.1))
    }));
    let (bound, is_goal) = (|&at: &u32| blocks(at), |&at: &u32| at == 63);
    assert_names("bound", search.astar([0], |()| 1, bound, is_goal));
    assert_names("bound", search.idastar([0], |()| 1, bound, is_goal));
    assert_names("bound", search.solutions([0], |()| 1, bound, is_goal));
}

#[test]
fn may_follow_must_leave_a_cheapest_path() {
    let steps =
        sparse::from_fn(|&n: &i32, emit| [1, -1, 7, -7].iter().for_each(|&by| emit(by, n + by)));
    let rules = Reversible(steps.with_may_follow(|previous, next| previous != next));
    let search = || sparse::Search::new(&rules).with_max_depth(20);
    assert_names("may_follow", search().idastar([0], |_| 1, |_| 0, |&n| n == 21));
    assert_names("may_follow", search().perimeter([21]).unwrap().path(0));
}

#[test]
fn rules_must_not_remember() {
    let calls = AtomicU32::new(0);
    let packed = from_fn(99, |_| [((), calls.fetch_add(1, Relaxed) % 99)]);
    let plain = sparse::from_fn(|&n: &u32, emit| packed.successors(n, emit));
    let (packed, plain) = (|| Search::new(&packed), || sparse::Search::new(&plain));
    assert_names("same moves", packed().distance([0], |_| false));
    assert_names("same moves", packed().costs([0], |()| 1));
    assert_names("same moves", packed().astar([0], |()| 1, |_| 0, |_| false));
    assert_names("same moves", packed().cost_table([0], |()| 1, 1, |_| 0));
    assert_names("same moves", plain().regions([0]));
    assert_names("same moves", plain().costs([0], |()| 1));
    assert_names("same moves", plain().idastar([0], |()| 1, |_| 0, |_| false));
    assert_names("same moves", plain().count_all_paths([0], |_| false));
    assert_names("same moves", plain().outcome_table([0], |_| None));
}

#[test]
fn block_method_must_agree_with_successors() {
    /// A move flips a bit, and the block method forgets the highest.
    struct Forgetful;

    impl Space for Forgetful {
        type Move = ();

        fn state_count(&self) -> u64 {
            1 << 18
        }

        fn successors(&self, state: u32, mut emit: impl FnMut((), u32)) {
            (0..18).for_each(|bit| emit((), state ^ 1 << bit));
        }

        fn block_successors(&self, block: u32, states: u64, mut emit: impl FnMut(u32, u64)) {
            for state in (0..64).filter(|bit| states >> bit & 1 == 1).map(|bit| block << 6 | bit) {
                (0..17).map(|bit| state ^ 1 << bit).for_each(|to| emit(to / 64, 1 << (to % 64)));
            }
        }
    }

    assert_names("block_successors", Search::new(Forgetful).layer_sizes([0]));
}

/// A game in which a player takes one of `takes` coins, though the predecessors know only `known`.
fn coins(count: u32, takes: &'static [u32], known: &'static [u32]) -> impl Predecessors {
    from_fn(count.into(), move |n| {
        takes.iter().filter_map(move |&take| Some(((), n.checked_sub(take)?)))
    })
    .with_predecessors(move |n| {
        known.iter().map(move |take| n + take).filter(move |&it| it < count)
    })
}

#[test]
fn game_with_a_forgotten_predecessor_is_refused_however_little_is_decided() {
    for count in [50, 300_000] {
        for known in [&[1, 3][..], &[3, 4], &[4], &[]] {
            let mut search = Search::new(coins(count, &[1, 3, 4], known));
            assert_names("predecessors", search.outcome_table(|_| None));
        }
    }
}

#[test]
fn every_move_of_a_game_is_in_range() {
    let stray = from_fn(200_000, |n| [((), if n == 77_777 { 200_000 } else { n / 2 })])
        .with_predecessors(|n| [2 * n, 2 * n + 1].into_iter().filter(|&it| it < 200_000));
    let table = Search::new(stray).outcome_table(|n| (n == 0).then_some(Outcome::Loss(0)));
    assert!(matches!(table, Err(Error::OutOfRange { state: 200_000, .. })));
}

#[test]
fn table_that_was_saved_under_other_rules_is_stale() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("coins");
    for count in [50, 300_000] {
        let (old, new) = (coins(count, &[1, 3], &[1, 3]), coins(count, &[1, 3, 4], &[1, 3, 4]));
        Search::new(&old).distance_table([0]).unwrap().save(&file, "coins").unwrap();
        assert!(Table::load(&file, "coins", &old).is_ok());
        assert!(matches!(Table::load(&file, "coins", &new), Err(LoadError::Stale(_))));
        Search::new(&old).outcome_table(|_| None).unwrap().save(&file, "coins").unwrap();
        assert!(OutcomeTable::load(&file, "coins", &old).is_ok());
        assert!(matches!(OutcomeTable::load(&file, "coins", &new), Err(LoadError::Stale(_))));
    }
}

#[test]
fn slips_far_from_the_start_are_sampled() {
    // From column 50 on, nothing moves left.
    let grid = from_fn(200 * 200, |at| {
        let left = (1..50).contains(&(at % 200)).then(|| at - 1);
        let near = [left, (at % 200 < 199).then_some(at + 1), at.checked_sub(200), Some(at + 200)];
        near.into_iter().flatten().filter(|&to| to < 200 * 200).map(|to| ((), to))
    });
    let packed = || Search::new(Backwards(Reversible(&grid)));
    assert_names("predecessors", packed().costs([0], |()| 1));
    assert_names("predecessors", packed().cost_table([0], |()| 1, 1, |_| 0));
    assert_names("predecessors", packed().astar([0], |()| 1, |_| 0, |_| false));
    let plain = sparse::from_fn(|&at: &u32, emit| grid.successors(at, emit));
    assert_names(
        "predecessors",
        sparse::Search::new(Backwards(Reversible(plain))).costs([0], |()| 1),
    );

    // Far up on the left, a step may be double.
    let lane = sparse::from_fn(|&(x, y): &(i32, i32), emit| {
        let double = (x < 0 && y > 50).then_some((x, y + 2));
        let near = [(x + 1, y), (x - 1, y), (x, y + 1)].into_iter().chain(double);
        near.filter(|to| to.0.abs() < 16).for_each(|to| emit((), to));
    });
    let search = || sparse::Search::new(&lane).with_symmetry(|&(x, y)| (x.abs(), y));
    assert_names("symmetry", search().distance([(0, 0)], |&(x, y)| (x.abs(), y) == (3, 200)));
    assert_names(
        "symmetry",
        search().cheapest_path([(0, 0)], |()| 1, |&(x, y)| (x.abs(), y) == (3, 200)),
    );
}

#[test]
fn symmetry_does_not_hide_rules_that_remember() {
    let seen = std::sync::Mutex::new(std::collections::HashSet::new());
    let line = sparse::from_fn(|&n: &i32, emit| {
        [n - 1, n + 1]
            .into_iter()
            .filter(|&to| seen.lock().unwrap().insert(to))
            .for_each(|to| emit((), to));
    });
    let mut search = sparse::Search::new(line).with_symmetry(|n: &i32| n.abs());
    assert_names("same moves", search.distance([0], |n| n.abs() == 9000));
}

#[test]
fn checks_do_not_refuse_rules_that_keep_their_promises() {
    // The only allowed path to (2, 1) passes a state that the bound drops.
    let streets = sparse::from_fn(|&(x, y): &(u32, u32), emit| {
        emit('E', (x + 1, y));
        emit('N', (x, y + 1));
    });
    let mut search =
        sparse::Search::new(streets.with_may_follow(|previous, next| previous <= next));
    let bound = |&at: &(u32, u32)| if at == (2, 0) { u64::MAX } else { 0 };
    assert_eq!(search.idastar([(0, 0)], |_| 1, bound, |&at| at == (1, 5)).unwrap().unwrap().0, 6);

    // These overflow a few moves past the goal.
    let squares =
        sparse::from_fn(|&n: &u64, emit| [n + 3, n * n].into_iter().for_each(|to| emit((), to)))
            .with_predecessors(|&n, emit| {
                let root = Some(n.isqrt()).filter(|root| root * root == n);
                n.checked_sub(3).into_iter().chain(root).for_each(emit);
            });
    assert_eq!(sparse::Search::new(squares).path_between(1, 49).unwrap().unwrap().distance(), 3);
}
