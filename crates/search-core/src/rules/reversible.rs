//! Backward rules for free, where every move can be undone.

use crate::{Predecessors, Space};

/// Gives [`Predecessors`] to a space in which every move can be undone by some move. It costs
/// nothing, and [`check_predecessors`](crate::check_predecessors) tests the claim.
///
/// ```
/// use search_core::{from_fn, Reversible, Search};
///
/// let switches = Reversible(from_fn(16, |on| [0, 1, 2, 3].map(|switch| (switch, on ^ 1 << switch))));
/// let path = Search::new(switches).path_between(0b0011, 0b0110)?.unwrap();
/// assert_eq!(path.moves(), [0, 2]);
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Reversible<S>(pub S);

impl<S: Space> Space for Reversible<S> {
    type Move = S::Move;

    fn state_count(&self) -> u64 {
        self.0.state_count()
    }

    #[inline(always)]
    fn successors(&self, state: u32, emit: impl FnMut(S::Move, u32)) {
        self.0.successors(state, emit);
    }

    #[inline(always)]
    fn block_successors(&self, block: u32, states: u64, emit: impl FnMut(u32, u64)) {
        self.0.block_successors(block, states, emit);
    }
}

impl<S: Space> Predecessors for Reversible<S> {
    #[inline(always)]
    fn predecessors(&self, state: u32, mut emit: impl FnMut(u32)) {
        self.0.successors(state, |_, previous| emit(previous));
    }
}
