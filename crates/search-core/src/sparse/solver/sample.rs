//! A few small subtrees of the search, spread over its work. Trials and checks run on them.

use super::game::Test;
use crate::budget::Budget;
use crate::store::List;
use crate::Error;

pub(super) struct Sample<T> {
    pub tests: List<Test<T>>,
    /// Each took from this many positions to four times as many.
    pub size: u64,
    /// The positions that it stands for.
    pub work: u64,
    /// The positions expanded between two, and the count at which the next is wanted.
    spacing: u64,
    due: u64,
}

impl<T> Sample<T> {
    pub fn none() -> Self {
        Sample { tests: List::new(), size: 0, work: 0, spacing: 0, due: u64::MAX }
    }

    /// For `count` subtrees of about `size`, from the next `work` positions.
    pub fn new(budget: &mut Budget, count: usize, size: u64, work: u64) -> Result<Self, Error> {
        let mut tests = List::new();
        tests.make_room_for_states(budget, count)?;
        Ok(Sample { tests, size, work, spacing: work / count as u64 * 3 / 4, due: 0 })
    }

    #[inline(always)]
    pub fn wants(&self, work: u64, expanded: u64) -> bool {
        expanded >= self.due && (self.size..=4 * self.size).contains(&work)
    }

    #[cold]
    pub fn add(&mut self, test: Test<T>, expanded: u64) {
        self.tests.push(test);
        let is_complete = self.tests.len() == self.tests.capacity();
        self.due = if is_complete { u64::MAX } else { expanded + self.spacing };
    }
}
