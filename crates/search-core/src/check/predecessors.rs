//! The promise that `predecessors` lists just the states that have a move to a state.

use super::states_to_hold;
use super::steady::ask_twice;
use crate::budget::{Budget, Calls, Promise};
use crate::store::hash_of;
use crate::{Error, Fault};
use std::collections::VecDeque;
use std::hash::Hash;

/// Emits the successors of a state, or its predecessors.
type Neighbours<'a, T> = &'a dyn Fn(&T, &mut dyn FnMut(T));

/// Rules that can be read both ways.
pub(crate) struct TwoWay<'a, T> {
    pub successors: Neighbours<'a, T>,
    pub predecessors: Neighbours<'a, T>,
    /// Whether the rules may be shown a neighbour.
    pub may_ask: &'a dyn Fn(&T) -> bool,
    /// What an error calls a state, if states have numbers of their own.
    pub number: Option<fn(&T) -> u32>,
}

/// Where a search came to a state from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    /// Its predecessors may be states that no start reaches, so they are not looked at.
    Start,
    Goal,
}

/// How far a check goes from the first states.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    origin: Origin,
    /// Of the calls that are left.
    percent: u64,
    /// Of the last states that are checked.
    depth: u32,
}

impl Walk {
    pub fn from(origin: Origin, percent: u64) -> Walk {
        Walk { origin, percent, depth: u32::MAX }
    }

    /// From the goal and from the start of a search that found a path of this `distance`. Only a slip
    /// nearer than that can hide a shorter one. Some calls are left for the next query.
    pub fn from_both_ends(distance: Option<u32>) -> [Walk; 2] {
        let depth = distance.map_or(u32::MAX, |distance| distance.saturating_sub(1));
        [(Origin::Goal, 30), (Origin::Start, 80)].map(|(origin, percent)| Walk {
            origin,
            percent,
            depth,
        })
    }
}

impl<T: Clone + Eq + Hash> TwoWay<'_, T> {
    /// Checks the states nearest `first`.
    pub fn check_round(&self, budget: &mut Budget, first: &[T], walk: Walk) -> Result<(), Error> {
        let Walk { origin, percent, depth } = walk;
        let spare = budget.spare();
        let max_depth = budget.max_depth().unwrap_or(u32::MAX).min(depth);
        budget.check_first(Promise::Predecessors, percent, |calls, visited| {
            let most = first.first().map_or(0, |state| states_to_hold(spare, state));
            let mut is_new = |state: &T| visited.insert(hash_of(&(state, origin == Origin::Goal)));
            let first = first.iter().filter(|state| (self.may_ask)(state) && is_new(state));
            let mut waiting = VecDeque::from_iter(first.map(|state| (state.clone(), 0)));
            let mut place = 0;
            while let Some((state, depth)) = waiting.pop_front().filter(|_| !calls.is_spent()) {
                if place == 0 {
                    self.check_steady(calls, &state, origin)?;
                }
                for next in self.check_state(calls, &state, place, origin, most)? {
                    if depth < max_depth && waiting.len() < most && is_new(&next) {
                        waiting.push_back((next, depth + 1));
                    }
                }
                place += 1;
            }
            Ok(())
        })
    }

    /// A walk may come before the query's own check of this, and would use up what such rules give.
    fn check_steady(&self, calls: &mut Calls, state: &T, origin: Origin) -> Result<(), Error> {
        let rules = [self.successors, self.predecessors];
        for rule in &rules[..if origin == Origin::Goal { 2 } else { 1 }] {
            (0..2).for_each(|_| calls.spend(0));
            let number = self.number.map_or(0, |number| number(state));
            ask_twice(number, &|emit| rule(state, &mut |next| emit(hash_of(&next))))?;
        }
        Ok(())
    }

    /// Checks `states`, each with its number, until the calls are spent.
    pub fn check_each(
        &self,
        calls: &mut Calls,
        states: impl Iterator<Item = (T, u32)>,
        origin: Origin,
    ) -> Result<(), Error> {
        for (state, number) in states {
            if calls.is_spent() {
                break;
            }
            let most = states_to_hold(u64::MAX, &state).min(64);
            self.check_state(calls, &state, number, origin, most)?;
        }
        Ok(())
    }

    /// Checks up to `most` neighbours on each side. Returns those that lead away from the origin.
    pub fn check_state(
        &self,
        calls: &mut Calls,
        state: &T,
        place: u32,
        origin: Origin,
        most: usize,
    ) -> Result<Vec<T>, Error> {
        let number = |state: &T, place| self.number.map_or(place, |number| number(state));
        let error = |fault| Err(Error::BadRules { state: number(state, place), fault });
        let successors = self.list(calls, self.successors, state, most);
        if let Some(index) = first_stranger(calls, &successors, self.predecessors, state) {
            return error(Fault::MissingPredecessor(number(&successors[index], index as u32)));
        } else if origin == Origin::Start {
            return Ok(successors);
        }
        let predecessors = self.list(calls, self.predecessors, state, most);
        match first_stranger(calls, &predecessors, self.successors, state) {
            Some(index) => {
                error(Fault::FalsePredecessor(number(&predecessors[index], index as u32)))
            }
            None => Ok(predecessors),
        }
    }

    /// They are listed before any is asked, as rules that hold a lock cannot be called from within.
    fn list(&self, calls: &mut Calls, rule: Neighbours<T>, state: &T, most: usize) -> Vec<T> {
        let (mut list, mut count) = (Vec::new(), 0);
        rule(state, &mut |next| {
            count += 1;
            if list.len() < most && (self.may_ask)(&next) {
                list.push(next);
            }
        });
        calls.spend(count);
        list
    }
}

/// The first of `neighbours` for which the `opposite` rule does not emit `state`.
fn first_stranger<T: Eq>(
    calls: &mut Calls,
    neighbours: &[T],
    opposite: Neighbours<T>,
    state: &T,
) -> Option<usize> {
    neighbours.iter().position(|neighbour| {
        if calls.is_spent() {
            return false;
        }
        let (mut is_listed, mut count) = (false, 0);
        opposite(neighbour, &mut |back| {
            is_listed |= back == *state;
            count += 1;
        });
        calls.spend(count);
        !is_listed
    })
}
