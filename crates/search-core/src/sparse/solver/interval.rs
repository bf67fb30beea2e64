//! What is known of a value.

/// Beyond every value, with room for the points of any line of play to be added to it.
pub(super) const INFINITY: i64 = 1 << 61;

/// The value is in `low..=high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    pub const ANY: Interval = Interval { low: -INFINITY, high: INFINITY };
    /// The best of no moves.
    pub const WORST: Interval = Interval::exactly(-INFINITY);

    pub const fn exactly(value: i64) -> Interval {
        Interval { low: value, high: value }
    }

    /// What both say of one value.
    #[inline(always)]
    pub fn and(self, other: Interval) -> Interval {
        Interval { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// What is known of the greater of two values.
    #[inline(always)]
    pub fn max(self, other: Interval) -> Interval {
        Interval { low: self.low.max(other.low), high: self.high.max(other.high) }
    }

    /// Only rules that break a promise lead to this.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    /// Whether it tells if the value is at least `threshold`.
    #[inline(always)]
    pub fn decides(self, threshold: i64) -> bool {
        self.low >= threshold || self.high < threshold
    }
}
