//! The checks of a perimeter: of the predecessors that its table is built from, and of `may_follow`.

use super::PerimeterSearch;
use crate::budget::Budget;
use crate::check::{Origin, Walk, FIRST_STARTS};
use crate::sparse::check::{both_ways, check_may_follow_from, check_reached, Funds, Question};
use crate::sparse::replay::PathIn;
use crate::sparse::Predecessors;
use crate::Error;
use std::hash::Hash;

impl<T: Clone + Eq + Hash + Send + Sync> PerimeterSearch<T> {
    fn is_goal(&self, state: &T) -> bool {
        self.table.distance(state) == Ok(0)
    }

    /// Checks the predecessors near the goals, and near the start.
    pub(super) fn check_round_ends<S: Predecessors<State = T>>(
        &self,
        space: &S,
        budget: &mut Budget,
        start: &[T; 1],
    ) -> Result<(), Error> {
        if self.is_goal(&start[0]) {
            return Ok(());
        }
        let nearest = self.table.exact_states();
        both_ways(space, |rules| {
            let goals = &nearest[..nearest.len().min(FIRST_STARTS)];
            rules.check_round(budget, goals, Walk::from(Origin::Goal, 40))?;
            rules.check_round(budget, start, Walk::from(Origin::Start, 80))
        })
    }

    /// Checks them in the exact layers, once the table has grown by so much `work`.
    pub(super) fn check_table<S: Predecessors<State = T>>(
        &self,
        space: &S,
        budget: &mut Budget,
        work: u64,
    ) -> Result<(), Error> {
        // The work of a lossy layer is an estimate, which threads may change.
        let states = self.table.exact_states();
        let work = work.min(states.len() as u64);
        both_ways(space, |rules| check_reached(rules, budget, states, work, Origin::Goal))
    }

    pub(super) fn check_may_follow<S: Predecessors<State = T>>(
        &self,
        space: &S,
        budget: &mut Budget,
        states: &[T],
        funds: Funds,
    ) -> Result<(), Error> {
        let is_goal = |state: &T| self.is_goal(state);
        check_may_follow_from(space, budget, &Question::by_steps(&is_goal), states, funds)
    }

    /// Checks `may_follow` along the path that was found, on what the last whole pass has earned.
    pub(super) fn check_answer<S: Predecessors<State = T>>(
        &self,
        space: &S,
        budget: &mut Budget,
        path: Option<&PathIn<S>>,
    ) -> Result<(), Error> {
        let Some(path) = path.filter(|_| self.has_pruned) else { return Ok(()) };
        self.check_may_follow(space, budget, path.states(), Funds::EarnedBy(self.last_whole_work))
    }
}
