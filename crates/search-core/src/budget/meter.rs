//! Counts work, and lets the caller's progress callback cancel it.

use super::Budget;
use crate::{Error, Progress};
use std::ops::ControlFlow;

/// States expanded between two progress reports.
const REPORT_INTERVAL: u64 = 1 << 12;

type Observer = Box<dyn FnMut(Progress) -> ControlFlow<()> + Send>;

#[derive(Default)]
pub(super) struct Meter {
    progress: Progress,
    observer: Option<Observer>,
    next_report: u64,
}

impl Meter {
    #[inline]
    pub fn restart(&mut self) {
        (self.progress, self.next_report) = (Progress::default(), 0);
    }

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

impl Budget {
    pub fn observe(&mut self, observer: Observer) {
        self.meter.observer = Some(observer);
    }

    #[inline]
    pub fn progress(&self) -> Progress {
        self.meter.progress
    }

    /// Changes the record without a report.
    #[inline]
    pub fn progress_mut(&mut self) -> &mut Progress {
        &mut self.meter.progress
    }

    /// Counts `expanded` more states, and fails if the caller cancels.
    #[inline]
    pub fn tick(&mut self, expanded: u64) -> Result<(), Error> {
        self.meter.tick(expanded)
    }
}
