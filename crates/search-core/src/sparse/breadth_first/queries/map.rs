//! Queries that return every state that they reach: a map of distances, and a flood fill.

use crate::budget::Charge;
use crate::sparse::breadth_first::{BreadthFirst, Step};
#[cfg(not(bundled))]
use crate::sparse::check::{check_round_starts, Question};
use crate::sparse::{Search, Space, StateMap};
use crate::store::List;
use crate::Error;

impl<S: Space> Search<S> {
    /// The fewest moves from a start to each state that can be reached.
    ///
    /// # Errors
    /// Those of [every query](Search#errors).
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// let distances = Search::new(from_fn(|&n: &u8, emit| emit((), (n + 2) % 10))).distances([0])?;
    /// assert_eq!((distances[&6], distances.get(&7), distances.len()), (3, None, 5));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn distances(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<StateMap<S::State, u32>, Error> {
        self.distances_within(starts, u32::MAX)
    }

    /// [`distances`](Self::distances), for the states within so many `moves`. That there are more is
    /// no error.
    ///
    /// # Errors
    /// Those of [every query](Search#errors).
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// let line = from_fn(|&n: &i64, emit| [n - 1, n + 1].into_iter().for_each(|next| emit((), next)));
    /// assert_eq!(Search::new(line).distances_within([0], 64)?.len(), 129);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn distances_within(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        moves: u32,
    ) -> Result<StateMap<S::State, u32>, Error> {
        let (mut bfs, budget) = self.begin_bfs(starts)?;
        let mut layer_ends = List::new();
        loop {
            layer_ends.try_push(budget, bfs.layer().end as u32)?;
            if bfs.depth() == moves || bfs.advance(budget)? == Step::End {
                break;
            }
        }
        #[cfg(not(bundled))]
        bfs.check_reached(budget, &Question::by_steps(&|_| false), None)?;
        let mut states = bfs.into_seen();
        states.shrink();
        let mut distances = List::with_room(budget, states.len())?;
        budget.expect_writes(4 * states.len() as u64)?;
        for (depth, &end) in layer_ends.iter().enumerate() {
            distances.resize(end as usize, depth as u32);
        }
        drop(layer_ends);
        StateMap::new(budget, states, distances, None)
    }

    /// A flood fill from each start in turn. Each start that no earlier one has reached gives a
    /// list: itself, and then all that it reaches and no earlier one did, nearest first. Where moves
    /// can be undone, those are the connected components.
    ///
    /// A maximum depth holds for each region.
    ///
    /// # Errors
    /// Those of [every query](Search#errors).
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// let regions = Search::new(from_fn(|&n: &u8, emit| emit((), (n + 2) % 6))).regions(0..6)?;
    /// assert_eq!(regions, [[0, 2, 4], [1, 3, 5]]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn regions(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Vec<Vec<S::State>>, Error> {
        let (rules, budget) = self.begin_query();
        #[cfg(not(bundled))]
        let starts = check_round_starts(rules, budget, starts, &Question::by_steps(&|_| false))?;
        let (mut bfs, mut sizes) = (BreadthFirst::start(rules, budget, [])?, List::new());
        for start in starts {
            let first = bfs.seen().len();
            if bfs.go_on_from(budget, start)? {
                while bfs.advance(budget)? == Step::Layer {}
                sizes.try_push(budget, bfs.seen().len() - first)?;
            }
        }
        #[cfg(not(bundled))]
        bfs.check_reached(budget, &Question::by_steps(&|_| false), None)?;
        let mut states = bfs.into_seen().into_states();
        let mut regions = List::with_room(budget, sizes.len())?;
        let (mut rest, mut charge) = (states.drain(..), Charge::default());
        for &size in sizes.iter() {
            let mut region = budget.empty_vec(&mut charge, size)?;
            region.extend(rest.by_ref().take(size));
            regions.push(region);
        }
        Ok(regions.into_vec())
    }
}
