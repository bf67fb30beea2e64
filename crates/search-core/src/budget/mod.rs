//! What a query may spend, in either search: depth, memory, threads and the caller's patience.

mod memory;
mod meter;
mod threads;
mod tuning;

pub(crate) use memory::filled;
pub(crate) use tuning::Tuning;

use crate::Error;
use memory::Memory;
use meter::Meter;
use threads::Threads;

/// Everything that an engine needs besides the rules and its own buffers.
#[derive(Default)]
pub(crate) struct Budget {
    max_depth: Option<u32>,
    memory: Memory,
    meter: Meter,
    threads: Threads,
    pub tuning: Tuning,
}

impl Budget {
    /// Starts the accounts of a new query.
    #[inline]
    pub fn begin(&mut self) {
        self.meter.restart();
        self.memory.restart();
    }

    pub fn limit_depth(&mut self, depth: u32) {
        self.max_depth = Some(depth);
    }

    #[inline]
    pub fn max_depth(&self) -> Option<u32> {
        self.max_depth
    }

    pub fn depth_error(&self, limit: u32) -> Error {
        Error::DepthLimit { limit, progress: self.progress() }
    }
}
