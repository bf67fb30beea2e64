//! The rules, read backwards.

use crate::{Backwards, Predecessors, Space};

impl<S: Predecessors> Space for Backwards<S> {
    type Move = ();

    fn state_count(&self) -> u64 {
        self.0.state_count()
    }

    #[inline(always)]
    fn successors(&self, state: u32, mut emit: impl FnMut((), u32)) {
        self.0.predecessors(state, |previous| emit((), previous));
    }

    #[cfg(not(bundled))]
    const IS_BACKWARDS: bool = true;

    #[cfg(not(bundled))]
    fn forward_successors(&self, state: u32, emit: &mut dyn FnMut(u32)) {
        self.0.successors(state, |_, next| emit(next));
    }
}

impl<S: Predecessors> Predecessors for Backwards<S> {
    #[inline(always)]
    fn predecessors(&self, state: u32, mut emit: impl FnMut(u32)) {
        self.0.successors(state, |_, next| emit(next));
    }
}
