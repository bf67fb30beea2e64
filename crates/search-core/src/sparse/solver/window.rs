//! Alpha and beta, as the thresholds of two tests.

use super::game::Scoring;
use super::interval::{Interval, INFINITY};
use crate::sparse::Space;
use crate::Turn;

/// The values that must be told apart. Of one that is under `least`, or at least `enough`, no more need
/// be known.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub least: i64,
    pub enough: i64,
}

impl Window {
    pub const ANY: Window = Window { least: 1 - INFINITY, enough: INFINITY };

    pub fn null(threshold: i64) -> Window {
        Window { least: threshold, enough: threshold }
    }

    #[inline(always)]
    pub fn is_null(self) -> bool {
        self.least == self.enough
    }

    /// For the moves after one that is worth `best`.
    #[inline(always)]
    pub fn above(self, best: i64) -> Window {
        Window { least: self.least.max(best + 1), ..self }
    }

    /// For the position after a move.
    #[inline(always)]
    pub fn after<S: Space, V: Scoring<S>>(self, turn: Turn) -> Window {
        let [least, enough] = [self.least, self.enough].map(|it| V::next_threshold(turn, it));
        match turn {
            Turn::Ends(_) => Window { least: enough, enough: least },
            Turn::Continues(_) => Window { least, enough },
        }
    }

    /// Without what is `known` already, which must not settle it.
    #[inline(always)]
    pub fn within(self, known: Interval) -> Window {
        Window { least: self.least.max(known.low + 1), enough: self.enough.min(known.high) }
    }

    /// What a search would return, if what is `known` makes that needless. An empty interval settles
    /// nothing, and so goes on to be reported.
    #[inline(always)]
    pub fn settle(self, known: Interval) -> Option<i64> {
        if known.low == known.high {
            Some(known.low)
        } else if known.is_empty() {
            None
        } else if known.low >= self.enough {
            Some(known.low)
        } else {
            (known.high < self.least).then_some(known.high)
        }
    }

    /// What a search has proved by returning `best`.
    #[inline(always)]
    pub fn proven_by(self, best: i64) -> Interval {
        Interval {
            low: if best >= self.least { best } else { -INFINITY },
            high: if best < self.enough { best } else { INFINITY },
        }
    }
}
