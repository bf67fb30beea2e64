//! One type for all goal tests, one for all bounds, and so on. An engine is compiled anew for each type
//! of closure or list of starts that it is given, and that takes far longer than these tests run.

use super::graph::Move;
use crate::{Outcome, Path};
use std::ops::ControlFlow;

pub type Goal<'a, T> = &'a (dyn Fn(&T) -> bool + Sync);
pub type Bound<'a, T> = &'a (dyn Fn(&T) -> u64 + Sync);
pub type Ending<'a, T> = &'a (dyn Fn(&T) -> Option<Outcome> + Sync);
pub type PackedGoal<'a> = &'a (dyn Fn(u32) -> bool + Sync);
pub type PackedBound<'a> = &'a (dyn Fn(u32) -> u64 + Sync);
pub type PackedEnding<'a> = &'a (dyn Fn(u32) -> Option<Outcome> + Sync);

/// What `paths_between` calls.
pub type Answer<'a> = &'a mut dyn FnMut(usize, Option<&Path<Move>>);

pub const NO_PACKED_ENDING: PackedEnding = &|_| None;

pub fn on_answer(answer: Answer) -> Answer {
    answer
}

pub fn goal_test<T>(is_goal: Goal<T>) -> Goal<T> {
    is_goal
}

pub fn packed_goal_test(is_goal: PackedGoal) -> PackedGoal {
    is_goal
}

pub fn packed_ending(ending: PackedEnding) -> PackedEnding {
    ending
}

pub fn no_goal<T>() -> Goal<'static, T> {
    &|_| false
}

pub fn no_bound<T>() -> Bound<'static, T> {
    &|_| 0
}

/// For the packed `visit_by_cost`: adds each state and its cost to `visits`.
pub fn recorder(visits: &mut Vec<(u32, u64)>) -> impl FnMut(u32, u64) -> ControlFlow<()> + '_ {
    |state, cost| {
        visits.push((state, cost));
        ControlFlow::Continue(())
    }
}

pub fn cost_of((_, cost): Move) -> u32 {
    cost
}
