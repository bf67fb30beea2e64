//! The two basic queries: how many moves, and which.

use crate::budget::Budget;
use crate::sparse::breadth_first::{BreadthFirst, Step};
#[cfg(not(bundled))]
use crate::sparse::check::{check_round_starts, Question};
use crate::sparse::{Search, Space, Symmetry};
use crate::{Error, Path};

impl<S: Space, Y: Symmetry<S::State>> Search<S, Y> {
    /// The fewest moves from any start to any goal, or `None` if no goal can be reached.
    ///
    /// # Errors
    /// Those of [every query](Search#errors).
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// let mut search = Search::new(from_fn(|&n: &u8, emit| emit((), n.wrapping_mul(2))));
    /// assert_eq!(search.distance([1, 3], |&n| n == 24), Ok(Some(3)));
    /// assert_eq!(search.distance([1, 3], |&n| n == 25), Ok(None));
    /// ```
    pub fn distance(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        is_goal: impl Fn(&S::State) -> bool + Sync,
    ) -> Result<Option<u32>, Error> {
        let (bfs, _, goal) = self.first_goal(starts, is_goal)?;
        Ok(goal.map(|_| bfs.depth()))
    }

    /// A shortest path from any start to any goal, or `None` if there is none. Ties go to the
    /// earliest start, then to the earliest-emitted move at the first difference.
    ///
    /// [`from_fn`](crate::sparse::from_fn) has an example.
    ///
    /// # Errors
    /// Those of [every query](Search#errors).
    #[allow(clippy::type_complexity)]
    pub fn path(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        is_goal: impl Fn(&S::State) -> bool + Sync,
    ) -> Result<Option<Path<S::Move, S::State>>, Error> {
        let (bfs, budget, goal) = self.first_goal(starts, is_goal)?;
        goal.map(|goal| bfs.path_to(budget, goal, bfs.depth())).transpose()
    }

    /// Searches as far as the first goal, and returns its number.
    #[allow(clippy::type_complexity)]
    fn first_goal(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        is_goal: impl Fn(&S::State) -> bool + Sync,
    ) -> Result<(BreadthFirst<'_, S, Y>, &mut Budget, Option<u32>), Error> {
        let (rules, budget) = self.begin_query();
        #[cfg(not(bundled))]
        let starts = check_round_starts(rules, budget, starts, &Question::by_steps(&is_goal))?;
        let mut bfs = BreadthFirst::start(rules, budget, starts)?;
        let mut step = bfs.first_step(&is_goal);
        while step == Step::Layer {
            step = bfs.step(budget, &is_goal)?;
        }
        let goal = match step {
            Step::Goal(number) => Some(number),
            _ => None,
        };
        #[cfg(not(bundled))]
        bfs.check_reached(budget, &Question::by_steps(&is_goal), goal)?;
        Ok((bfs, budget, goal))
    }

    /// Begins a search that has no goal.
    pub(in crate::sparse) fn begin_bfs(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<(BreadthFirst<'_, S, Y>, &mut Budget), Error> {
        let (rules, budget) = self.begin_query();
        #[cfg(not(bundled))]
        let starts = check_round_starts(rules, budget, starts, &Question::by_steps(&|_| false))?;
        Ok((BreadthFirst::start(rules, budget, starts)?, budget))
    }
}
