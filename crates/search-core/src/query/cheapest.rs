//! Queries for moves that have costs.

use crate::{Error, Path, Search, Space};
use std::ops::ControlFlow;

impl<S: Space> Search<S> {
    /// The lowest total cost from a start to a goal, with a path of that cost; `None` if there is
    /// none. Costs may be zero. Among equally cheap paths, it is the same one on every run.
    ///
    /// It runs on one thread, and takes a bit a state, 8 bytes for each state reached and 16 for
    /// each move that waits its turn.
    ///
    /// ```
    /// use search_core::{from_fn, Search};
    ///
    /// // A move is its own price: a step costs 1, and doubling is free.
    /// let space = from_fn(100, |n| [(1, (n + 1) % 100), (0, n * 2 % 100)]);
    /// let (cost, path) = Search::new(space).cheapest_path([5], |price| price, |n| n == 21)?.unwrap();
    /// assert_eq!((cost, path.states()), (1, &[5, 10, 20, 21][..]));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    #[allow(clippy::type_complexity)]
    pub fn cheapest_path(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        cost_of: impl Fn(S::Move) -> u32 + Sync,
        is_goal: impl Fn(u32) -> bool + Sync,
    ) -> Result<Option<(u64, Path<S::Move>)>, Error> {
        let mut cheapest = None;
        self.visit_by_cost(starts, &cost_of, |state, cost| {
            cheapest = is_goal(state).then_some(cost);
            cheapest.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
        })?;
        let Some(cost) = cheapest else { return Ok(None) };
        let path = self.weighted.last_path(
            &self.space,
            &mut self.budget,
            self.bfs.queue_mut(),
            cost_of,
        )?;
        Ok(Some((cost, path)))
    }

    /// Shows `visit` each reachable state with its lowest total cost, cheapest first, until it
    /// returns `Break`. It costs what [`cheapest_path`](Self::cheapest_path) does.
    ///
    /// ```
    /// use search_core::{from_fn, Search};
    /// use std::ops::ControlFlow;
    ///
    /// let space = from_fn(3, |n| [(5, (n + 1) % 3), (2, (n + 2) % 3)]);
    /// let mut costs = Vec::new();
    /// Search::new(space).visit_by_cost([0], |price| price, |state, cost| {
    ///     costs.push((state, cost));
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(costs, [(0, 0), (2, 2), (1, 4)]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn visit_by_cost(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        cost_of: impl Fn(S::Move) -> u32 + Sync,
        visit: impl FnMut(u32, u64) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.begin_query();
        let Search { space, budget, bfs, weighted, .. } = self;
        weighted.settle_all(space, budget, bfs.queue_mut(), starts, cost_of, visit)
    }
}
