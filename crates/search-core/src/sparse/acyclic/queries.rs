//! Queries over all the paths of rules that have no cycle.

use super::known::Known;
use super::Acyclic;
#[cfg(not(bundled))]
use crate::sparse::check::{check_backwards, check_round_starts, Question};
use crate::sparse::{Search, Space, StateMap};
use crate::store::List;
use crate::{Count, Error, Fault};

impl<S: Space> Search<S> {
    /// Works out each reachable state's value from its successors' values: a longest path, a count
    /// modulo a prime, a Grundy value or an expected score. `value_of` is called once for each state,
    /// with its moves in the order emitted, each with the value of the state that it leads to.
    ///
    /// Nothing recurses, so the rules may be any number of moves deep. While it runs, it takes about
    /// 20 bytes and a second value for each state of the map, and a `Move` and 4 bytes for each move,
    /// up to 32 a state.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), and [`Error::Cycle`] if a state that can be reached
    /// leads back to itself. `value_of` has then not been called.
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// // The most coins of 3 and 5 that make a sum, or none if it cannot be made.
    /// let coins = from_fn(|&sum: &u32, emit| {
    ///     [3, 5].into_iter().filter(|&coin| coin <= sum).for_each(|coin| emit(coin, sum - coin));
    /// });
    /// let most = Search::new(coins).values([22], |&sum, after: &[(u32, Option<u32>)]| match sum {
    ///     0 => Some(0),
    ///     _ => after.iter().filter_map(|(_, count)| *count).max().map(|count| count + 1),
    /// })?;
    /// assert_eq!((most[&22], most[&7]), (Some(6), None));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn values<V: Clone>(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        mut value_of: impl FnMut(&S::State, &[(S::Move, V)]) -> V,
    ) -> Result<StateMap<S::State, V>, Error> {
        let (rules, budget) = self.begin_query();
        #[cfg(not(bundled))]
        let starts = check_round_starts(rules, budget, starts, &Question::by_steps(&|_| false))?;
        let graph = Acyclic::explore(rules.0, budget, starts)?;
        #[cfg(not(bundled))]
        check_backwards(rules.0, budget, graph.states.states())?;
        let mut order = graph.topological_order(budget)?;
        order.reverse();
        let (mut known, mut after, spare) =
            (Known::new(budget, order.len())?, List::new(), &mut List::new());
        for &number in order.iter() {
            let moves = graph.moves_of(budget, number, spare)?;
            if moves.len() > after.capacity() {
                after.make_room(budget, 2 * moves.len())?;
            }
            after.clear();
            for &(step, to) in moves {
                let unsteady = Error::BadRules { state: number, fault: Fault::Unsteady };
                after.push((step, V::clone(known.get(to).ok_or(unsteady)?)));
            }
            known.set(budget, number, value_of(&graph.states.states()[number as usize], &after))?;
            budget.tick(1)?;
        }
        drop(graph.moves);
        let values = known.into_values(budget)?;
        StateMap::new(budget, graph.states, values, Some(order))
    }

    /// The number of paths of any length from a start to a goal, where
    /// [`count_paths`](Self::count_paths) counts only the shortest. This is what `pathfinding` calls
    /// `count_paths`.
    ///
    /// A path ends at its first goal. Two moves between the same states count as two, and a repeated
    /// start as one. For a count modulo a prime, use [`values`](Self::values), which takes as much
    /// memory.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), and [`Error::Cycle`] if a state that is reached
    /// before a goal leads back to itself.
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// let stairs = from_fn(|&n: &u32, emit| (n + 1..=10).take(2).for_each(|next| emit((), next)));
    /// assert_eq!(Search::new(stairs).count_all_paths([0], |&n| n == 10)?.exact(), Some(89));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn count_all_paths(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        is_goal: impl Fn(&S::State) -> bool + Sync,
    ) -> Result<Count, Error> {
        let (rules, budget) = self.begin_query();
        #[cfg(not(bundled))]
        let starts = check_round_starts(rules, budget, starts, &Question::by_steps(&is_goal))?;
        let space = UpToGoals { space: rules.0, is_goal: &is_goal };
        let graph = Acyclic::explore(&space, budget, starts)?;
        #[cfg(not(bundled))]
        check_backwards(rules.0, budget, graph.states.states())?;
        let order = graph.topological_order(budget)?;
        let mut ways = List::filled(budget, order.len(), Count::from(0))?;
        ways[..graph.start_count].fill(Count::from(1));
        let (mut count, spare) = (Count::from(0), &mut List::new());
        for &number in order.iter() {
            let (own, moves) = (ways[number as usize], graph.moves_of(budget, number, spare)?);
            moves.iter().for_each(|&((), to)| ways[to as usize] += own);
            if moves.is_empty() && is_goal(&graph.states.states()[number as usize]) {
                count += own;
            }
            budget.tick(1)?;
        }
        Ok(count)
    }
}

/// Rules in which a goal has no moves.
struct UpToGoals<'a, S, G> {
    space: &'a S,
    is_goal: G,
}

impl<S: Space, G: Fn(&S::State) -> bool + Sync> Space for UpToGoals<'_, S, G> {
    type State = S::State;
    type Move = ();

    #[inline(always)]
    fn successors(&self, state: &S::State, mut emit: impl FnMut((), S::State)) {
        if !(self.is_goal)(state) {
            self.space.successors(state, |_, next| emit((), next));
        }
    }
}
