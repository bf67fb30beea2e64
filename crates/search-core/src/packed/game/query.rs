//! The query for a two-player game.

use super::solve_game;
use crate::{Error, Outcome, OutcomeTable, Predecessors, Search};

impl<S: Predecessors> Search<S> {
    /// Solves a two-player game, in which a state tells whose turn it is and every move passes it.
    ///
    /// `ending` says that play stops at a state, and with what [`Outcome`]. Its depth need not be
    /// zero, so a capture can be looked up in a smaller game's table. Give `Draw` for a number that is
    /// no position. The rules are never asked for the moves of a state with an ending, nor for the
    /// predecessors of a draw; predecessors may have endings.
    ///
    /// It takes 4 to 6 bits a state besides the table.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), [`Error::BadRules`] if the predecessors prove wrong,
    /// and [`Error::DepthLimit`] if a depth would pass the maximum, or `u32::MAX`.
    ///
    /// # Example
    /// ```
    /// use search_core::{Outcome, Predecessors, Search, Space};
    ///
    /// /// Take one to three coins from a heap. Whoever takes the last loses.
    /// struct Heap;
    ///
    /// impl Space for Heap {
    ///     type Move = u32;
    ///     fn state_count(&self) -> u64 {
    ///         100
    ///     }
    ///     fn successors(&self, coins: u32, mut emit: impl FnMut(u32, u32)) {
    ///         (1..=coins.min(3)).for_each(|take| emit(take, coins - take));
    ///     }
    /// }
    ///
    /// impl Predecessors for Heap {
    ///     fn predecessors(&self, coins: u32, emit: impl FnMut(u32)) {
    ///         (coins + 1..100).take(3).for_each(emit);
    ///     }
    /// }
    ///
    /// let table = Search::new(Heap).outcome_table(|coins| (coins == 0).then_some(Outcome::Win(0)))?;
    /// assert_eq!(table.outcome(5), Some(Outcome::Loss(3)));
    /// assert_eq!(table.best_move(&Heap, 7), Some((2, 5)));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn outcome_table(
        &mut self,
        ending: impl Fn(u32) -> Option<Outcome> + Sync,
    ) -> Result<OutcomeTable, Error> {
        self.begin_query();
        // This query has bitsets of its own.
        self.bfs = Default::default();
        let table = solve_game(&self.rules.space, &mut self.budget, ending)?;
        #[cfg(not(bundled))]
        table.check_new(&self.rules.space, &mut self.budget)?;
        Ok(table)
    }
}
