//! The query for a two-player game, and its table.

use super::{solve_game, Solved};
#[cfg(not(bundled))]
use crate::sparse::check::{check_round_starts, Measure, Question, Stop, SymmetryCheck};
use crate::sparse::{Search, Space, Symmetry};
use crate::{Error, Outcome};
use std::fmt;

impl<S: Space, Y: Symmetry<S::State>> Search<S, Y> {
    /// Solves a two-player game from its forward rules, for every position that `starts` lead to.
    /// Every move passes the turn.
    ///
    /// `ending` says that play stops at a position, and with what [`Outcome`]; its depth need not be
    /// zero. Such a position is neither kept nor expanded. Under symmetry, this one query shows the
    /// rules representatives, so those must be positions too.
    ///
    /// It keeps each position and 7 to 12 bytes more. While it runs, it also takes 12 for each and 4
    /// for each move, or up to twice that in a game that is decided slowly.
    ///
    /// # Errors
    /// Those of [every query](Search#errors). The maximum depth limits both an outcome's depth and
    /// a position's distance from the starts.
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    /// use search_core::Outcome;
    ///
    /// // Nim: take any number of coins from one heap. Whoever cannot move loses.
    /// let nim = from_fn(|heaps: &[u8; 3], emit| {
    ///     for heap in 0..3 {
    ///         for left in 0..heaps[heap] {
    ///             let mut next = *heaps;
    ///             next[heap] = left;
    ///             emit((heap, left), next);
    ///         }
    ///     }
    /// });
    /// let mut search = Search::new(nim);
    /// let table = search.outcome_table([[3, 4, 5]], |_| None)?;
    /// assert_eq!(table.outcome(&[1, 2, 3]), Some(Outcome::Loss(6)));
    /// assert_eq!(table.best_move(&[3, 4, 5]), Some(((0, 1), [1, 4, 5])));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn outcome_table<E: Fn(&S::State) -> Option<Outcome> + Sync>(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        ending: E,
    ) -> Result<OutcomeTable<'_, S, Y, E>, Error> {
        let ((space, symmetry), budget) = self.begin_query();
        #[cfg(not(bundled))]
        let question = &Question::new(Measure::Steps, Stop::TableEnding(&ending));
        #[cfg(not(bundled))]
        let starts = check_round_starts((space, symmetry), budget, starts, question)?;
        let solved = solve_game((space, symmetry), budget, starts, &ending)?;
        #[cfg(not(bundled))]
        if Y::HAS_CLASSES {
            SymmetryCheck { space, symmetry, question }
                .check_positions(budget, solved.positions.states())?;
        }
        Ok(OutcomeTable { space, symmetry, ending, solved })
    }
}

/// The outcome of every position of a game that was reached; see [`Search::outcome_table`]. `E` is
/// its `ending`.
pub struct OutcomeTable<'a, S: Space, Y, E> {
    space: &'a S,
    symmetry: &'a Y,
    ending: E,
    solved: Solved<S::State>,
}

impl<S: Space, Y: Symmetry<S::State>, E: Fn(&S::State) -> Option<Outcome>>
    OutcomeTable<'_, S, Y, E>
{
    /// The outcome for the player to move. `None` for a position that has not ended and was not reached.
    pub fn outcome(&self, state: &S::State) -> Option<Outcome> {
        (self.ending)(state).or_else(|| {
            let number = self.solved.positions.number(&self.symmetry.split(state.clone()).0)?;
            Some(self.solved.outcome(number))
        })
    }

    /// The move from this very position that wins soonest, else draws, else loses latest, with the
    /// position after it. Of equals, it is the earliest emitted. There is none where play has stopped,
    /// or from a position that was not reached.
    pub fn best_move(&self, state: &S::State) -> Option<(S::Move, S::State)> {
        let mut best = None;
        if (self.ending)(state).is_none() && self.outcome(state).is_some() {
            self.space.successors(state, |step, next| {
                if let Some(outcome) = self.outcome(&next) {
                    outcome.offer(&mut best, (step, next));
                }
            });
        }
        best.map(|(_, best)| best)
    }

    /// Each position that was reached and has no ending, nearest the starts first. Under symmetry, it
    /// is the representative of each class.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S::State, Outcome)> {
        let (solved, positions) = (&self.solved, self.solved.positions.states().iter());
        positions.enumerate().map(|(number, state)| (state, solved.outcome(number as u32)))
    }
}

impl<S: Space, Y, E> fmt::Debug for OutcomeTable<'_, S, Y, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OutcomeTable")
            .field("positions", &self.solved.positions.len())
            .finish_non_exhaustive()
    }
}
