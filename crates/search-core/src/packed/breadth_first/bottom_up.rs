//! A wide layer found from the other side: each unseen state asks whether it has a seen predecessor.
//!
//! Any such predecessor is in the current layer, or the state would have been seen by now.

use crate::store::{has_bit, ones};
use crate::{Backwards, Predecessors, Space};

/// Writes the next layer's part of the blocks from the first given, for the states seen so far.
/// Returns how many states it asked.
type Finder<S> = fn(&S, usize, &[u64], &mut [u64]) -> u64;

/// What a search needs to find a layer bottom-up. Only `with_bottom_up` knows that the rules have
/// predecessors, so it leaves these functions for the queries that do not.
pub(crate) struct BottomUp<S> {
    pub find: Finder<S>,
    #[cfg(not(bundled))]
    pub predecessors: crate::packed::check::PredecessorsOf<S>,
}

impl<S: Predecessors> BottomUp<S> {
    pub fn new() -> Self {
        BottomUp {
            find: |space, first, seen, found| next_to_seen(&Backwards(space), first, seen, found),
            #[cfg(not(bundled))]
            predecessors: crate::packed::check::predecessors_of,
        }
    }
}

/// Rules as a breadth-first search takes them.
pub(crate) struct LayerRules<S> {
    pub space: S,
    /// `Some` if `with_bottom_up` lets the rules be called on states that cannot be reached.
    pub bottom_up: Option<BottomUp<S>>,
}

impl<S: Predecessors> LayerRules<S> {
    pub fn backwards(&self) -> LayerRules<Backwards<&S>> {
        LayerRules {
            space: Backwards(&self.space),
            bottom_up: self.bottom_up.as_ref().map(|_| BottomUp::new()),
        }
    }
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
