//! The hash by which a sparse search files a state.
//!
//! Small states are often neighbouring numbers, or the cells of a grid. Multiples of the golden ratio
//! spread those more evenly than chance does, so that nearly each finds its own slot free. Some strides
//! would crowd a table that way. So only a few low bits of a state are treated thus, which bounds any
//! crowd, and the hash of all the other bits is added.

use super::hash::new_hasher;
use std::hash::{Hash, Hasher};
use std::mem::size_of;

const SPREAD_BITS: usize = 20;
/// A larger state is hashed whole.
const MOST_BYTES: usize = 16;
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// It takes low bits from each number of a state, in proportion to the number's size.
struct Spreader<H> {
    rest: H,
    state_bytes: usize,
    taken: u64,
    bits_left: usize,
}

macro_rules! take_low_bits {
    ($($method:ident: $number:ty),*) => {$(
        #[inline(always)]
        fn $method(&mut self, number: $number) {
            let share = SPREAD_BITS * size_of::<$number>() / self.state_bytes;
            let bits = share.min(self.bits_left).min(<$number>::BITS as usize - 1);
            self.taken = self.taken << bits | number as u64 & ((1 << bits) - 1);
            self.bits_left -= bits;
            self.rest.$method(number >> bits);
        }
    )*};
}

impl<H: Hasher> Hasher for Spreader<H> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.rest.write(bytes);
    }

    #[inline(always)]
    fn write_u128(&mut self, number: u128) {
        self.rest.write_u128(number);
    }

    take_low_bits!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize);

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.rest.finish().wrapping_add(self.taken.wrapping_mul(GOLDEN_RATIO))
    }
}

#[inline(always)]
pub(crate) fn spread_hash<T: Hash>(state: &T) -> u64 {
    let state_bytes = size_of::<T>();
    if !(1..=MOST_BYTES).contains(&state_bytes) || std::mem::needs_drop::<T>() {
        return super::hash_of(state);
    }
    let mut hasher = Spreader { rest: new_hasher(), state_bytes, taken: 0, bits_left: SPREAD_BITS };
    state.hash(&mut hasher);
    hasher.finish()
}
