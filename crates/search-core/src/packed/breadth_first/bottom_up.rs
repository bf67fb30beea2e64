//! A wide layer found from the other side: each unseen state asks whether it has a seen predecessor.
//!
//! Any such predecessor is in the current layer, or the state would have been seen by now.

use crate::store::{has_bit, ones, WithMethod};
use crate::{Backwards, Predecessors, Space};

/// Rules as a breadth-first search takes them, with the caller's leave to show them any state, or without.
pub(crate) trait LayerRules: Space {
    fn allows_bottom_up(&self) -> bool {
        false
    }

    /// Writes the next layer's part of the blocks from `first_block` on. Returns the states asked.
    fn find_bottom_up(&self, _first_block: usize, _seen: &[u64], _found: &mut [u64]) -> u64 {
        0
    }
}

pub(crate) fn allow_bottom_up<S: Predecessors>(space: &mut WithMethod<S>) {
    space.set_method(|space, first, seen, found| {
        next_to_seen(&Backwards(space), first, seen, found)
    });
}

/// Writes the unseen states that have a move to a seen one.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn next_to_seen<S: Space>(space: &S, first_block: usize, seen: &[u64], found: &mut [u64]) -> u64 {
    let mut asked = 0;
    for ((found, &own), block) in found.iter_mut().zip(&seen[first_block..]).zip(first_block..) {
        let in_space = space.state_count().saturating_sub(block as u64 * 64).min(64) as u32;
        let unseen = !own & !u64::MAX.checked_shl(in_space).unwrap_or(0);
        asked += u64::from(unseen.count_ones());
        let mut hits = 0;
        for bit in ones(unseen) {
            let mut hit = false;
            space.successors((block as u32) << 6 | bit, |_, next| {
                hit = hit || has_bit(seen, next);
            });
            hits |= u64::from(hit) << bit;
        }
        *found = hits;
    }
    asked
}

impl<S: Space> LayerRules for WithMethod<S> {
    fn allows_bottom_up(&self) -> bool {
        self.has_method()
    }

    fn find_bottom_up(&self, first_block: usize, seen: &[u64], found: &mut [u64]) -> u64 {
        self.call(first_block, seen, found).unwrap_or(0)
    }
}

impl<S: Predecessors> LayerRules for Backwards<&WithMethod<S>> {
    fn allows_bottom_up(&self) -> bool {
        self.0.has_method()
    }

    fn find_bottom_up(&self, first_block: usize, seen: &[u64], found: &mut [u64]) -> u64 {
        next_to_seen(self.0, first_block, seen, found)
    }
}

impl<S: Space> Space for WithMethod<S> {
    type Move = S::Move;

    #[inline(always)]
    fn state_count(&self) -> u64 {
        self.value().state_count()
    }

    #[inline(always)]
    fn successors(&self, state: u32, emit: impl FnMut(S::Move, u32)) {
        self.value().successors(state, emit);
    }

    #[inline(always)]
    fn block_successors(&self, block: u32, states: u64, emit: impl FnMut(u32, u64)) {
        self.value().block_successors(block, states, emit);
    }
}

impl<S: Predecessors> Predecessors for WithMethod<S> {
    #[inline(always)]
    fn predecessors(&self, state: u32, emit: impl FnMut(u32)) {
        self.value().predecessors(state, emit);
    }
}
