//! The edges of the contract: the largest space, the deepest, and broken rules.

use crate::hypercube::Hypercube;
use search_core::{
    check_predecessors, check_space, from_fn, Error, Fault, Predecessors, Search, Space,
};
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[test]
fn last_state_of_the_largest_space_is_ordinary() {
    let mut search = Search::new(Hypercube { bits: 32, flips: 29..32 });
    let (start, is_goal) = (u32::MAX >> 3, |state| state == u32::MAX);
    let path = search.path([start], is_goal).unwrap().unwrap();
    assert_eq!(path.moves(), [29, 30, 31]);
    assert_eq!(search.path_between(start, u32::MAX), Ok(Some(path)));
    assert_eq!(search.layer_sizes([u32::MAX]), Ok(vec![1, 3, 3, 1]));
    assert_eq!(search.cheapest_path([start], |bit| bit, is_goal).unwrap().unwrap().0, 90);
    assert_eq!(search.astar([start], |bit| bit, |_| 0, is_goal).unwrap().unwrap().0, 90);
    assert_eq!(search.costs([start], |bit| bit).unwrap()[u32::MAX], 90);
    assert_eq!(search.distances([start]).unwrap()[u32::MAX], 3);
    assert_eq!(search.regions([u32::MAX, start, 0]).unwrap().len(), 2);
    assert_eq!(search.distance_table([start]).unwrap().distance(u32::MAX), Ok(Some(3)));
    assert_eq!(search.dead_ends([u32::MAX], |_| false).unwrap().last(), Some(&u32::MAX));
}

#[test]
fn empty_and_oversized_spaces() {
    let space = |size| Search::new(from_fn(size, |_| None::<((), u32)>));
    assert_eq!(space(0).layer_sizes([]), Ok(vec![]));
    assert!(matches!(space(0).layer_sizes([0]), Err(Error::OutOfRange { state: 0, .. })));
    assert!(matches!(
        space((1 << 32) + 1).distance([0], |_| true),
        Err(Error::TooManyStates { .. })
    ));
}

#[test]
fn corridor_of_ten_million_states() {
    const LAST: u32 = 9_999_999;
    let corridor = from_fn(10_000_000, |state| (state < LAST).then_some(((), state + 1)));
    let mut search = Search::new(corridor);
    assert!(search
        .path([0], |state| state == LAST)
        .unwrap()
        .unwrap()
        .states()
        .iter()
        .copied()
        .eq(0..=LAST));
    assert_eq!(search.layer_sizes([0]).unwrap(), vec![1; 10_000_000]);
    // A bit a state, and little more.
    let mut search = search.with_memory_limit(1_500_000);
    assert_eq!(search.distance([0], |state| state == LAST), Ok(Some(LAST)));
    assert_eq!(search.distance([0], |state| state == 7), Ok(Some(7)));
}

#[test]
fn rules_with_no_block_method_see_only_reachable_states_of_a_wide_layer() {
    const COUNT: u32 = 3 << 16;
    let thirds = from_fn(COUNT.into(), |state| {
        assert_eq!(state % 3, 0, "it cannot be reached");
        (3..if state == 0 { COUNT } else { 0 }).step_by(3).map(|leaf| ((), leaf))
    });
    assert_eq!(Search::new(thirds).layer_sizes([0]), Ok(vec![1, (1 << 16) - 1]));
}

#[test]
fn counts_are_exact_until_they_say_otherwise() {
    let across = |side: u32| {
        let grid = from_fn((side * side).into(), move |cell| {
            let right = (cell % side + 1 < side).then_some(((), cell + 1));
            right.into_iter().chain((cell / side + 1 < side).then_some(((), cell + side)))
        });
        Search::new(grid).count_paths([0], |cell| cell == side * side - 1).unwrap()
    };
    // 98 choose 49.
    assert_eq!(across(50).exact(), Some(25_477_612_258_980_856_902_730_428_600));
    assert_eq!(across(70).to_string(), format!("at least {}", u128::MAX));
}

#[test]
fn search_survives_a_panic_in_the_rules() {
    let space = from_fn(1 << 20, |state| {
        (1..4).map(move |step| {
            assert!(state != 7 || step < 3, "a bug in the rules");
            ((), (state + 5000 * step) % (1 << 20))
        })
    });
    let mut search = Search::new(space);
    assert!(catch_unwind(AssertUnwindSafe(|| search.distance([7], |_| false))).is_err());
    assert_eq!(search.distance([1_038_583], |state| state == 5007), Ok(Some(1)));
}

/// A ring of 128 states with one of its rules wrong at state 70.
struct Broken(Fault, AtomicU32);

impl Space for Broken {
    type Move = ();

    fn state_count(&self) -> u64 {
        128
    }

    fn successors(&self, state: u32, mut emit: impl FnMut((), u32)) {
        match (self.0, state) {
            (Fault::SuccessorOutOfRange(next), 70) => emit((), next),
            (Fault::Unsteady, 70) => emit((), self.1.fetch_add(1, Relaxed)),
            _ => emit((), (state + 1) % 128),
        }
    }

    fn block_successors(&self, block: u32, mut states: u64, mut emit: impl FnMut(u32, u64)) {
        if self.0 == Fault::BlockMismatch && block == 1 {
            // Wrong only in company.
            states &= !(states << 1 & 1 << 6);
        }
        emit(block, states << 1);
        emit(1 - block, states >> 63);
    }
}

impl Predecessors for Broken {
    fn predecessors(&self, state: u32, mut emit: impl FnMut(u32)) {
        match (self.0, state) {
            (Fault::MissingPredecessor(_), 71) => {}
            (Fault::FalsePredecessor(previous), 70) => [previous, 69].into_iter().for_each(emit),
            _ => emit((state + 127) % 128),
        }
    }
}

#[test]
fn checks_name_each_fault_and_its_state() {
    let forward = [Fault::SuccessorOutOfRange(128), Fault::Unsteady, Fault::BlockMismatch];
    let backward =
        [Fault::MissingPredecessor(71), Fault::FalsePredecessor(3), Fault::FalsePredecessor(128)];
    for planted in forward.into_iter().chain(backward) {
        let space = Broken(planted, AtomicU32::new(0));
        let found = check_predecessors(&space, 0..128);
        assert!(
            matches!(found, Err(Error::BadRules { state: 70, fault, .. }) if fault == planted),
            "{found:?}"
        );
        assert_eq!(
            check_space(&space, 0..128),
            if forward.contains(&planted) { found } else { Ok(()) }
        );
    }
}

#[test]
fn table_gives_an_error_not_a_path_under_other_rules() {
    let shortcut = from_fn(128, |state| [((), if state == 3 { 70 } else { (state + 1) % 128 })])
        .with_predecessors(|state| {
            let before = (state != 4).then_some((state + 127) % 128);
            before.into_iter().chain((state == 70).then_some(3))
        });
    let ring = from_fn(128, |state| [((), (state + 1) % 128)]);
    let path = Search::new(shortcut).distance_table([70]).unwrap().path(&ring, 2);
    assert!(matches!(path, Err(Error::BadRules { state: 3, fault: Fault::BrokenPath, .. })));
}
