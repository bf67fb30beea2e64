//! When a layer is wide enough for the dense engine.
//!
//! The queue pays for each state. The dense engine pays less for a state, but also for each chunk
//! that a layer touches, and several times that if a path must be traced back. So a layer is wide
//! when it has many states, and many in each of its chunks. A layer of a grid has not.
//! Where layers grow quickly, having many states is enough.

use super::{Keep, Queue};
use crate::budget::Budget;
use crate::store::{set_bit, Bits};

/// A layer is thin unless it has a state for every so many in the space.
const WIDE_SHARE: u64 = 2048;
/// The queue takes more memory than the bitsets. It gets a layer for speed alone only if a limit
/// leaves so many bytes for each state of the space, and it has listed no more than so many states.
const SPARE_BYTES: u64 = 16;
const MOST_LISTED: usize = 1 << 27;

#[derive(Default)]
pub(super) struct Threshold {
    /// By the size of the space alone.
    least: usize,
    /// By the layers that have been met.
    current: usize,
}

impl Threshold {
    #[inline]
    pub fn new(budget: &Budget, state_count: u64) -> Threshold {
        let least = widest_thin_layer(budget, state_count);
        Threshold { least, current: least }
    }

    /// The widest layer that `queue` should list.
    #[inline]
    pub fn width(&self, queue: &Queue) -> usize {
        if queue.listed().len() > MOST_LISTED {
            self.least
        } else {
            self.current
        }
    }

    /// Leaves every layer to the queue.
    pub fn lift(&mut self) {
        (self.least, self.current) = (usize::MAX, usize::MAX);
    }

    /// Whether a layer that was too wide is better off in the queue after all, by the first `count`
    /// of its states. If so, the threshold rises.
    #[cold]
    pub fn rise(&mut self, budget: &Budget, state_count: u64, queue: &Queue, count: usize) -> bool {
        if budget.spare() / SPARE_BYTES < state_count || queue.listed().len() > MOST_LISTED {
            return false;
        }
        let mut touched = vec![0; Bits::chunks_for(state_count).div_ceil(64)];
        let states = queue.overflow(count).iter();
        let chunks = states.filter(|&&state| set_bit(&mut touched, state >> 12)).count();
        let wanted =
            chunks * budget.tuning.states_per_chunk[usize::from(queue.keep() == Keep::Trail)];
        if count < wanted {
            self.current = wanted.max(count + count / 2);
        }
        count < wanted
    }
}

#[inline]
pub(crate) fn widest_thin_layer(budget: &Budget, state_count: u64) -> usize {
    budget.tuning.thin_width.max((state_count / WIDE_SHARE) as usize)
}
