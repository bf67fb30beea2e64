//! The two basic queries: how many moves, and which.

use crate::packed::breadth_first::{shortest_path, Keep, Step};
use crate::{Error, Path, Search, Space};

impl<S: Space> Search<S> {
    /// The fewest moves from any start to any goal, or `None` if no goal can be reached.
    ///
    /// It takes one bit a state while layers are thin, and three once they are wide.
    ///
    /// # Errors
    /// Those of [every query](Search#errors).
    ///
    /// # Example
    /// ```
    /// use search_core::{from_fn, Search};
    ///
    /// let mut search = Search::new(from_fn(100, |n| [((), n * 2 % 100)]));
    /// assert_eq!(search.distance([1, 3], |n| n == 24), Ok(Some(3)));
    /// assert_eq!(search.distance([1, 3], |n| n == 25), Ok(None));
    /// ```
    pub fn distance(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        is_goal: impl Fn(u32) -> bool + Sync,
    ) -> Result<Option<u32>, Error> {
        self.begin_bfs(Keep::Nothing, starts)?;
        let mut step = self.bfs.first_step(&is_goal);
        while step == Step::Layer {
            self.bfs.skip_layers(
                &self.rules.space,
                &mut self.budget,
                usize::MAX,
                &is_goal,
                drop,
            )?;
            step = self.bfs.step(&self.rules, &mut self.budget, Some(&is_goal))?;
        }
        #[cfg(not(bundled))]
        self.check_reached()?;
        Ok((step == Step::Goal).then_some(self.bfs.depth()))
    }

    /// A shortest path from any start to any goal, or `None` if there is none. Ties go to the
    /// earliest start, then to the earliest-emitted move at the first difference.
    ///
    /// On top of what [`distance`](Self::distance) takes, it keeps 8 bytes for each state of a thin
    /// layer, and log2(wide layers) bits a state. Wide layers are expanded twice.
    ///
    /// # Errors
    /// Those of [every query](Search#errors).
    ///
    /// # Example
    /// ```
    /// use search_core::{from_fn, Search};
    ///
    /// let space = from_fn(100, |n| [('+', (n + 1) % 100), ('*', n * 2 % 100)]);
    /// let path = Search::new(space).path([1], |n| n == 10)?.unwrap();
    /// assert_eq!(path.moves(), ['+', '*', '+', '*']);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn path(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        is_goal: impl Fn(u32) -> bool + Sync,
    ) -> Result<Option<Path<S::Move>>, Error> {
        self.begin_bfs(Keep::Trail, starts)?;
        let path = shortest_path(&self.rules, &mut self.budget, &mut self.bfs, is_goal)?;
        #[cfg(not(bundled))]
        self.check_reached()?;
        Ok(path)
    }
}
