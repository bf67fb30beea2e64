//! The sampled checks of sparse rules: their predecessors, their symmetry and `may_follow`.

mod may_follow;
mod symmetry;

pub(super) use may_follow::{check_may_follow_from, Funds};
pub(super) use symmetry::SymmetryCheck;

use super::symmetry::Classify;
use super::{Predecessors, Space};
use crate::budget::{Budget, Promise};
use crate::check::{scattered, Origin, TwoWay, Walk, FIRST_STARTS};
use crate::store::hash_of;
use crate::{Error, Outcome};
use std::iter::{Chain, Fuse};

/// What a query asks of the rules, besides their moves.
pub(super) struct Question<'a, S: Space> {
    pub measure: Measure<'a, S::Move>,
    pub stop: Stop<'a, S::State>,
    /// A state for which it gives `u64::MAX` is never expanded.
    pub lower_bound: &'a dyn Fn(&S::State) -> u64,
}

/// What a query makes of a move.
pub(super) enum Measure<'a, M> {
    /// It is one step.
    Steps,
    /// It is one step, and two between the same states count as two.
    CountedSteps,
    Cost(&'a dyn Fn(M) -> u64),
}

/// Where a query expands no further.
pub(super) enum Stop<'a, T> {
    Goal(&'a dyn Fn(&T) -> bool),
    /// In a game whose rules are shown representatives too.
    TableEnding(&'a dyn Fn(&T) -> Option<Outcome>),
    /// In a game whose rules are shown only real positions. An ending is given as its value.
    SolverEnding(&'a dyn Fn(&T) -> Option<i64>),
}

impl<'a, S: Space> Question<'a, S> {
    pub fn new(measure: Measure<'a, S::Move>, stop: Stop<'a, S::State>) -> Self {
        Question { measure, stop, lower_bound: &|_| 0 }
    }

    pub fn by_steps(is_goal: &'a dyn Fn(&S::State) -> bool) -> Self {
        Question::new(Measure::Steps, Stop::Goal(is_goal))
    }

    pub fn by_cost(
        cost_of: &'a dyn Fn(S::Move) -> u64,
        lower_bound: &'a dyn Fn(&S::State) -> u64,
        is_goal: &'a dyn Fn(&S::State) -> bool,
    ) -> Self {
        Question { measure: Measure::Cost(cost_of), stop: Stop::Goal(is_goal), lower_bound }
    }

    fn cost_of(&self, step: S::Move) -> u64 {
        match self.measure {
            Measure::Cost(cost_of) => cost_of(step),
            _ => 1,
        }
    }

    /// The most that a path may cost before a limit ends the query.
    fn highest_cost(&self, budget: &Budget) -> u64 {
        match self.measure {
            Measure::Cost(_) => budget.highest_cost(),
            _ => budget.max_depth().map_or(u64::MAX, u64::from),
        }
    }

    /// A hash of why `state` is not expanded, if it is a goal or has an ending.
    fn stop_at(&self, state: &S::State) -> Option<u64> {
        match self.stop {
            Stop::Goal(is_goal) => is_goal(state).then_some(0),
            Stop::TableEnding(ending) => ending(state).as_ref().map(hash_of),
            Stop::SolverEnding(ending) => ending(state).as_ref().map(hash_of),
        }
    }
}

/// The starts that were checked, and then the rest.
type AllStarts<I> =
    Chain<std::vec::IntoIter<<I as IntoIterator>::Item>, Fuse<<I as IntoIterator>::IntoIter>>;

/// Checks the symmetry, and the predecessors inside a `Backwards`, near the first few `starts`. It
/// gives them all back.
#[inline]
pub(super) fn check_round_starts<
    S: Space,
    Y: Classify<S::State>,
    I: IntoIterator<Item = S::State>,
>(
    (space, symmetry): (&S, &Y),
    budget: &mut Budget,
    starts: I,
    question: &Question<S>,
) -> Result<AllStarts<I>, Error> {
    let (mut starts, mut first) = (starts.into_iter().fuse(), Vec::new());
    if S::IS_BACKWARDS || Y::HAS_CLASSES {
        first.extend(starts.by_ref().take(FIRST_STARTS));
    }
    if S::IS_BACKWARDS {
        turned_back(space, |rules| {
            rules.check_round(budget, &first, Walk::from(Origin::Goal, 90))
        })?;
    }
    if Y::HAS_CLASSES {
        SymmetryCheck { space, symmetry, question }.check_round(budget, &first)?;
    }
    Ok(first.into_iter().chain(starts))
}

/// Runs `check` on the rules, read both ways.
pub(super) fn both_ways<S: Predecessors>(
    space: &S,
    check: impl FnOnce(&TwoWay<S::State>) -> Result<(), Error>,
) -> Result<(), Error> {
    check(&TwoWay {
        successors: &|state, emit| space.successors(state, |_, next| emit(next)),
        predecessors: &|state, emit| space.predecessors(state, emit),
        may_ask: &|_| true,
        number: None,
    })
}

/// The same for the rules inside a [`Backwards`](crate::Backwards).
fn turned_back<S: Space>(
    space: &S,
    check: impl FnOnce(&TwoWay<S::State>) -> Result<(), Error>,
) -> Result<(), Error> {
    check(&TwoWay {
        successors: &|state, emit| space.forward_successors(state, emit),
        predecessors: &|state, emit| space.successors(state, |_, previous| emit(previous)),
        may_ask: &|_| true,
        number: None,
    })
}

/// Checks the predecessors inside a [`Backwards`](crate::Backwards), at some of the real `states` that
/// a search has reached.
#[inline]
pub(super) fn check_backwards<S: Space>(
    space: &S,
    budget: &mut Budget,
    states: &[S::State],
) -> Result<(), Error> {
    if !S::IS_BACKWARDS {
        return Ok(());
    }
    turned_back(space, |rules| {
        check_reached(rules, budget, states, states.len() as u64, Origin::Goal)
    })
}

/// Checks the predecessors at some of `states`, on the calls that so much `work` earns.
pub(super) fn check_reached<T: Clone + Eq + std::hash::Hash>(
    rules: &TwoWay<T>,
    budget: &mut Budget,
    states: &[T],
    work: u64,
    origin: Origin,
) -> Result<(), Error> {
    budget.check_sample(Promise::Predecessors, work, |calls| {
        let numbered = |number: u64| (states[number as usize].clone(), number as u32);
        rules.check_each(calls, scattered(states.len() as u64).map(numbered), origin)
    })
}
