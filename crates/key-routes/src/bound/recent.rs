//! The results of a costly function, for the arguments met lately.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

/// Each slot has a result above its argument. It begins with zero for zero.
pub(crate) struct Recent(Vec<AtomicI64>);

impl Recent {
    pub fn new(bits: u32) -> Recent {
        Recent((0..1 << bits.min(13)).map(|_| AtomicI64::new(0)).collect())
    }

    #[inline(always)]
    pub fn get_or(&self, argument: u32, work_out: impl FnOnce() -> i64) -> i64 {
        let mixed = u64::from(argument.wrapping_mul(0x9E37_79B1));
        let slot = &self.0[((mixed * self.0.len() as u64) >> 32) as usize];
        let known = slot.load(Relaxed);
        if known as u32 == argument {
            return known >> 32;
        }
        let result = work_out();
        if i32::try_from(result).is_ok() {
            slot.store(result << 32 | i64::from(argument), Relaxed);
        }
        result
    }
}
