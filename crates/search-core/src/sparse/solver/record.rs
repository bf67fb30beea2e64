//! What a search found out about a position, in 16 bytes.

use super::interval::Interval;
use std::num::NonZeroU64;

/// A bound is kept in 48 bits. One beyond them is kept as a weaker one, which is still true.
const FARTHEST: i64 = (1 << 47) - 1;

/// Tells a test from the 255 before it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Stamp(u8);

impl Stamp {
    pub fn next(self) -> Stamp {
        Stamp(self.0.wrapping_add(1))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Record {
    /// The lower bound, above the hint.
    low: i64,
    /// The upper bound, above the stamp and the work. Its lowest bit is set, so a free entry takes no more room.
    high: NonZeroU64,
}

impl Record {
    /// The most that [`work`](Self::work) can be.
    pub const MOST_WORK: usize = 64;

    /// Whether it would keep `value` exactly.
    #[inline(always)]
    pub fn can_hold(value: i64) -> bool {
        value.abs() < FARTHEST
    }

    /// For a search of so many `positions`.
    #[inline(always)]
    pub fn new(value: Interval, hint: u16, stamp: Stamp, positions: u64) -> Record {
        Record::pack(value, hint, stamp, (64 - positions.leading_zeros()) as usize)
    }

    #[inline(always)]
    fn pack(value: Interval, hint: u16, stamp: Stamp, work: usize) -> Record {
        let [low, high] = [value.low, value.high].map(|it| it.clamp(-FARTHEST, FARTHEST) << 16);
        let high = NonZeroU64::MIN | high as u64 | u64::from(stamp.0) << 8 | (work as u64) << 1;
        Record { low: low | i64::from(hint), high }
    }

    #[inline(always)]
    pub fn value(self) -> Interval {
        let (low, high) = (self.low >> 16, self.high.get() as i64 >> 16);
        Interval {
            low: if low == -FARTHEST { Interval::ANY.low } else { low },
            high: if high == FARTHEST { Interval::ANY.high } else { high },
        }
    }

    /// The move that cut off last, as part of the hash of the class that it leads to. Unlike its place
    /// among the moves, that is the same in every mirror image.
    #[inline(always)]
    pub fn hint(self) -> u16 {
        self.low as u16
    }

    /// Of the latest test that searched it.
    #[inline(always)]
    pub fn stamp(self) -> Stamp {
        Stamp((self.high.get() >> 8) as u8)
    }

    /// The bits in the number of positions that its longest search took.
    #[inline(always)]
    pub fn work(self) -> usize {
        usize::from(self.high.get() as u8 >> 1)
    }

    /// What both this and a `later` search found.
    #[inline(always)]
    pub fn and(self, later: Record) -> Record {
        Record::pack(
            self.value().and(later.value()),
            later.hint(),
            later.stamp(),
            self.work().max(later.work()),
        )
    }
}
