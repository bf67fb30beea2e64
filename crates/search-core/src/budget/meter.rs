//! Counts work, and lets the caller's progress callback cancel it.

use crate::{Error, Progress};
use std::ops::ControlFlow;

/// States expanded between two progress reports.
const REPORT_INTERVAL: u64 = 1 << 12;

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
