//! How many calls of the rules the checks of a promise may make.
//!
//! A `Search` begins with a fixed number for each promise, and its queries earn more at a falling
//! rate. They earn by the states that they reach, so neither threads nor luck change what is checked.

use super::Budget;
use crate::Error;
use std::collections::BTreeSet;

pub(crate) const FIRST_CALLS: u64 = 1000;
/// A walk of fewer calls sees too little, so they are saved up.
const SHORTEST_WALK: u64 = 32;
/// Nor are fewer worth the time that it takes to pick a sample.
const SMALLEST_SAMPLE: u64 = 8;
const SAMPLE_BYTES: u64 = 32;

/// What a caller promises, and a check can only sample.
#[derive(Clone, Copy)]
pub(crate) enum Promise {
    Predecessors,
    Symmetry,
    MayFollow,
    Blocks,
    ScoreBounds,
}

/// The calls that one check has left.
pub(crate) struct Calls(u64);

impl Calls {
    /// For a check that stands alone, of so many states.
    pub fn for_table(states: u64) -> Calls {
        Calls(FIRST_CALLS + earned_by(states))
    }

    pub fn left(&self) -> u64 {
        self.0
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }

    /// Counts one call. A state with very many `moves` counts as several.
    pub fn spend(&mut self, moves: usize) {
        self.0 = self.0.saturating_sub(1 + moves as u64 / 32);
    }
}

/// One call for 64 states, and past a million states ever fewer.
fn earned_by(states: u64) -> u64 {
    (states / 64).min(16 * states.isqrt())
}

#[derive(Default)]
pub(super) struct Allowance {
    /// The states that the queries have reached.
    states: u64,
    earned: u64,
    spent: u64,
    /// The hashes of the states that walks have checked.
    visited: BTreeSet<u64>,
}

impl Allowance {
    fn left(&self) -> u64 {
        (FIRST_CALLS + self.earned).saturating_sub(self.spent)
    }

    fn lend(
        &mut self,
        most: u64,
        check: impl FnOnce(&mut Calls, &mut BTreeSet<u64>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut calls = Calls(most);
        let outcome = check(&mut calls, &mut self.visited);
        self.spent += most - calls.0;
        // Rules that have failed once are checked as closely in the next query.
        if outcome.is_err() {
            *self = Allowance::default();
        }
        outcome
    }
}

impl Budget {
    /// Runs a check of the states nearest the start or the goal, on `percent` of the calls that are
    /// left. It is also lent the hashes of the states that earlier walks have visited.
    #[inline]
    pub fn check_first(
        &mut self,
        promise: Promise,
        percent: u64,
        walk: impl FnOnce(&mut Calls, &mut BTreeSet<u64>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        #[cfg(test)]
        if self.tuning.skips_samples {
            return Ok(());
        }
        let allowance = &mut self.allowances[promise as usize];
        if allowance.left() < SHORTEST_WALK {
            return Ok(());
        }
        allowance.lend(allowance.left() * percent / 100, walk)
    }

    /// Runs a check of some of the `states` that a query has just reached, on the calls that they earn.
    #[inline]
    pub fn check_sample(
        &mut self,
        promise: Promise,
        states: u64,
        check: impl FnOnce(&mut Calls) -> Result<(), Error>,
    ) -> Result<(), Error> {
        #[cfg(test)]
        if self.tuning.skips_samples {
            return Ok(());
        }
        let spare = self.spare();
        let allowance = &mut self.allowances[promise as usize];
        allowance.states += states;
        if allowance.states / 64 == allowance.earned {
            return Ok(());
        }
        let earned = earned_by(allowance.states) - allowance.earned;
        allowance.earned += earned;
        if earned < SMALLEST_SAMPLE {
            return Ok(());
        }
        // A sample holds some bytes for each call.
        let calls = earned.min((spare / SAMPLE_BYTES).max(SHORTEST_WALK));
        self.expect_heap(calls * SAMPLE_BYTES)?;
        self.allowances[promise as usize].lend(calls, |calls, _| check(calls))
    }

    /// Runs a check of the paths that a query has found, on what its `states` earn and all the
    /// calls that are left.
    #[inline]
    pub fn check_last(
        &mut self,
        promise: Promise,
        states: u64,
        check: impl FnOnce(&mut Calls) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let allowance = &mut self.allowances[promise as usize];
        allowance.states += states;
        allowance.earned = earned_by(allowance.states);
        self.check_first(promise, 100, |calls, _| check(calls))
    }
}
