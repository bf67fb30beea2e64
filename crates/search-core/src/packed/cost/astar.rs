//! A*. A bound that is not consistent can improve a state after it has been expanded, so a bit does
//! not do for a state here: each that is met gets a number, and a record in the open list.

use super::numbers::Numbers;
use super::Cheapest;
use crate::budget::Budget;
use crate::check::check_bound_along;
use crate::cost::{estimate, Totals};
use crate::packed::retrace::retraced_by_cost;
use crate::packed::rules::check_steady_at;
use crate::store::{Nearest, OpenList};
use crate::{Cost, Error, Path, Space};

struct Frontier<B> {
    state_count: u64,
    numbers: Numbers,
    open: OpenList,
    lower_bound: B,
}

pub(super) fn search_by_bound<S: Space, C: Cost>(
    space: &S,
    budget: &mut Budget,
    starts: impl IntoIterator<Item = u32>,
    cost_of: impl Fn(S::Move) -> C,
    lower_bound: impl Fn(u32) -> u64,
    is_goal: impl Fn(u32) -> bool,
) -> Cheapest<S::Move> {
    let state_count = space.state_count();
    let numbers = Numbers::new(budget, state_count)?;
    let mut frontier = Frontier { state_count, numbers, open: OpenList::new(budget)?, lower_bound };
    for start in starts {
        let own_number = frontier.open.records.len() as u32;
        frontier.offer::<C>(budget, start, (0, own_number));
    }
    frontier.open.check()?;
    let mut totals = Totals::default();
    let goal = loop {
        let Some(number) = frontier.open.take::<Nearest>(budget)? else { break None };
        let (state, cost) = (frontier.numbers.state(number), frontier.open.cost(number));
        budget.reach_cost(frontier.open.floor())?;
        totals.check_total(budget, cost)?;
        if is_goal(state) {
            break Some(number);
        } else if budget.progress().expanded == 0 {
            check_steady_at(space, budget, state)?;
        }
        budget.tick(1)?;
        space.successors(
            state,
            #[inline(always)]
            |step, next| {
                let total = totals.add(cost, cost_of(step));
                if !frontier.has_as_cheap(next, total) {
                    frontier.offer::<C>(budget, next, (total, number));
                }
            },
        );
        frontier.open.check()?;
        totals.check_signs::<C>(budget)?;
        frontier.open.limit_repeats(budget)?;
    };
    #[cfg(not(bundled))]
    {
        let (count, numbers) = (frontier.open.records.len(), &frontier.numbers);
        let state_at = |number: usize| Some(numbers.state(number as u32));
        crate::packed::check::check_backwards(space, budget, count as u64, count, state_at)?;
    }
    let Some(goal) = goal else { return Ok(None) };
    Ok(Some((frontier.open.cost(goal), frontier.path_to(space, budget, goal, cost_of)?)))
}

impl<B: Fn(u32) -> u64> Frontier<B> {
    /// A quick test, which may miss such a way.
    #[inline(always)]
    fn has_as_cheap(&self, state: u32, cost: u64) -> bool {
        self.numbers.in_array(state).is_some_and(|number| self.open.cost(number) <= cost)
    }

    /// Makes a state wait, unless it has been reached as cheaply or leads to no goal. A failure is left
    /// with the open list. As a call, it leaves so little code that the rules' own loops can be unrolled.
    #[inline(never)]
    fn offer<C: Cost>(&mut self, budget: &mut Budget, state: u32, way: (u64, u32)) {
        if let Err(error) = self.try_offer::<C>(budget, state, way) {
            self.open.fail(error);
        }
    }

    #[inline(always)]
    fn try_offer<C: Cost>(
        &mut self,
        budget: &mut Budget,
        state: u32,
        (cost, parent): (u64, u32),
    ) -> Result<(), Error> {
        self.open.check()?;
        Error::check_range(state, self.state_count)?;
        let found = self.numbers.find(state);
        if found.as_ref().is_ok_and(|&number| self.open.cost(number) <= cost) {
            return Ok(());
        }
        let Some(total) = estimate::<C>(cost, (self.lower_bound)(state)) else { return Ok(()) };
        match found {
            Ok(number) => self.open.reopen(budget, number, (cost, parent), total),
            Err(missing) => {
                // The number comes last, as more moves are looked up after a failure.
                self.open.open(budget, (cost, parent), total)?;
                self.numbers.add(budget, missing, state)?;
            }
        }
        Ok(())
    }

    /// The path to a goal, along which the bound is checked.
    fn path_to<S: Space, C: Cost>(
        &self,
        space: &S,
        budget: &mut Budget,
        goal: u32,
        cost_of: impl Fn(S::Move) -> C,
    ) -> Result<Path<S::Move>, Error> {
        let backwards = self.open.ancestry(budget, goal)?;
        let mut parents = backwards[1..].iter().map(|&number| self.numbers.state(number));
        let path = retraced_by_cost(space, budget, self.numbers.state(goal), &cost_of, |_| {
            parents.next()
        })?;
        let bound = |&state: &u32| (self.lower_bound)(state);
        check_bound_along(&path, cost_of, bound, |place| path.states()[place])?;
        Ok(path)
    }
}
