//! A packed space of any size up to the largest.

use search_core::{Predecessors, Space};

/// States of `bits` bits, where a move flips one of the bits in `flips`.
pub struct Hypercube {
    pub bits: u32,
    pub flips: std::ops::Range<u32>,
}

impl Space for Hypercube {
    type Move = u32;

    fn state_count(&self) -> u64 {
        1 << self.bits
    }

    fn successors(&self, state: u32, mut emit: impl FnMut(u32, u32)) {
        self.flips.clone().for_each(|bit| emit(bit, state ^ 1 << bit));
    }
}

impl Predecessors for Hypercube {
    fn predecessors(&self, state: u32, mut emit: impl FnMut(u32)) {
        self.successors(state, |_, previous| emit(previous));
    }
}
