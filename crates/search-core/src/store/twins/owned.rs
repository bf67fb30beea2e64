//! The twin of `owned` for bundles, in which what states own is not counted.

use crate::budget::Budget;
use crate::Error;

pub(crate) fn heap_bytes<T>(_state: &T) -> u64 {
    0
}

#[derive(Default)]
pub(crate) struct HeapCharge;

impl HeapCharge {
    pub fn due_at<T>(&self) -> usize {
        usize::MAX
    }

    pub fn cover<T>(&mut self, _: &mut Budget, _: &[T], _: impl Fn(&T) -> u64) -> Result<(), Error> {
        Ok(())
    }
}
