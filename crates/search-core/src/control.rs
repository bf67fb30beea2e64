//! What may stop a query: its depth limit, its memory and the caller's progress callback.

use crate::engine::{Crew, Memory, Tuning};
use crate::Error;
use std::fmt;
use std::ops::ControlFlow;

/// States expanded between two progress reports.
const REPORT_INTERVAL: u64 = 1 << 12;

/// How far a query has got. [`Search::with_progress`](crate::Search::with_progress) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The depth reached: for a search from both ends the sum of the two, and for a search by cost
    /// the cost, up to `u32::MAX`.
    pub depth: u32,
    /// How many times the moves of a state have been followed.
    pub expanded: u64,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at depth {} with {} states expanded", self.depth, self.expanded)
    }
}

pub(crate) type Observer = Box<dyn FnMut(Progress) -> ControlFlow<()> + Send>;

/// Counts work, and reports it to the observer now and then.
#[derive(Default)]
pub(crate) struct Meter {
    pub progress: Progress,
    pub observer: Option<Observer>,
    next_report: u64,
}

impl Meter {
    #[inline]
    pub fn tick(&mut self, expanded: u64) -> Result<(), Error> {
        self.progress.expanded += expanded;
        if self.progress.expanded < self.next_report {
            return Ok(());
        }
        self.report()
    }

    #[cold]
    fn report(&mut self) -> Result<(), Error> {
        let progress = self.progress;
        self.next_report = progress.expanded + REPORT_INTERVAL;
        match self.observer.as_mut().map(|observer| observer(progress)) {
            Some(ControlFlow::Break(())) => Err(Error::Cancelled { progress }),
            _ => Ok(()),
        }
    }
}

/// Everything that an engine needs besides the rules and its own buffers.
#[derive(Default)]
pub(crate) struct Control {
    pub max_depth: Option<u32>,
    pub memory: Memory,
    pub meter: Meter,
    pub crew: Crew,
    pub tuning: Tuning,
}

impl Control {
    /// Starts the accounts of a new query.
    #[inline]
    pub fn begin(&mut self) {
        self.meter.progress = Progress::default();
        self.meter.next_report = 0;
        self.memory.reopen();
    }

    pub fn depth_error(&self, limit: u32) -> Error {
        Error::DepthLimit { limit, progress: self.meter.progress }
    }
}
