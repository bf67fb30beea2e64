//! The promise that `predecessors` lists just the states that have a move to a state.

use super::states_to_hold;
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

impl<T: Clone + Eq + Hash> TwoWay<'_, T> {
    /// Checks the states nearest `first`, with `percent` of the calls that are left.
    pub fn check_round(
        &self,
        budget: &mut Budget,
        first: &[T],
        origin: Origin,
        percent: u64,
    ) -> Result<(), Error> {
        let spare = budget.spare();
        let max_depth = budget.max_depth().unwrap_or(u32::MAX);
        budget.check_first(Promise::Predecessors, percent, |calls, visited| {
            let most = first.first().map_or(0, |state| states_to_hold(spare, state));
            let mut is_new = |state: &T| visited.insert(hash_of(&(state, origin == Origin::Goal)));
            let first = first.iter().filter(|state| (self.may_ask)(state) && is_new(state));
            let mut waiting = VecDeque::from_iter(first.map(|state| (state.clone(), 0)));
            let mut place = 0;
            while let Some((state, depth)) = waiting.pop_front().filter(|_| !calls.is_spent()) {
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
