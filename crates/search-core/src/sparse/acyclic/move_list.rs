//! The moves of an acyclic graph, for as many of its first states as there is room for.

use crate::budget::Budget;
use crate::store::List;
use crate::Error;
use std::mem::size_of;

/// With more moves than this for each state, later ones are not kept but asked for again. So a dense
/// graph takes memory for its states, and not for its moves.
const MOVES_PER_STATE: usize = 32;

pub(super) struct MoveList<M> {
    /// Each with the number of the state that it leads to.
    moves: List<(M, u32)>,
    /// A state's moves are between its own bound and the next. Until the list is finished, the bound
    /// after a state that has none is zero.
    bounds: List<u32>,
    /// The first state whose moves did not all fit.
    unlisted_from: Option<u32>,
}

impl<M> MoveList<M> {
    pub fn new() -> Self {
        MoveList { moves: List::new(), bounds: List::new(), unlisted_from: None }
    }

    /// Gets ready for the moves of states with numbers below `count`.
    #[inline]
    pub fn expect_states(&mut self, budget: &mut Budget, count: usize) -> Result<(), Error> {
        if self.bounds.len() <= count && self.unlisted_from.is_none() {
            self.bounds.lengthen(budget, count + 1 - self.bounds.len(), 0)?;
        }
        Ok(())
    }

    /// Moves come in the order of their states.
    #[inline(always)]
    pub fn push(&mut self, budget: &mut Budget, from: u32, step: M, to: u32) -> Result<(), Error> {
        if self.moves.len() < self.moves.capacity() || self.grow(budget, from, to)? {
            self.moves.push((step, to));
            self.bounds[from as usize + 1] = self.moves.len() as u32;
        }
        Ok(())
    }

    /// False if no more are to be listed.
    #[cold]
    fn grow(&mut self, budget: &mut Budget, from: u32, to: u32) -> Result<bool, Error> {
        if self.unlisted_from.is_some() {
            return Ok(false);
        }
        let (length, states) =
            (self.moves.len(), from.max(to) as usize + budget.tuning.moves_slack);
        let more = length.clamp(64, length / 4 + (1 << 20));
        let bytes = ((length + more) * size_of::<(M, u32)>()) as u64;
        let most = MOVES_PER_STATE.saturating_mul(states).min(u32::MAX as usize);
        if length + more > most || 4 * bytes > budget.spare() {
            self.unlisted_from = Some(from);
            return Ok(false);
        }
        budget.expect_writes((more * size_of::<(M, u32)>()) as u64)?;
        self.moves.make_room(budget, length + more).map(|()| true)
    }

    pub fn finish(&mut self, state_count: usize) {
        self.bounds.truncate(self.unlisted_from.map_or(state_count, |from| from as usize) + 1);
        let mut highest = 0;
        for bound in self.bounds.iter_mut() {
            highest = highest.max(*bound);
            *bound = highest;
        }
    }

    /// `None` if they are not listed.
    #[inline(always)]
    pub fn of(&self, state: u32) -> Option<&[(M, u32)]> {
        let end = *self.bounds.get(state as usize + 1)?;
        self.moves.get(self.bounds[state as usize] as usize..end as usize)
    }
}
