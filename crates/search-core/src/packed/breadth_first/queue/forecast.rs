//! Guesses at how a search will go on. They only gain speed, so bundles leave them out.

use super::{Keep, Queue};
use crate::budget::Budget;
use crate::{Error, Space};

/// With more than so many moves for each state, a branch on whether one is seen is easy to predict.
const MANY_MOVES: usize = 5;
/// The moves of so many states are counted, once so many are listed, and whenever that has grown fourfold.
const SAMPLE: usize = 4;
const FIRST_SAMPLE: usize = 128;
/// A list of one state in so many of the space gets room for all, which spares copying it again.
const GROWN_SHARE: usize = 16;

#[derive(Default)]
pub(super) struct Forecast {
    /// Whether nearly all moves lead to seen states.
    pub is_mostly_seen: bool,
    /// The length of the list when that was judged.
    sampled_at: usize,
    /// Whether the search has had its run of wavefronts.
    pub has_had_wavefront: bool,
}

impl Queue {
    #[inline(always)]
    pub(super) fn sample_moves_if_due<S: Space>(&mut self, space: &S) {
        if self.tail >= FIRST_SAMPLE && self.tail / 4 >= self.forecast.sampled_at {
            self.sample_moves(space);
        }
    }

    #[cold]
    fn sample_moves<S: Space>(&mut self, space: &S) {
        let (sample, mut moves) = (&self.current()[..self.layer.len().min(SAMPLE)], 0);
        sample.iter().for_each(|&state| space.successors(state, |_, _| moves += 1));
        // While layers grow quickly, many moves lead to new states.
        let is_mostly_seen = moves > MANY_MOVES * sample.len() && 2 * self.layer.len() < self.tail;
        self.forecast = Forecast { is_mostly_seen, sampled_at: self.tail, ..self.forecast };
    }

    pub(super) fn make_room_for_all(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let (length, all) =
            (self.states.len(), self.seen.words().len().saturating_mul(64).saturating_add(1));
        let is_due = length == self.states.capacity() && length >= all / GROWN_SHARE;
        if is_due
            && self.keep != Keep::Nothing
            && !budget.has_memory_limit()
            && budget.has_room_to_spare(8 * all as u64, 1)
        {
            self.states.make_room(budget, all)?;
        }
        Ok(())
    }
}
