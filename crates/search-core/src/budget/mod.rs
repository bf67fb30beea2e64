//! What may stop a query: its depth limit, its memory and the caller's progress callback.

mod memory;
mod meter;
mod threads;
mod tuning;

pub(crate) use memory::filled;
pub(crate) use threads::Threads;
pub(crate) use tuning::Tuning;

use crate::Error;
use memory::Memory;
use meter::Meter;

/// Everything that an engine needs besides the rules and its own buffers.
#[derive(Default)]
pub(crate) struct Budget {
    pub max_depth: Option<u32>,
    pub memory: Memory,
    pub meter: Meter,
    pub threads: Threads,
    pub tuning: Tuning,
}

impl Budget {
    /// Starts the accounts of a new query.
    #[inline]
    pub fn begin(&mut self) {
        self.meter.restart();
        self.memory.reopen();
    }

    pub fn depth_error(&self, limit: u32) -> Error {
        Error::DepthLimit { limit, progress: self.meter.progress }
    }
}
