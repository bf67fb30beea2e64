//! The query that leads back to the packed search.

use crate::sparse::breadth_first::Step;
use crate::sparse::{Graph, Search, Space};
use crate::store::Rows;
use crate::Error;

impl<S: Space> Search<S> {
    /// Every reachable state and move, as a packed space. The states are numbered in the order of
    /// their paths, so the distinct starts come first.
    ///
    /// It takes 16 bytes more than [`path`](Self::path) for each state, and 8 and a `Move` for each
    /// move. [`Graph`] has an example.
    ///
    /// # Errors
    /// Those of [every query](Search#errors).
    pub fn graph(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Graph<S::State, S::Move>, Error> {
        let (mut bfs, budget) = self.begin_bfs(starts)?;
        let (mut moves, mut step) = (Rows::new(), Step::Layer);
        while step == Step::Layer {
            step = bfs.step_noting(budget, |budget, from, step, to| {
                moves.push(budget, from, (step, to))
            })?;
        }
        moves.finish(budget, bfs.seen().len())?;
        Graph::new(budget, bfs.into_seen(), moves)
    }
}
