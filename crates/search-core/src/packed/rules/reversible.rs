//! Backward rules for free, where every move can be undone.

use crate::{Predecessors, Reversible, Space};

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
