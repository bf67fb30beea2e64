//! Counts work, and lets the caller's progress callback cancel it.

use super::Budget;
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

    /// Counts `expanded` more states, and fails if the caller cancels or the system runs out.
    #[inline]
    pub fn tick(&mut self, expanded: u64) -> Result<(), Error> {
        self.meter.progress.expanded += expanded;
        if self.meter.progress.expanded < self.meter.next_report {
            return Ok(());
        }
        self.report()
    }

    #[cold]
    fn report(&mut self) -> Result<(), Error> {
        let progress = self.meter.progress;
        let is_first = self.meter.next_report == 0;
        self.meter.next_report = progress.expanded + self.tuning.report_interval;
        if !is_first && !self.watch.poll(progress.expanded) {
            return Err(self.out_of_memory(0));
        }
        match self.meter.observer.as_mut().map(|observer| observer(progress)) {
            Some(ControlFlow::Break(())) => Err(Error::Cancelled { progress }),
            _ => Ok(()),
        }
    }
}
