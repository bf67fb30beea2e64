//! Queries for moves that have costs.

#![allow(clippy::type_complexity)]

use super::best_first::Visit;
use super::cheapest::{cheapest_first, visit_cheapest_first};
use super::deepening::deepen;
use super::optimal::find_optimal;
use crate::sparse::{Search, Solutions, Space, StateMap, Symmetry};
use crate::store::{List, Nearest, Oldest};
use crate::{Cost, Error, Path};
use std::ops::ControlFlow;

impl<S: Space, Y: Symmetry<S::State>> Search<S, Y> {
    /// The lowest total cost from a start to a goal, with a path of that cost; `None` if there is
    /// none. Costs may be zero. Without symmetry, it is the path that the packed search gives.
    ///
    /// It takes 16 bytes more than [`path`](Self::path) for each state, and 16 for each that waits.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), those of a [`Cost`], and [`Error::CostLimit`] past a
    /// maximum cost.
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// // A move is its own price.
    /// let space = from_fn(|&n: &u64, emit| {
    ///     emit(2, n + 1);
    ///     emit(3, n * 2);
    /// });
    /// let (cost, path) = Search::new(space).cheapest_path([5], |price| price, |&n| n == 21)?.unwrap();
    /// assert_eq!((cost, path.states()), (8, &[5, 10, 20, 21][..]));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn cheapest_path<C: Cost>(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        cost_of: impl Fn(S::Move) -> C + Sync,
        is_goal: impl Fn(&S::State) -> bool + Sync,
    ) -> Result<Option<(u64, Path<S::Move, S::State>)>, Error> {
        let (rules, budget) = self.begin_query();
        cheapest_first(rules, budget, starts, Oldest, cost_of, |_| 0, is_goal)
    }

    /// Shows `visit` each reachable state with its lowest total cost, cheapest first, until it
    /// returns `Break`. Under symmetry, it shows one real state of each class. It costs what
    /// [`cheapest_path`](Self::cheapest_path) does.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), those of a [`Cost`], and [`Error::CostLimit`] past a
    /// maximum cost.
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    /// use std::ops::ControlFlow::{Break, Continue};
    ///
    /// let coins = from_fn(|&sum: &u64, emit| [3, 5].iter().for_each(|&coin| emit(coin, sum + coin)));
    /// let mut sums = Vec::new();
    /// Search::new(coins).visit_by_cost([0], |coin| coin, |&sum, cost| {
    ///     sums.push(sum);
    ///     if cost < 9 { Continue(()) } else { Break(()) }
    /// })?;
    /// assert_eq!(sums, [0, 3, 5, 6, 8, 9]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn visit_by_cost<C: Cost>(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        cost_of: impl Fn(S::Move) -> C + Sync,
        mut visit: impl FnMut(&S::State, u64) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (rules, budget) = self.begin_query();
        visit_cheapest_first(rules, budget, starts, u64::MAX, cost_of, |_, state, _, cost| {
            Ok(if visit(state, cost).is_break() { Visit::Stop } else { Visit::Expand })
        })?;
        Ok(())
    }

    /// The cost that [`cheapest_path`](Self::cheapest_path) gives, with a path of that cost, found by
    /// A\*. It expands only states whose cost plus `lower_bound` is within the answer.
    ///
    /// The bound must never be more than the cost from a state to its nearest goal, and need not be
    /// consistent. `u64::MAX` says that no goal can be reached, and drops the state.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), those of a [`Cost`], [`Error::CostLimit`] past a
    /// maximum cost, and [`Error::BadRules`] if the bound is too high somewhere on the path found.
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// // An endless grid, with a wall across the direct way.
    /// let grid = from_fn(|&(x, y): &(i64, i64), emit| {
    ///     for next in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
    ///         if next.0 != 5 || next.1.abs() > 3 {
    ///             emit((), next);
    ///         }
    ///     }
    /// });
    /// let left = |&(x, y): &(i64, i64)| x.abs_diff(1000) + y.unsigned_abs();
    /// let found = Search::new(grid).astar([(0, 0)], |()| 1, left, |cell| left(cell) == 0)?;
    /// assert_eq!(found.unwrap().0, 1008);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn astar<C: Cost>(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        cost_of: impl Fn(S::Move) -> C + Sync,
        lower_bound: impl Fn(&S::State) -> u64 + Sync,
        is_goal: impl Fn(&S::State) -> bool + Sync,
    ) -> Result<Option<(u64, Path<S::Move, S::State>)>, Error> {
        let (rules, budget) = self.begin_query();
        cheapest_first(rules, budget, starts, Nearest, cost_of, lower_bound, is_goal)
    }

    /// What [`astar`](Self::astar) does, by IDA\*, in memory proportional to the depth.
    ///
    /// It remembers only the path that it is on, so it expands a state once for each way to it. That
    /// suits a sliding puzzle, and does not suit a grid. It ends on any finite space, but without a
    /// goal may take exponential time. It obeys [`may_follow`](Space::may_follow), and uses threads
    /// while each pass is at least twice as long as the last.
    ///
    /// # Errors
    /// Those of [`astar`](Self::astar), and [`Error::BadRules`] if `may_follow` proves to forbid
    /// too much. Here a total of exactly `u64::MAX` is an overflow too.
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// let flips = from_fn(|stack: &[u8; 12], emit| {
    ///     for count in 2..=12 {
    ///         let mut next = *stack;
    ///         next[..count].reverse();
    ///         emit(count, next);
    ///     }
    /// });
    /// // A flip parts one pair of pancakes, and each pair that are not neighbours in size must part.
    /// let gaps = |stack: &[u8; 12]| stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count() as u64;
    /// let start = [3, 2, 1, 0, 7, 6, 5, 4, 8, 9, 10, 11];
    /// let (cost, _) = Search::new(flips).idastar([start], |_| 1, gaps, |stack| stack.is_sorted())?.unwrap();
    /// assert_eq!(cost, 4);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn idastar<C: Cost>(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        cost_of: impl Fn(S::Move) -> C + Sync,
        lower_bound: impl Fn(&S::State) -> u64 + Sync,
        is_goal: impl Fn(&S::State) -> bool + Sync,
    ) -> Result<Option<(u64, Path<S::Move, S::State>)>, Error> {
        let (rules, budget) = self.begin_query();
        deepen(rules, budget, starts, cost_of, lower_bound, is_goal)
    }
}

impl<S: Space> Search<S> {
    /// The lowest total cost from a start to each state that can be reached. While it runs, it takes
    /// 12 bytes more for each state than [`cheapest_path`](Self::cheapest_path) does.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), those of a [`Cost`], and [`Error::CostLimit`] past a
    /// maximum cost.
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// let ring = from_fn(|&n: &u8, emit| [(5, 1), (2, 2)].iter().for_each(|&(price, by)| emit(price, (n + by) % 3)));
    /// let costs = Search::new(ring).costs([0], |price| price)?;
    /// assert_eq!(Vec::from_iter(costs.iter()), [(&0, &0), (&2, &2), (&1, &4)]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn costs<C: Cost>(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        cost_of: impl Fn(S::Move) -> C + Sync,
    ) -> Result<StateMap<S::State, u64>, Error> {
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
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// let coins = from_fn(|&sum: &u64, emit| [3, 5].iter().for_each(|&coin| emit(coin, sum + coin)));
    /// let sums = Search::new(coins).costs_within([0], |coin| coin, 9)?;
    /// assert!(sums.len() == 6 && sums.get(&7).is_none());
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn costs_within<C: Cost>(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        cost_of: impl Fn(S::Move) -> C + Sync,
        cost: u64,
    ) -> Result<StateMap<S::State, u64>, Error> {
        let ((rules, budget), mut order) = (self.begin_query(), List::new());
        let search =
            visit_cheapest_first(rules, budget, starts, cost, cost_of, |budget, _, number, _| {
                order.try_push(budget, number).map(|()| Visit::Expand)
            })?;
        let mut costs = List::with_room(budget, order.len())?;
        costs.extend(search.open.records.iter().map(|record| record.cost));
        drop(search.open);
        StateMap::new(budget, search.seen, costs, Some(order))
    }

    /// Every solution of the lowest cost, or `None` if there is none. A solution ends at its first
    /// goal. The arguments are those of [`astar`](Self::astar): with no costs or bound, pass `|_| 1`
    /// and `|_| 0`.
    ///
    /// It expands every state whose cost plus `lower_bound` is within the answer, and those of the
    /// solutions once more. It takes up to 14 bytes a state more than `astar`, and 9 for each free
    /// move that ties.
    ///
    /// # Errors
    /// Those of [`astar`](Self::astar), and [`Error::EndlessSolutions`] if a solution can go round
    /// a cycle that costs nothing.
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// let streets = from_fn(|&(x, y): &(u32, u32), emit| {
    ///     emit('E', (x + 1, y));
    ///     emit('N', (x, y + 1));
    /// });
    /// let all = Search::new(streets).solutions([(0, 0)], |_| 1, |_| 0, |&at| at == (2, 1))?.unwrap();
    /// assert_eq!((all.cost(), all.count().exact(), all.states().len()), (3, Some(3), 6));
    /// let spelled = all.paths().map(|path| String::from_iter(path.moves()));
    /// assert_eq!(Vec::from_iter(spelled), ["EEN", "ENE", "NEE"]);
    /// assert_eq!(Vec::from_iter(all.moves_from(&(2, 0))), [('N', &(2, 1))]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn solutions<C: Cost>(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        cost_of: impl Fn(S::Move) -> C + Sync,
        lower_bound: impl Fn(&S::State) -> u64 + Sync,
        is_goal: impl Fn(&S::State) -> bool + Sync,
    ) -> Result<Option<Solutions<S::State, S::Move>>, Error> {
        let ((space, _), budget) = self.begin_query();
        let optimal = find_optimal(space, budget, starts, cost_of, lower_bound, is_goal)?;
        optimal.map(|optimal| Solutions::new(budget, optimal)).transpose()
    }
}
