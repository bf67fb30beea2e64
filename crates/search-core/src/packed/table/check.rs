//! Whether a table fits some rules.
//!
//! A distance is one more than the least of its successors', and an outcome follows from its
//! children's. A table in which that holds at every state is right, so a sample of states is tested.

use super::{OutcomeTable, Table};
use crate::budget::{Budget, Calls, Promise};
use crate::check::{scattered, some_ones, Origin};
use crate::packed::check::BothWays;
use crate::{Error, Outcome, Predecessors, Space};

/// So many predecessors of a decided position are tested.
const FEW_PARENTS: usize = 4;

/// The numbers on either side of `state`.
fn beside(state: u32) -> [u32; 2] {
    [state.wrapping_add(1), state.wrapping_sub(1)]
}

impl Table {
    /// Checks the predecessors that the table was built from. `sample` picks some of its `count`
    /// states that lead to a goal.
    pub(crate) fn check_new<S: Predecessors>(
        &self,
        space: &S,
        budget: &mut Budget,
        count: u64,
        sample: impl Fn(u64) -> Vec<u32>,
    ) -> Result<(), Error> {
        let check = |calls: &mut Calls| match self.contradiction(space, sample(calls.left()), calls)
        {
            Some(state) => Err(BothWays::of(space).blame(state)),
            None => Ok(()),
        };
        budget.check_first(Promise::Predecessors, 100, |calls, _| check(calls))?;
        budget.check_sample(Promise::Predecessors, count, check)
    }

    /// A state at which a table that was loaded contradicts `space`.
    pub(super) fn stale_state(&self, space: &impl Space) -> Option<u32> {
        // The other states may be gaps, which the rules are not shown.
        let word_at = |block| self.planes.0.iter().fold(0, |any, plane| any | plane.words()[block]);
        let leads_to_goal = (0..self.block_count() as usize).map(word_at);
        let count = leads_to_goal.clone().map(|word| u64::from(word.count_ones())).sum();
        let calls = &mut Calls::for_table(count);
        self.contradiction(space, some_ones(leads_to_goal, count, calls.left()), calls)
    }

    fn contradiction(
        &self,
        space: &impl Space,
        states: Vec<u32>,
        calls: &mut Calls,
    ) -> Option<u32> {
        for state in states {
            if calls.is_spent() {
                break;
            }
            let (nearest, stuck) = self.look_ahead(space, state, calls);
            let own = self.distance(state).ok()?;
            if own != Some(0) && own != nearest.and_then(|nearest| nearest.checked_add(1)) {
                return Some(state);
            }
            // A state that no search came to can be tested only as the successor of one that it did.
            if let Some(stuck) =
                stuck.filter(|&next| self.look_ahead(space, next, calls).0.is_some())
            {
                return Some(stuck);
            }
        }
        None
    }

    /// The least distance among the successors of `state`, and one of them that has none.
    fn look_ahead(
        &self,
        space: &impl Space,
        state: u32,
        calls: &mut Calls,
    ) -> (Option<u32>, Option<u32>) {
        let (mut nearest, mut stuck, mut count) = (None::<u32>, None, 0);
        space.successors(state, |_, next| {
            count += 1;
            match self.distance(next) {
                Ok(Some(own)) => nearest = Some(nearest.map_or(own, |least| least.min(own))),
                Ok(None) => stuck = Some(next),
                Err(_) => {}
            }
        });
        calls.spend(count);
        (nearest, stuck)
    }
}

impl OutcomeTable {
    /// Checks the predecessors that the table was built from.
    pub(crate) fn check_new<S: Predecessors>(
        &self,
        space: &S,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        // The rules are not asked for the moves of an ending, nor for the predecessors of a draw.
        let is_decided = |state| self.outcome(state) != Some(Outcome::Draw);
        let is_in_play = |state| !self.stopped.contains(state);
        let may_ask = |state| is_decided(state) && is_in_play(state);
        let rules = BothWays::of(space).within(&may_ask);
        let count = space.state_count();
        let mut states = scattered(count).map(|state| state as u32);
        // First the rules against each other, which can name the move that is wrong.
        budget.check_first(Promise::Predecessors, 50, |calls, _| {
            let some = states.clone().take(calls.left() as usize).filter(|&state| may_ask(state));
            rules.run(|rules| {
                rules.check_each(calls, some.map(|state| (state, state)), Origin::Goal)
            })
        })?;
        let check = |states: &mut dyn Iterator<Item = u32>, calls: &mut Calls| match self
            .contradiction(space, states, calls)
        {
            Some(state) => Err(Error::BadRules { state, fault: crate::Fault::PredecessorMismatch }),
            None => Ok(()),
        };
        // Then the outcomes against the moves: next to what is decided, and then all over.
        budget.check_first(Promise::Predecessors, 50, |calls, _| {
            let mut parents = Vec::new();
            for state in self.some_decided(calls.left() / 8) {
                let first = parents.len();
                space.predecessors(state, |parent| parents.push(parent));
                parents.truncate(first + FEW_PARENTS);
                parents.extend(beside(state));
                calls.spend(0);
            }
            check(&mut parents.into_iter(), calls)
        })?;
        budget.check_last(Promise::Predecessors, count, |calls| check(&mut states, calls))
    }

    /// A state at which a table that was loaded contradicts `space`.
    pub(super) fn stale_state(&self, space: &impl Space) -> Option<u32> {
        let count = space.state_count();
        let calls = &mut Calls::for_table(count);
        let decided = self.some_decided(calls.left() / 8).into_iter();
        let near_decided = decided.flat_map(|state| beside(state).into_iter().chain([state]));
        let mut states = near_decided.chain(scattered(count).map(|state| state as u32));
        self.contradiction(space, &mut states, calls)
    }

    /// The first and the last position that is decided, and up to `most` of the wins. A forgotten move
    /// leaves draws beyond it, which agree with each other. Only next to what is decided does it show.
    fn some_decided(&self, most: u64) -> Vec<u32> {
        let (bytes, width) = (&self.outcomes.depths.bytes, self.outcomes.depths.width);
        let ends = [bytes.iter().position(|&it| it != 0), bytes.iter().rposition(|&it| it != 0)];
        let ends = ends.into_iter().flatten().map(|place| (place / width) as u32);
        let won = self.outcomes.won.words().iter().copied();
        let count = won.clone().map(|word| u64::from(word.count_ones())).sum();
        ends.chain(some_ones(won, count, most)).collect()
    }

    fn contradiction(
        &self,
        space: &impl Space,
        states: &mut dyn Iterator<Item = u32>,
        calls: &mut Calls,
    ) -> Option<u32> {
        // Most numbers may be no positions.
        let tries = (8 * calls.left()) as usize;
        let is_in_play =
            |&state: &u32| self.outcome(state).is_some() && !self.stopped.contains(state);
        for state in states.take(tries).filter(is_in_play) {
            let (mut best, mut count, mut is_in_range) = (None, 0, true);
            space.successors(state, |_, next| {
                count += 1;
                match self.outcome(next) {
                    Some(outcome) => outcome.offer(&mut best, ()),
                    None => is_in_range = false,
                }
            });
            let expected = best.map_or(Some(Outcome::Loss(0)), |(child, ())| child.for_parent());
            if !is_in_range || self.outcome(state) != expected {
                return Some(state);
            }
            calls.spend(count);
            if calls.is_spent() {
                break;
            }
        }
        None
    }
}
