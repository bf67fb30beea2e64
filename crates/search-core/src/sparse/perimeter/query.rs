//! The query for puzzles that are too deep to sweep, and have no bound.

#![allow(clippy::type_complexity)]

use super::{PerimeterSearch, Wanted};
use crate::budget::Budget;
use crate::sparse::{Predecessors, Search, Space};
use crate::{Error, Path, Progress};
use std::fmt;

impl<S: Predecessors> Search<S> {
    /// Gets ready to solve any number of starts towards the same `goals`, from the rules alone. It
    /// reaches some moves further than [`path_between`](Self::path_between) in the same memory.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), if the goals alone do not fit.
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Reversible, Search};
    ///
    /// let flips = from_fn(|stack: &[u8; 9], emit| {
    ///     for count in 2..=9 {
    ///         let mut next = *stack;
    ///         next[..count].reverse();
    ///         emit(count, next);
    ///     }
    /// });
    /// let mut search = Search::new(Reversible(flips.with_may_follow(|previous, next| previous != next)));
    /// let mut perimeter = search.perimeter([[1, 2, 3, 4, 5, 6, 7, 8, 9]])?;
    /// assert_eq!(perimeter.path([3, 1, 4, 2, 5, 6, 7, 8, 9])?.unwrap().moves(), [2, 3, 4, 2]);
    /// assert_eq!(perimeter.paths([1, 3, 2, 4, 5, 6, 7, 8, 9])?.len(), 2);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn perimeter(
        &mut self,
        goals: impl IntoIterator<Item = S::State>,
    ) -> Result<Perimeter<'_, S>, Error> {
        let ((space, _), budget) = self.begin_query();
        Ok(Perimeter { search: PerimeterSearch::new(budget, goals)?, space, budget })
    }
}

/// A table of what lies near some goals, which serves every query and grows with the work that they do; see
/// [`Search::perimeter`].
///
/// Its inner layers are exact, and its outer ones lossy, at up to 20 bits a state: a false hit costs
/// time, and never an answer. It takes up to the memory limit, or 1 GiB without one, and a full table
/// is no error. The other settings of its `Search` hold for each query, and it can be asked again
/// after any error.
pub struct Perimeter<'a, S: Space> {
    space: &'a S,
    budget: &'a mut Budget,
    search: PerimeterSearch<S::State>,
}

impl<S: Predecessors> Perimeter<'_, S> {
    /// The first of [`paths`](Self::paths). With no [`may_follow`](Space::may_follow), it is the one
    /// that [`Search::path`] gives.
    ///
    /// It is `None` once the exact layers hold all that leads to a goal, or if play from `start` runs
    /// out. Otherwise only a limit or cancellation ends the search for a start that cannot be solved.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), and [`Error::BadRules`] if the predecessors or
    /// `may_follow` prove wrong.
    pub fn path(&mut self, start: S::State) -> Result<Option<Path<S::Move, S::State>>, Error> {
        Ok(self.search.solve(self.space, self.budget, start, Wanted::First)?.pop())
    }

    /// Every shortest path from `start` to a goal that obeys [`may_follow`](Space::may_follow),
    /// earliest-emitted move first.
    ///
    /// # Errors
    /// Those of [`path`](Self::path).
    pub fn paths(&mut self, start: S::State) -> Result<Vec<Path<S::Move, S::State>>, Error> {
        self.search.solve(self.space, self.budget, start, Wanted::All)
    }

    /// How far the latest query got. No path is shorter than its depth.
    pub fn progress(&self) -> Progress {
        self.budget.progress()
    }
}

impl<S: Space> fmt::Debug for Perimeter<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Perimeter").finish_non_exhaustive()
    }
}
