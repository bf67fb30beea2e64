//! `idastar` and `perimeter` on spaces shaped to trouble them. Work is counted, not timed.

use search_core::sparse::{check_may_follow, from_fn, Reversible, Search};
use search_core::{Error, Fault};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[test]
fn idastar_copies_little_for_each_cheaper_goal() {
    static COPIES: AtomicU32 = AtomicU32::new(0);
    #[derive(PartialEq, Eq, Hash)]
    struct Counted(u32);
    impl Clone for Counted {
        fn clone(&self) -> Self {
            COPIES.fetch_add(1, Relaxed);
            Counted(self.0)
        }
    }
    let line = from_fn(|at: &Counted, emit| {
        emit(1, Counted(at.0 + 1));
        emit(70_000, Counted(u32::MAX));
    });
    let found = Search::new(line).idastar([Counted(0)], |cost| cost, |_| 0, |at| at.0 == u32::MAX);
    assert_eq!(found.unwrap().unwrap().0, 70_000);
    assert!(COPIES.load(Relaxed) < 500_000);
}

#[test]
fn idastar_takes_equal_children_of_a_wide_state_in_order() {
    let fan =
        from_fn(|&at: &u32, emit| (1..9999).take_while(|_| at == 0).for_each(|to| emit((), to)));
    let bound = |&at: &u32| u64::from(at % 7 != 3);
    let found = Search::new(fan).idastar([0], |()| 1, bound, |&at| at > 5000 && at % 7 == 3);
    assert_eq!(found.unwrap().unwrap().1.states(), [0, 5001]);
}

#[test]
fn idastar_follows_a_long_corridor_in_few_passes() {
    let ring = from_fn(|&n: &u32, emit| {
        [1, 199_999].iter().for_each(|step| emit((), (n + step) % 200_000))
    });
    let mut search = Search::new(ring);
    for share in [0, 1] {
        let bound = |&n: &u32| share * u64::from(n.abs_diff(100_000));
        let (cost, path) = search.idastar([0], |()| 1, bound, |&n| n == 100_000).unwrap().unwrap();
        assert_eq!((cost, path.distance()), (100_000, 100_000));
        assert!(search.progress().expanded < 3_000_000);
    }
    // The table of the path has grown by the time that this circle closes.
    let circle = from_fn(|&n: &u32, emit| emit((), (n + 1) % 5000));
    assert_eq!(Search::new(circle).idastar([0], |()| 0, |_| 0, |_| false), Ok(None));
}

#[test]
fn idastar_does_not_overshoot_from_a_corridor_into_a_tree() {
    let space = from_fn(|&(depth, turns): &(u32, u64), emit| {
        (0..if depth < 1000 { 1 } else { 2 })
            .for_each(|turn| emit((), (depth + 1, turns << 1 | turn)));
    });
    let mut search = Search::new(space);
    let found = search.idastar([(0, 0)], |()| 1, |_| 0, |&(_, turns)| turns == 0xFFF);
    assert_eq!(found.unwrap().unwrap().0, 1012);
    assert!(search.progress().expanded < 500_000);
}

#[test]
fn may_follow_prunes_and_a_false_promise_is_caught() {
    let switches = from_fn(|&on: &u8, emit| (0..8).rev().for_each(|bit| emit(bit, on ^ 1 << bit)));
    let ordered = Reversible(switches.with_may_follow(|previous, next| previous < next));
    assert_eq!(check_may_follow(&ordered, [0, 77], 9), Ok(()));
    let mut search = Search::new(&ordered);
    assert_eq!(
        search.idastar([0], |_| 1, |_| 0, |&on| on == 0b1011).unwrap().unwrap().1.moves(),
        [0, 1, 3]
    );
    assert!(search.progress().expanded < 200);
    let all = search.perimeter([0b1011]).unwrap().paths(0).unwrap();
    assert!(all.iter().map(|path| path.moves()).eq([[0, 1, 3]]));

    let gapped = Reversible(switches.with_may_follow(|previous, next| previous + 1 < next));
    let is_caught =
        |error| matches!(error, Some(Error::BadRules { fault: Fault::NoAllowedPath, .. }));
    assert!(
        check_may_follow(&gapped, [0], 1).is_ok()
            && is_caught(check_may_follow(&gapped, [0], 2).err())
    );
    assert!(is_caught(Search::new(gapped).perimeter([3]).unwrap().path(0).err()));
}

#[test]
fn corridor_takes_linear_work_and_a_dead_end_has_no_path() {
    let line =
        Reversible(from_fn(|&n: &i64, emit| [-1, 1].iter().for_each(|step| emit((), n + step))));
    let mut search = Search::new(line);
    let mut perimeter = search.perimeter([0]).unwrap();
    assert_eq!(perimeter.path(50_000).unwrap().unwrap().distance(), 50_000);
    assert!(perimeter.progress().expanded < 20 * 50_000);

    let apart = Reversible(from_fn(|&n: &i64, emit| {
        [-1, 1].iter().filter(|_| n % 2 == 0).for_each(|step| emit((), n + 2 * step))
    }));
    assert_eq!(Search::new(apart).perimeter([0]).unwrap().path(7), Ok(None));
}

#[test]
fn panic_in_the_rules_on_any_thread_ends_the_search() {
    let tree = from_fn(|&n: &u64, emit| {
        assert!(n != 1 << 15 | 1 << 14, "as intended");
        (0..2).for_each(|bit| emit((), 2 * n + bit));
    });
    let run = || Search::new(&tree).with_threads(2).idastar([1], |()| 1, |_| 0, |_| false);
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)).is_err());
}

#[test]
fn closures_take_predecessors_and_may_follow_in_either_order() {
    let climbs = from_fn(|&n: &i32, emit| [1, 10].into_iter().for_each(|by| emit(by, n + by)));
    let below = |&n: &i32, emit: &mut dyn FnMut(i32)| [n - 1, n - 10].into_iter().for_each(emit);
    let descends = |previous, next| previous >= next;
    let mut first = Search::new(climbs.with_predecessors(below).with_may_follow(descends));
    let mut second = Search::new(climbs.with_may_follow(descends).with_predecessors(below));
    assert_eq!(first.perimeter([21]).unwrap().path(0).unwrap().unwrap().moves(), [10, 10, 1]);
    assert_eq!(second.perimeter([21]).unwrap().path(0).unwrap().unwrap().moves(), [10, 10, 1]);
}
