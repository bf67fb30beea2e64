//! Counts work, and lets the caller's progress callback cancel it.

use super::{Budget, Tuning};
use crate::{Error, Progress};
use std::ops::ControlFlow;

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
    pub fn tick(&mut self, expanded: u64, tuning: &Tuning) -> Result<(), Error> {
        self.progress.expanded += expanded;
        if self.progress.expanded < self.next_report {
            return Ok(());
        }
        self.report(tuning.report_interval)
    }

    #[cold]
    fn report(&mut self, interval: u64) -> Result<(), Error> {
        let progress = self.progress;
        self.next_report = progress.expanded + interval;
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
        self.meter.tick(expanded, &self.tuning)
    }
}
