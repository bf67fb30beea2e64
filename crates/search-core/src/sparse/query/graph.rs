//! The query that leads back to the packed search.

use crate::sparse::engine::Step;
use crate::sparse::{Graph, Search, Space};
use crate::Error;

impl<S: Space> Search<S> {
    /// Every reachable state and move, as a packed space. The states are numbered in the order of
    /// their paths, so the distinct starts come first.
    ///
    /// It takes 16 bytes more than [`path`](Self::path) for each state, and 8 and a `Move` for each
    /// move. [`Graph`] has an example.
    pub fn graph(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Graph<S::State, S::Move>, Error> {
        let (mut walk, budget) = self.begin_walk(starts)?;
        let (mut first_moves, mut moves, mut step) = (Vec::new(), Vec::new(), Step::Layer);
        while step == Step::Layer {
            step = walk.step_noting(budget, |budget, from, step, to| {
                while first_moves.len() <= from as usize {
                    budget.push(&mut first_moves, moves.len())?;
                }
                budget.push(&mut moves, (step, to))
            })?;
        }
        budget.resize(&mut first_moves, walk.seen().len() + 1, moves.len())?;
        Graph::new(budget, walk.into_seen(), first_moves, moves)
    }
}
