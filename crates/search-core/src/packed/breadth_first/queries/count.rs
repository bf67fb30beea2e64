//! How many shortest paths there are.

use crate::packed::breadth_first::{Keep, Tally};
use crate::{Count, Error, Search, Space};

impl<S: Space> Search<S> {
    /// The number of shortest paths from a start to a goal, where the sparse
    /// [`count_all_paths`](crate::sparse::Search::count_all_paths) counts those of any length.
    ///
    /// It is zero if there is none. Two moves between the same states count as two, and a repeated
    /// start as one.
    ///
    /// On top of what [`distance`](Self::distance) takes, it needs about 60 bytes for each state of
    /// the widest layer, and expands each state a second time, on one thread.
    ///
    /// # Errors
    /// Those of [every query](Search#errors).
    ///
    /// # Example
    /// ```
    /// use search_core::{from_fn, Search};
    ///
    /// let cube = from_fn(8, |corner| [1, 2, 4].map(|axis| (axis, corner ^ axis)));
    /// assert_eq!(Search::new(cube).count_paths([0], |corner| corner == 7)?.exact(), Some(6));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn count_paths(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        is_goal: impl Fn(u32) -> bool + Sync,
    ) -> Result<Count, Error> {
        self.begin_bfs(Keep::Nothing, starts)?;
        let Search { rules, budget, bfs, .. } = self;
        let mut tally = Tally::new(budget, bfs.states())?;
        let mut count = tally.total(&is_goal);
        while count == Count::from(0) && bfs.next_layer(rules, budget)? {
            tally.carry(&rules.space, budget, bfs.states())?;
            count = tally.total(&is_goal);
        }
        #[cfg(not(bundled))]
        self.check_reached()?;
        Ok(count)
    }
}
