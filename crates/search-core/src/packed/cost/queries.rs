//! Queries for moves that have costs.

use super::astar::search_by_bound;
use super::levels::visit_levels;
use super::question::Question;
use crate::budget::Budget;
use crate::store::List;
use crate::{Cost, CostTable, Error, Path, Search, Space, StateMap};
use std::ops::ControlFlow;

impl<S: Space> Search<S> {
    /// The lowest total cost from a start to a goal, with a path of that cost; `None` if there is
    /// none. Costs may be zero. Among equally cheap paths, it is the same one on every run.
    ///
    /// It runs on one thread, and takes a bit a state, 8 bytes for each state reached and 8 to 16 for
    /// each move that waits its turn. Once it has reached a 48th of the space, or less of a small one, it
    /// goes on with 8 bytes for every state, which is faster, unless memory is short.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), those of a [`Cost`], and [`Error::CostLimit`] past a
    /// maximum cost.
    ///
    /// # Example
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
    pub fn cheapest_path<C: Cost>(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        cost_of: impl Fn(S::Move) -> C + Sync,
        is_goal: impl Fn(u32) -> bool + Sync,
    ) -> Result<Option<(u64, Path<S::Move>)>, Error> {
        self.settle(starts, u64::MAX, &cost_of, move |_, state, _| {
            Ok(if is_goal(state) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        self.dijkstra.last_path(&self.rules.space, &mut self.budget, cost_of)
    }

    /// The cost that [`cheapest_path`](Self::cheapest_path) gives, with a path of that cost, found by
    /// A\*. It expands only states whose cost plus `lower_bound` is within the answer.
    ///
    /// The bound must never be more than the cost from a state to its nearest goal, and need not be
    /// consistent. `u64::MAX` says that no goal can be reached, and drops the state.
    ///
    /// It runs on one thread. It takes 20 bytes for each state reached and 16 for each that waits;
    /// and up to 32 more for each, or 4 for every state of the space once it has reached many.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), those of a [`Cost`], [`Error::CostLimit`] past a
    /// maximum cost, and [`Error::BadRules`] if the bound is too high somewhere on the path found.
    ///
    /// # Example
    /// ```
    /// use search_core::{from_fn, Search};
    ///
    /// // A torus of 100 by 100 cells, on which a step right costs 2 and a step down 3.
    /// let torus = from_fn(10_000, |at| [(2, at / 100 * 100 + (at + 1) % 100), (3, (at + 100) % 10_000)]);
    /// let left = |at: u32| u64::from(2 * (99 - at % 100) + 3 * (99 - at / 100));
    /// let (cost, path) = Search::new(torus).astar([0], |price| price, left, |at| at == 9999)?.unwrap();
    /// assert_eq!((cost, path.distance()), (495, 198));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    #[allow(clippy::type_complexity)]
    pub fn astar<C: Cost>(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        cost_of: impl Fn(S::Move) -> C + Sync,
        lower_bound: impl Fn(u32) -> u64 + Sync,
        is_goal: impl Fn(u32) -> bool + Sync,
    ) -> Result<Option<(u64, Path<S::Move>)>, Error> {
        self.begin_query();
        if self.budget.has_memory_limit() {
            self.bfs = Default::default();
        }
        #[cfg(not(bundled))]
        let starts = self.check_round_starts(starts)?;
        search_by_bound(&self.rules.space, &mut self.budget, starts, cost_of, lower_bound, is_goal)
    }

    /// The lowest total cost from a start to each state that can be reached. Besides the map, it
    /// takes what [`cheapest_path`](Self::cheapest_path) does, and 8 bytes for each state reached.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), those of a [`Cost`], and [`Error::CostLimit`] past a
    /// maximum cost.
    ///
    /// # Example
    /// ```
    /// use search_core::{from_fn, Search};
    ///
    /// let space = from_fn(3, |n| [(5, (n + 1) % 3), (2, (n + 2) % 3)]);
    /// let costs = Search::new(space).costs([0], |price| price)?;
    /// assert_eq!(Vec::from_iter(costs.iter()), [(0, &0), (2, &2), (1, &4)]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn costs<C: Cost>(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        cost_of: impl Fn(S::Move) -> C + Sync,
    ) -> Result<StateMap<u64>, Error> {
        self.costs_within(starts, cost_of, u64::MAX)
    }

    /// [`costs`](Self::costs), for the states that cost up to `cost`. That there are more is no error.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), those of a [`Cost`], and [`Error::CostLimit`] past a
    /// maximum cost.
    ///
    /// # Example
    /// ```
    /// use search_core::{from_fn, Search};
    ///
    /// let line = from_fn(1 << 32, |n| [(3, n.wrapping_add(1))]);
    /// assert_eq!(Search::new(line).costs_within([0], |price| price, 10)?.len(), 4);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn costs_within<C: Cost>(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        cost_of: impl Fn(S::Move) -> C + Sync,
        cost: u64,
    ) -> Result<StateMap<u64>, Error> {
        let (mut states, mut costs) = (List::new(), List::new());
        self.settle(starts, cost, cost_of, |budget, state, cost| {
            states.try_push(budget, state)?;
            costs.try_push(budget, cost).map(ControlFlow::Continue)
        })?;
        self.dijkstra = Default::default();
        let runs = costs.iter().map(|&cost| (cost, 1));
        StateMap::new(&mut self.budget, self.rules.space.state_count(), states, runs, u64::MAX)
    }

    /// Shows `visit` each reachable state with its lowest total cost, cheapest first, until it
    /// returns `Break`. It costs what [`cheapest_path`](Self::cheapest_path) does.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), those of a [`Cost`], and [`Error::CostLimit`] past a
    /// maximum cost.
    ///
    /// # Example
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
    pub fn visit_by_cost<C: Cost>(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        cost_of: impl Fn(S::Move) -> C + Sync,
        mut visit: impl FnMut(u32, u64) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.settle(starts, u64::MAX, cost_of, |_, state, cost| Ok(visit(state, cost)))
    }

    /// Runs Dijkstra's search in the bitset of the breadth-first one.
    fn settle<C: Cost>(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        highest: u64,
        cost_of: impl Fn(S::Move) -> C,
        visit: impl FnMut(&mut Budget, u32, u64) -> Result<ControlFlow<()>, Error>,
    ) -> Result<(), Error> {
        self.begin_query();
        #[cfg(not(bundled))]
        let starts = self.check_round_starts(starts)?;
        let Search { rules, budget, bfs, dijkstra, .. } = self;
        let (space, queue) = (&rules.space, bfs.queue_mut());
        let settled = queue.lend_bitset(budget, space.state_count())?;
        let outcome = dijkstra.restart(budget, space.state_count(), starts).and_then(|()| {
            dijkstra.settle_all(budget, settled, Question::new(space, cost_of, visit, highest))
        });
        queue.take_back_bitset(dijkstra.marked_states());
        dijkstra.drop_offers(budget);
        #[cfg(not(bundled))]
        let outcome = outcome.and_then(|()| dijkstra.check_reached(space, budget));
        outcome
    }

    /// For each of `0..entries`, the least cost from a start to a state that `entry_of` gives that
    /// entry. As a lower bound for [`astar`](crate::sparse::Search::astar), start from the goals, with
    /// the rules reversed unless every move can be undone at the same cost. Where every move costs 1,
    /// [`Backwards`](crate::Backwards) does that.
    ///
    /// It runs on one thread. Besides the table, it takes four bits a state, and 16 bytes for each
    /// waiting move that costs more than 1.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), those of a [`Cost`], [`Error::EntryOutOfRange`] on an
    /// entry out of range, and [`Error::CostLimit`] on one that costs more than `u32::MAX` or a
    /// maximum cost.
    ///
    /// # Example
    /// ```
    /// use search_core::{from_fn, Search};
    ///
    /// // Ten floors of ten rooms. Walking is free, and the stairs at the end of each floor cost 1.
    /// let house = from_fn(100, |room| [(u32::from(room % 10 == 9), (room + 1) % 100)]);
    /// let floors = Search::new(house).cost_table([0], |price| price, 10, |room| room / 10)?;
    /// assert_eq!((floors.cost(0), floors.cost(7), floors.cost(10)), (Some(0), Some(7), None));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn cost_table<C: Cost>(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        cost_of: impl Fn(S::Move) -> C + Sync,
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
