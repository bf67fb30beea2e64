//! Moves that leave the space.

use crate::Error;

/// The smallest out-of-range state that a layer has led to: the smallest, so that the error does
/// not depend on the order in which the layer is expanded.
#[derive(Clone, Copy, Default)]
pub(crate) struct OutOfRange(pub Option<u32>);

impl OutOfRange {
    #[inline(always)]
    pub fn note(&mut self, state: u32) {
        self.0 = Some(self.0.map_or(state, |least| least.min(state)));
    }

    #[inline]
    pub fn check(self, state_count: u64) -> Result<(), Error> {
        self.0.map_or(Ok(()), |state| Err(Error::OutOfRange { state, state_count }))
    }
}
