//! What a move may cost, and how costs add up, in either search.

use crate::budget::Budget;
use crate::Error;

/// What a move may cost: any primitive integer. Totals and bounds are `u64`.
///
/// A query fails with [`Error::NegativeCost`] when it meets a cost below zero, and with
/// [`Error::CostOverflow`] when it has to go past a total of `u64::MAX`.
pub trait Cost: Integer {}

impl<C: Integer> Cost for C {}

pub trait Integer: Copy {
    /// Whether the moves between 2^32 states can add up to more than 64 bits.
    const IS_WIDE: bool = std::mem::size_of::<Self>() > 4;

    const IS_SIGNED: bool;

    fn is_below_zero(self) -> bool;

    fn to_u64(self) -> Option<u64>;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Integer for $integer {
            const IS_SIGNED: bool = Self::MIN != 0;

            #[inline(always)]
            fn is_below_zero(self) -> bool {
                self < Self::default()
            }

            #[inline(always)]
            fn to_u64(self) -> Option<u64> {
                u64::try_from(self).ok()
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

/// The `u64` nearest to a cost.
#[inline(always)]
pub(crate) fn clamped(cost: impl Cost) -> u64 {
    cost.to_u64().unwrap_or(if cost.is_below_zero() { 0 } else { u64::MAX })
}

/// A state's cost plus its lower bound, or `None` if that shows it to lead to no goal.
#[inline(always)]
pub(crate) fn estimate<C: Cost>(cost: u64, bound: u64) -> Option<u64> {
    let total = cost.saturating_add(bound);
    // No path of narrow costs is that dear.
    let is_hopeless = if C::IS_WIDE { bound == u64::MAX } else { total == u64::MAX };
    (!is_hopeless).then_some(total)
}

/// Adds costs up, and notes what goes wrong for a test outside the inner loop.
///
/// A total that overflows stays at `u64::MAX`. So it does no harm unless the search gets that far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Totals {
    has_negative: bool,
    has_overflowed: bool,
}

impl Totals {
    #[inline(always)]
    pub fn add<C: Cost>(&mut self, total: u64, cost: C) -> u64 {
        self.has_negative |= cost.is_below_zero();
        if !C::IS_WIDE {
            return total + clamped(cost);
        }
        let sum = cost.to_u64().and_then(|cost| total.checked_add(cost));
        self.has_overflowed |= sum.is_none();
        sum.unwrap_or(u64::MAX)
    }

    #[inline]
    pub fn check_signs<C: Cost>(self, budget: &Budget) -> Result<(), Error> {
        if C::IS_SIGNED && self.has_negative {
            return Err(Error::NegativeCost { progress: budget.progress() });
        }
        Ok(())
    }

    /// Fails unless `total` is exact.
    #[inline]
    pub fn check_total(self, budget: &Budget, total: u64) -> Result<(), Error> {
        if self.has_overflowed && total == u64::MAX {
            return Err(Error::CostOverflow { progress: budget.progress() });
        }
        Ok(())
    }
}
