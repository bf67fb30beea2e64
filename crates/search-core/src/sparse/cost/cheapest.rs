//! The best-first search, run as far as a goal or over all states, with its checks.

use super::best_first::{BestFirst, Visit};
use super::Cheapest;
use crate::budget::Budget;
use crate::check::check_bound_along;
use crate::cost::clamped;
use crate::sparse::replay::follow;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{Oldest, Order};
use crate::{Cost, Error};
#[cfg(not(bundled))]
use {
    crate::budget::Promise,
    crate::sparse::check::{check_backwards, check_round_starts, Question, SymmetryCheck},
};

#[inline(always)]
pub(super) fn cheapest_first<S: Space, Y: Classify<S::State>, C: Cost>(
    rules: (&S, &Y),
    budget: &mut Budget,
    starts: impl IntoIterator<Item = S::State>,
    order: impl Order,
    cost_of: impl Fn(S::Move) -> C,
    lower_bound: impl Fn(&S::State) -> u64,
    is_goal: impl Fn(&S::State) -> bool,
) -> Cheapest<S> {
    let wide_cost = |step| clamped(cost_of(step));
    #[cfg(not(bundled))]
    let question = &Question::by_cost(&wide_cost, &lower_bound, &is_goal);
    #[cfg(not(bundled))]
    let starts = check_round_starts(rules, budget, starts, question)?;
    let mut search = BestFirst::<_, _>::new(budget, u64::MAX)?;
    search.add_starts::<Y, C>(rules.1, budget, starts, &lower_bound)?;
    let goal = search.run(
        rules,
        budget,
        order,
        (&cost_of, &lower_bound),
        |_, state, _, _| Ok(if is_goal(state) { Visit::Stop } else { Visit::Expand }),
        |_, _, _| Ok(()),
    )?;
    #[cfg(not(bundled))]
    check_reached(rules, budget, question, &search, goal)?;
    let Some(goal) = goal else { return Ok(None) };

    let (backwards, classes) = (search.open.ancestry(budget, goal)?, search.seen.states());
    let mut path = budget.path(backwards.len() as u32 - 1)?;
    path.begin_at(search.real::<Y>(backwards[backwards.len() - 1]).clone());
    follow(rules, &mut path, classes, &backwards, wide_cost)?;
    check_bound_along(&path, &cost_of, &lower_bound, |place| place as u32)?;
    Ok(Some((search.open.cost(goal), path)))
}

/// Shows `visit` the states that cost up to `highest`, each with its number and its cost.
#[inline(always)]
pub(super) fn visit_cheapest_first<S: Space, Y: Classify<S::State>, C: Cost>(
    rules: (&S, &Y),
    budget: &mut Budget,
    starts: impl IntoIterator<Item = S::State>,
    highest: u64,
    cost_of: impl Fn(S::Move) -> C,
    visit: impl FnMut(&mut Budget, &S::State, u32, u64) -> Result<Visit, Error>,
) -> Result<BestFirst<S::State, Y::Real>, Error> {
    #[cfg(not(bundled))]
    let wide_cost = |step| clamped(cost_of(step));
    #[cfg(not(bundled))]
    let question = &Question::by_cost(&wide_cost, &|_| 0, &|_| false);
    #[cfg(not(bundled))]
    let starts = check_round_starts(rules, budget, starts, question)?;
    let mut search = BestFirst::new(budget, highest)?;
    search.add_starts::<Y, C>(rules.1, budget, starts, |_| 0)?;
    let _stopped_at =
        search.run(rules, budget, Oldest, (&cost_of, |_: &_| 0), visit, |_, _, _| Ok(()))?;
    #[cfg(not(bundled))]
    check_reached(rules, budget, question, &search, _stopped_at)?;
    Ok(search)
}

/// Checks the predecessors or the symmetry that the search has rested on: the latter along the path to
/// the state at which it stopped, or else to the last that it met.
#[cfg(not(bundled))]
fn check_reached<S: Space, Y: Classify<S::State>>(
    (space, symmetry): (&S, &Y),
    budget: &mut Budget,
    question: &Question<S>,
    search: &BestFirst<S::State, Y::Real>,
    stopped_at: Option<u32>,
) -> Result<(), Error> {
    let classes = search.seen.states();
    if !Y::HAS_CLASSES {
        return check_backwards(space, budget, classes);
    }
    let Some(last) = stopped_at.or((classes.len() as u32).checked_sub(1)) else { return Ok(()) };
    let backwards = search.open.ancestry(budget, last)?;
    let start = search.real::<Y>(backwards[backwards.len() - 1]);
    budget.check_last(Promise::Symmetry, classes.len() as u64, |calls| {
        SymmetryCheck { space, symmetry, question }.check_images(calls, start, classes, &backwards)
    })
}
