//! The reachable part of a sparse space, as a packed one.

use crate::budget::Budget;
use crate::sparse::numbering::Numbering;
use crate::store::Rows;
use crate::{Error, Predecessors, Space};
use std::fmt;
use std::hash::Hash;

/// States of type `T` numbered without gaps, and the moves `M` between them.
///
/// It is a packed [`Space`] with [`Predecessors`], even where moves are one-way, so every packed
/// query and table works on it.
///
/// ```
/// use search_core::{sparse, Search};
///
/// // Take one coin or three from a heap, and leave exactly four.
/// let takes = sparse::from_fn(|&heap: &u32, emit| {
///     [1, 3].into_iter().filter(|&take| take <= heap).for_each(|take| emit(take, heap - take));
/// });
/// let graph = sparse::Search::new(takes).graph([9])?;
/// let goal = graph.number(&4).unwrap();
///
/// let lost = Search::new(&graph).dead_ends([0], |number| number == goal)?;
/// assert!(lost.len() == 4 && lost.iter().all(|&number| *graph.state(number) < 4));
/// # Ok::<(), search_core::Error>(())
/// ```
pub struct Graph<T, M> {
    pub(super) states: Numbering<T>,
    pub(super) moves: Rows<(M, u32)>,
    /// The states with a move to each state.
    sources: Rows<u32>,
}

impl<T: Eq + Hash + Sync, M> Graph<T, M> {
    pub(super) fn new(
        budget: &mut Budget,
        states: Numbering<T>,
        moves: Rows<(M, u32)>,
    ) -> Result<Self, Error> {
        let turned = |from| moves.of(from).iter().map(move |&(_, to)| (to, from));
        let turned = (0..states.len() as u32).flat_map(turned);
        let sources = Rows::sorted(budget, states.len(), turned)?;
        Ok(Graph { states, moves, sources })
    }

    /// The state with this number.
    ///
    /// # Panics
    /// If `number` is not below [`state_count`](Space::state_count).
    #[track_caller]
    pub fn state(&self, number: u32) -> &T {
        &self.states.states()[number as usize]
    }

    /// The number of `state`, or `None` if it cannot be reached.
    pub fn number(&self, state: &T) -> Option<u32> {
        self.states.number(state)
    }

    /// The numbers of the states that `wanted` accepts, such as the goals, in ascending order.
    pub fn numbers_where<'a>(
        &'a self,
        wanted: impl Fn(&T) -> bool + 'a,
    ) -> impl Iterator<Item = u32> + 'a {
        (0..self.states.len() as u32).filter(move |&number| wanted(self.state(number)))
    }
}

impl<T: Eq + Hash + Sync, M: Copy + Sync> Space for Graph<T, M> {
    type Move = M;

    fn state_count(&self) -> u64 {
        self.states.len() as u64
    }

    #[inline]
    fn successors(&self, state: u32, mut emit: impl FnMut(M, u32)) {
        self.moves.of(state).iter().for_each(|&(step, next)| emit(step, next));
    }
}

impl<T: Eq + Hash + Sync, M: Copy + Sync> Predecessors for Graph<T, M> {
    #[inline]
    fn predecessors(&self, state: u32, emit: impl FnMut(u32)) {
        self.sources.of(state).iter().copied().for_each(emit);
    }
}

impl<T, M> fmt::Debug for Graph<T, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph")
            .field("state_count", &self.moves.state_count())
            .finish_non_exhaustive()
    }
}
