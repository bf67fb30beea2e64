//! The query for every optimal solution.

use crate::sparse::engine::find_optimal;
use crate::sparse::{Search, Solutions, Space};
use crate::Error;

impl<S: Space> Search<S> {
    /// Every solution of the lowest cost, or `None` if there is none. A solution ends at its first
    /// goal. The arguments are those of [`astar`](Self::astar): with no costs or bound, pass `|_| 1`
    /// and `|_| 0`.
    ///
    /// It expands every state whose cost plus `lower_bound` is within the answer, and those of the
    /// solutions once more. It takes up to 14 bytes a state more than `astar`, and 9 for each free
    /// move that ties. It fails with [`Error::EndlessSolutions`] if a solution can go round a circle
    /// that costs nothing.
    ///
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
    #[allow(clippy::type_complexity)]
    pub fn solutions(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        cost_of: impl Fn(S::Move) -> u32 + Sync,
        lower_bound: impl Fn(&S::State) -> u64 + Sync,
        is_goal: impl Fn(&S::State) -> bool + Sync,
    ) -> Result<Option<Solutions<S::State, S::Move>>, Error> {
        let ((space, _), budget) = self.begin_query();
        let optimal = find_optimal(space, budget, starts, cost_of, lower_bound, is_goal)?;
        optimal.map(|optimal| Solutions::new(budget, optimal)).transpose()
    }
}
