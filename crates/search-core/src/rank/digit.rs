//! One digit of a number in mixed bases, which every ranker is made of.

use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Digit {
    base: u32,
    /// `u64::MAX / base`, which turns a division into a multiplication.
    reciprocal: u64,
}

impl Digit {
    pub fn new(base: u32) -> Digit {
        Digit { base, reciprocal: u64::MAX / u64::from(base.max(1)) }
    }

    /// `number`, with `value` as one more digit at its end.
    #[inline(always)]
    #[track_caller]
    pub fn append(self, number: u32, value: u32) -> u32 {
        check_below("field", value, self.base.into());
        number.wrapping_mul(self.base).wrapping_add(value)
    }

    /// Takes the last digit off `number`.
    #[inline(always)]
    pub fn remove(self, number: &mut u32) -> u32 {
        let quotient = ((u128::from(self.reciprocal) * (u128::from(*number) + 1)) >> 64) as u32;
        std::mem::replace(number, quotient) - quotient * self.base
    }
}

/// The product of `bases`, unless it is over 2^32.
pub(super) fn state_count(bases: &[u32]) -> Result<u64, Error> {
    let product = bases.iter().fold(1u64, |product, &base| product.saturating_mul(base.into()));
    Error::check_size(product).map(|()| product)
}

#[inline(always)]
#[track_caller]
pub(super) fn check_below(what: &str, value: u32, size: u64) {
    if u64::from(value) >= size {
        out_of_range(what, value, size);
    }
}

#[cold]
#[track_caller]
fn out_of_range(what: &str, value: u32, size: u64) -> ! {
    panic!("{what} {value} is outside 0..{size}")
}
