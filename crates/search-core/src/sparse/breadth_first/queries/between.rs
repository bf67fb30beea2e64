//! The query between two known states, which searches from both ends.

use crate::sparse::breadth_first::meet::search_both_ends;
use crate::sparse::{Predecessors, Search};
use crate::{Error, Path};

impl<S: Predecessors> Search<S> {
    /// The path that [`path`](Self::path) gives from `start` to `goal`, found from both ends. Where
    /// layers grow geometrically, it meets about the square root of the states that `path` does.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), and [`Error::BadRules`] if the predecessors prove
    /// wrong.
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Reversible, Search};
    ///
    /// let switches = from_fn(|&on: &u64, emit| (0..64).for_each(|bit| emit(bit, on ^ 1 << bit)));
    /// let path = Search::new(Reversible(switches)).path_between(0, 0b1111 << 60)?.unwrap();
    /// assert_eq!(path.moves(), [60, 61, 62, 63]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    #[allow(clippy::type_complexity)]
    pub fn path_between(
        &mut self,
        start: S::State,
        goal: S::State,
    ) -> Result<Option<Path<S::Move, S::State>>, Error> {
        let ((space, _), budget) = self.begin_query();
        search_both_ends(space, budget, start, goal)
    }
}
