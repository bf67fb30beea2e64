//! How far a query has got.

use std::fmt;

/// How far a query has got. [`Search::with_progress`](crate::Search::with_progress) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The depth reached: for a search from both ends the sum of the two, and for a search by cost
    /// the cost, up to `u32::MAX`.
    pub depth: u32,
    /// How many times the moves of a state have been followed.
    pub expanded: u64,
}

impl Progress {
    #[inline]
    pub(crate) fn depth_for(cost: u64) -> u32 {
        u32::try_from(cost).unwrap_or(u32::MAX)
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at depth {} with {} states expanded", self.depth, self.expanded)
    }
}
