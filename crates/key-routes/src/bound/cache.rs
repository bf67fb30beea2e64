//! A direct-mapped cache for the results of a costly function.

use crate::memory::collect;
use crate::Shortage;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

const MOST_BITS: u32 = 13;

/// A slot has a result in its high half and the argument in its low half. Slots begin as zero, so
/// the function must give zero for zero. They are atomic because a search's bound must be `Sync`.
pub(crate) struct Cache(Vec<AtomicI64>);

impl Cache {
    /// With `2^bits` slots, up to a limit.
    pub fn new(bits: u32) -> Result<Cache, Shortage> {
        collect((0..1 << bits.min(MOST_BITS)).map(|_| AtomicI64::new(0))).map(Cache)
    }

    #[inline(always)]
    pub fn get_or(&self, argument: u32, work_out: impl FnOnce() -> i64) -> i64 {
        let hash = u64::from(argument.wrapping_mul(0x9E37_79B1));
        let slot = &self.0[((hash * self.0.len() as u64) >> 32) as usize];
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
