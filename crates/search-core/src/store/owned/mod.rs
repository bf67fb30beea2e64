//! What states own on the heap, which no list of them shows.

mod estimate;

pub(crate) use estimate::heap_bytes;

use crate::budget::{items_in, Budget, Charge};
use crate::Error;

/// A step is at most so many states, and about so many bytes.
const STEP_STATES: u64 = 256;
const STEP_BYTES: u64 = 64 << 10;
/// States that own nothing have steps too, at which the system is asked for the next one's pages.
const PLAIN_STEP_BYTES: usize = 2 << 20;
/// One state in so many is measured, and at least one of each step.
const SAMPLE_SHARE: usize = 32;

/// The charge for what the states of one list own. It rises a step at a time, by a sample of each,
/// so it follows states that grow. For a stack, it is the charge for the greatest height so far.
#[derive(Default)]
pub(crate) struct HeapCharge {
    charge: Charge,
    /// The states that are paid for, and how many more make the next step.
    covered: usize,
    step: usize,
    /// What [`due_at`](Self::due_at) gave last, so that the test for each state is one comparison.
    next_due: usize,
}

impl HeapCharge {
    /// A list of `T` may grow to this length before [`cover`](Self::cover) is due.
    #[inline(always)]
    pub fn due_at<T>(&self) -> usize {
        match std::mem::needs_drop::<T>() {
            true => self.covered + self.step.max(1),
            false => {
                self.covered.saturating_add(items_in::<T>(PLAIN_STEP_BYTES, u32::MAX as usize >> 8))
            }
        }
    }

    /// Pays for the whole steps of `items`. `bytes_of` gives the [`heap_bytes`] of one.
    #[inline(always)]
    pub fn cover<T>(
        &mut self,
        budget: &mut Budget,
        items: &[T],
        bytes_of: impl Fn(&T) -> u64,
    ) -> Result<(), Error> {
        if items.len() < self.next_due {
            return Ok(());
        }
        while items.len() >= self.due_at::<T>() {
            let end = self.due_at::<T>();
            budget.expect_writes(((end - self.covered) * std::mem::size_of::<T>()) as u64)?;
            if std::mem::needs_drop::<T>() {
                self.measure(budget, end, &|place| bytes_of(&items[place]))?;
            }
            self.covered = end;
        }
        self.next_due = self.due_at::<T>();
        Ok(())
    }

    #[cold]
    fn measure(
        &mut self,
        budget: &mut Budget,
        end: usize,
        bytes_at: &dyn Fn(usize) -> u64,
    ) -> Result<(), Error> {
        let length = end - self.covered;
        let samples = length.div_ceil(SAMPLE_SHARE);
        // Scattered, as sizes often repeat with the number of moves.
        let place = |sample| self.covered + super::hash_of(&(end, sample)) as usize % length;
        let each = (0..samples).map(place).map(bytes_at).sum::<u64>() / samples as u64;
        budget.charge(&mut self.charge, each * length as u64)?;
        budget.heap_per_state = each;
        let step = (STEP_BYTES / each.max(1)).min(STEP_STATES).min(end as u64 / 2).max(1);
        self.step = step as usize;
        budget.expect_heap(each * step)
    }
}
