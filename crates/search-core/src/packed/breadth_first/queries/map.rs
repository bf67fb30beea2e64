//! Queries that return every state that they reach: a map of distances, and a flood fill.

use crate::budget::Charge;
use crate::packed::breadth_first::Keep;
use crate::store::List;
use crate::{Error, Search, Space, StateMap};

impl<S: Space> Search<S> {
    /// The fewest moves from a start to each state that can be reached. Besides the map, it takes up
    /// to three bits a state.
    ///
    /// # Errors
    /// Those of [every query](Search#errors).
    ///
    /// # Example
    /// ```
    /// use search_core::{from_fn, Search};
    ///
    /// let distances = Search::new(from_fn(10, |n| [((), (n + 2) % 10)])).distances([0])?;
    /// assert_eq!((distances[6], distances.get(7), distances.len()), (3, None, 5));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn distances(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
    ) -> Result<StateMap<u32>, Error> {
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
    /// use search_core::{from_fn, Search};
    ///
    /// let line = from_fn(1 << 32, |n| [((), n.wrapping_add(1)), ((), n.wrapping_sub(1))]);
    /// assert_eq!(Search::new(line).distances_within([0], 64)?.len(), 129);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn distances_within(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        moves: u32,
    ) -> Result<StateMap<u32>, Error> {
        self.begin_bfs(Keep::Layers, starts)?;
        let sizes = self.measure_layers(moves)?;
        self.bfs.drop_wide();
        let states = self.bfs.queue_mut().take_listed();
        let runs = sizes.iter().enumerate().map(|(depth, &size)| (depth as u32, size as usize));
        StateMap::new(&mut self.budget, self.rules.space.state_count(), states, runs, u32::MAX)
    }

    /// A flood fill from each start in turn. Each start that no earlier one has reached gives a
    /// list: itself, and then all that it reaches and no earlier one did, nearest first. Where moves
    /// can be undone, those are the connected components.
    ///
    /// Besides the lists, it takes up to three bits a state and 4 bytes for each state reached. A
    /// maximum depth holds for each region.
    ///
    /// # Errors
    /// Those of [every query](Search#errors).
    ///
    /// # Example
    /// ```
    /// use search_core::{from_fn, Search};
    ///
    /// let regions = Search::new(from_fn(6, |n| [((), (n + 2) % 6)])).regions(0..6)?;
    /// assert_eq!(regions, [[0, 2, 4], [1, 3, 5]]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn regions(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
    ) -> Result<Vec<Vec<u32>>, Error> {
        self.begin_query();
        #[cfg(not(bundled))]
        let starts = self.check_round_starts(starts)?;
        let Search { rules, budget, bfs, .. } = self;
        let state_count = rules.space.state_count();
        bfs.start(budget, state_count, Keep::Layers, [])?;
        let (mut regions, mut charge) = (List::new(), Charge::default());
        for start in starts {
            Error::check_range(start, state_count)?;
            if bfs.has_reached(start) {
                continue;
            }
            let first = bfs.queue.listed().len();
            bfs.go_on_from(budget, start)?;
            while bfs.next_layer(rules, budget)? {
                bfs.skip_layers(&rules.space, budget, usize::MAX, |_| false, drop)?;
            }
            let states = &bfs.queue.listed()[first..];
            let mut region = budget.empty_vec(&mut charge, states.len())?;
            region.extend_from_slice(states);
            regions.try_push(budget, region)?;
        }
        #[cfg(not(bundled))]
        self.check_reached()?;
        Ok(regions.into_vec())
    }
}
