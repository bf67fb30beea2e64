//! Who wins from each position, and how soon.

use crate::store::{Bits, Outcomes};
use crate::{Outcome, Space};
use std::fmt;

/// The outcome of every position of a packed game.
///
/// A position takes a byte and two bits while every depth is below 255, and 2, 4 or 8 bytes beyond
/// that. [`outcome_table`](crate::Search::outcome_table) builds one, and has an example.
pub struct OutcomeTable {
    pub(crate) outcomes: Outcomes,
    /// The positions that have an ending.
    pub(crate) stopped: Bits,
}

impl OutcomeTable {
    /// The outcome for the player to move, or `None` if `state` is out of range.
    #[inline]
    pub fn outcome(&self, state: u32) -> Option<Outcome> {
        (u64::from(state) < self.outcomes.depths.entries()).then(|| self.outcomes.of(state))
    }

    /// The move that wins soonest, else draws, else loses latest, with its position. Of equals, it is
    /// the earliest emitted. There is none where play has stopped, or out of range.
    pub fn best_move<S: Space>(&self, space: &S, state: u32) -> Option<(S::Move, u32)> {
        let (mut best, is_in_space) = (None, u64::from(state) < space.state_count());
        if !is_in_space || self.outcome(state).is_none() || self.stopped.contains(state) {
            return None;
        }
        space.successors(state, |step, next| {
            if let Some(outcome) = self.outcome(next) {
                outcome.offer(&mut best, (step, next));
            }
        });
        best.map(|(_, best)| best)
    }
}

impl fmt::Debug for OutcomeTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state_count = self.outcomes.depths.entries();
        f.debug_struct("OutcomeTable").field("state_count", &state_count).finish_non_exhaustive()
    }
}
