//! The hash by which a sparse search files a state.
//!
//! Small states are often neighbouring numbers, or the cells of a grid. Multiples of the golden ratio
//! spread those more evenly than chance does, so that nearly each finds its own slot free. Some strides
//! would crowd a table that way. So only a few low bits of a state are treated thus, which bounds any
//! crowd, and the hash of all the other bits is added.

use super::hash::quick_hasher;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::mem::size_of;

const SPREAD_BITS: usize = 20;
/// A larger state is hashed whole.
const MOST_BYTES: usize = 16;
/// Factors are the fractional parts of numbers, in 64 bits. This one is for a state of one number.
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
/// For any other. It is close to 2cos(2π/7), and its square in 64 bits is close to the square of that.
/// Those two do for a grid what the golden ratio does for a line.
const GRID_FACTOR: u64 = 0x3F3A_0E28_D990_4C91;

/// What a state has written so far.
#[derive(Clone, Copy, PartialEq)]
enum Written {
    Nothing,
    /// All of it has been taken, so there is nothing else to hash.
    OneSmallNumber,
    More,
}

/// It takes low bits from each number of a `T`, in proportion to the number's size.
struct Spreader<H, T> {
    rest: H,
    sum: u64,
    written: Written,
    state: PhantomData<T>,
}

/// So little code is left that a derived `Hash` is still inlined.
macro_rules! take_low_bits {
    ($($method:ident: $number:ty),*) => {$(
        #[inline(always)]
        fn $method(&mut self, number: $number) {
            let (own, all) = (size_of::<$number>(), size_of::<T>());
            let bits = (SPREAD_BITS * own / all.max(own)).min(8 * own - 1);
            let factor = if own == all { GOLDEN_RATIO } else { GRID_FACTOR };
            let low = number as u64 & ((1 << bits) - 1);
            self.sum = self.sum.wrapping_add(low).wrapping_mul(factor);
            self.rest.$method(number >> bits);
            let is_all = self.written == Written::Nothing && own == all && number >> bits == 0;
            self.written = if is_all { Written::OneSmallNumber } else { Written::More };
        }
    )*};
}

impl<H: Hasher, T> Hasher for Spreader<H, T> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.rest.write(bytes);
        self.written = Written::More;
    }

    #[inline(always)]
    fn write_u128(&mut self, number: u128) {
        self.rest.write_u128(number);
        self.written = Written::More;
    }

    take_low_bits!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize);

    #[inline(always)]
    fn finish(&self) -> u64 {
        if self.written == Written::OneSmallNumber {
            return self.sum;
        }
        // The product carries every bit of the quick hash into the high ones, which choose the slot.
        self.rest.finish().wrapping_mul(GOLDEN_RATIO).wrapping_add(self.sum)
    }
}

#[inline(always)]
pub(crate) fn spread_hash<T: Hash>(state: &T) -> u64 {
    // A size that is no power of two means three numbers or more, for which the factors cost more than they gain.
    if size_of::<T>() > MOST_BYTES
        || !size_of::<T>().is_power_of_two()
        || std::mem::needs_drop::<T>()
    {
        return super::hash_of(state);
    }
    let mut hasher = Spreader {
        rest: quick_hasher(),
        sum: 0,
        written: Written::Nothing,
        state: PhantomData::<T>,
    };
    state.hash(&mut hasher);
    hasher.finish()
}

#[test]
fn lines_and_grids_are_spread_evenly_and_no_stride_is_crowded() {
    /// The most hashes that share their first so many bits, and how many share them with an earlier one.
    fn crowding(hashes: impl Iterator<Item = u64>, bits: u32) -> (u32, u32) {
        let mut counts = vec![0u32; 1 << bits];
        hashes.for_each(|hash| counts[(hash >> (64 - bits)) as usize] += 1);
        (*counts.iter().max().unwrap(), counts.iter().map(|count| count.saturating_sub(1)).sum())
    }
    assert_eq!(crowding((0..10_000u32).map(|at| spread_hash(&at)), 15), (1, 0));
    // By chance, 1,380 would.
    assert!(crowding((0..10_000i32).map(|at| spread_hash(&(at / 100, at % 100))), 15).1 < 300);
    let name = |at: usize| (at.to_string(), 7usize);
    assert!(crowding((0..10_000).map(|at| spread_hash(&[at / 100, at % 100])), 13).0 < 12);
    assert!(crowding((0..10_000u64).map(|at| spread_hash(&at.to_be_bytes())), 13).0 < 12);
    assert!(crowding((0..10_000).map(|at| spread_hash(&&name(at))), 13).0 < 12);
    assert!(crowding((0..10_000u16).map(|at| spread_hash(&Some(at))), 13).0 < 12);
    assert!(
        crowding(
            (0..1 << 12).map(|at: u16| spread_hash(&(at & 7, at >> 3 & 7, at >> 6 & 7, at >> 9))),
            13
        )
        .0 < 12
    );
    for shift in 0..=48 {
        let (word, pair) =
            (|at: u64| at << shift, |at: u64| (at >> 8 << shift, (at % 256) << shift));
        assert!(crowding((0..40_000).map(|at| spread_hash(&word(at))), 13).0 < 50, "{shift}");
        assert!(crowding((0..40_000).map(|at| spread_hash(&pair(at))), 13).0 < 50, "{shift}");
    }
    for stride in [987, 1024, 6765, 46_368, 65_536, 832_040, 1 << 32, 4_807_526_976u64] {
        assert!(crowding((0..40_000).map(|at| spread_hash(&(at * stride))), 13).0 < 50, "{stride}");
    }
}
