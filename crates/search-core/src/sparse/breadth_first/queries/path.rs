//! The two basic queries: how many moves, and which.

use crate::budget::Budget;
use crate::sparse::breadth_first::{BreadthFirst, Step};
use crate::sparse::{Search, Space, Symmetry};
use crate::{Error, Path};

impl<S: Space, Y: Symmetry<S::State>> Search<S, Y> {
    /// The fewest moves from any start to any goal, or `None` if no goal can be reached.
    ///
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
        let (mut bfs, budget) = self.begin_bfs(starts)?;
        Ok(first_goal(&mut bfs, budget, is_goal)?.map(|_| bfs.depth()))
    }

    /// A shortest path from any start to any goal, or `None` if there is none. Ties go to the
    /// earliest start, then to the earliest-emitted move at the first difference.
    ///
    /// [`from_fn`](crate::sparse::from_fn) has an example.
    #[allow(clippy::type_complexity)]
    pub fn path(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        is_goal: impl Fn(&S::State) -> bool + Sync,
    ) -> Result<Option<Path<S::Move, S::State>>, Error> {
        let (mut bfs, budget) = self.begin_bfs(starts)?;
        let goal = first_goal(&mut bfs, budget, is_goal)?;
        goal.map(|goal| bfs.path_to(budget, goal, bfs.depth())).transpose()
    }

    pub(super) fn begin_bfs(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<(BreadthFirst<'_, S, Y>, &mut Budget), Error> {
        let (rules, budget) = self.begin_query();
        Ok((BreadthFirst::start(rules, budget, starts)?, budget))
    }
}

fn first_goal<S: Space, Y: Symmetry<S::State>>(
    bfs: &mut BreadthFirst<S, Y>,
    budget: &mut Budget,
    is_goal: impl Fn(&S::State) -> bool + Sync,
) -> Result<Option<u32>, Error> {
    let mut step = bfs.first_step(&is_goal);
    loop {
        match step {
            Step::Layer => step = bfs.step(budget, &is_goal)?,
            Step::Goal(number) => return Ok(Some(number)),
            Step::End => return Ok(None),
        }
    }
}
