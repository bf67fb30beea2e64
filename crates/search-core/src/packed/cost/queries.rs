//! Queries for moves that have costs.

use super::levels::visit_levels;
use crate::{CostTable, Error, Path, Search, Space};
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
        let path = self.dijkstra.last_path(
            &self.rules.space,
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
        #[cfg(not(bundled))]
        let starts = self.check_round_starts(starts)?;
        let Search { rules, budget, bfs, dijkstra, .. } = self;
        dijkstra.settle_all(&rules.space, budget, bfs.queue_mut(), starts, cost_of, visit)
    }

    /// For each of `0..entries`, the least cost from a start to a state that `entry_of` gives that
    /// entry. As a lower bound for [`astar`](crate::sparse::Search::astar), start from the goals, with
    /// the rules reversed unless every move can be undone at the same cost. Where every move costs 1,
    /// [`Backwards`](crate::Backwards) does that.
    ///
    /// It runs on one thread. Besides the table, it takes four bits a state, and 16 bytes for each
    /// waiting move that costs more than 1. It fails with [`Error::EntryOutOfRange`] on an entry out
    /// of range, and with [`Error::CostLimit`] on one that costs more than `u32::MAX`.
    ///
    /// ```
    /// use search_core::{from_fn, Search};
    ///
    /// // Ten floors of ten rooms. Walking is free, and the stairs at the end of each floor cost 1.
    /// let house = from_fn(100, |room| [(u32::from(room % 10 == 9), (room + 1) % 100)]);
    /// let floors = Search::new(house).cost_table([0], |price| price, 10, |room| room / 10)?;
    /// assert_eq!((floors.cost(0), floors.cost(7), floors.cost(10)), (Some(0), Some(7), None));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn cost_table(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        cost_of: impl Fn(S::Move) -> u32 + Sync,
        entries: u64,
        entry_of: impl Fn(u32) -> u32 + Sync,
    ) -> Result<CostTable, Error> {
        self.begin_query();
        // This query has bitsets of its own.
        self.bfs = Default::default();
        #[cfg(not(bundled))]
        let starts = self.check_round_starts(starts)?;
        let mut table = CostTable::new(&mut self.budget, entries)?;
        visit_levels(
            &self.rules.space,
            &mut self.budget,
            starts,
            cost_of,
            #[inline(always)]
            |budget, state, cost| table.offer(budget, entry_of(state), cost),
        )?;
        Ok(table)
    }
}
