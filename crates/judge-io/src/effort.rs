//! What a solver may spend, and a record of what it has spent.

use crate::Failure;
use search_core::{Error, Search, Space};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::Arc;

/// The threads and memory that a solver may use. The default is one thread and no memory limit.
#[derive(Clone, Debug, Default)]
pub struct Effort {
    threads: usize,
    memory_limit: Option<u64>,
    pub(crate) gauge: Arc<Gauge>,
}

/// The work so far, for `--stats` and the progress bar.
#[derive(Debug, Default)]
pub(crate) struct Gauge {
    /// States of finished searches, and of the one under way.
    pub finished: AtomicU64,
    pub running: AtomicU64,
    /// The most layers in one search.
    pub layers: AtomicU64,
    /// Steps of a job of known length.
    pub done: AtomicU64,
    pub planned: AtomicU64,
}

impl Effort {
    /// Allows up to `threads` threads. No answer depends on the number.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Effort {
        Effort { threads, ..self }
    }

    /// Refuses a puzzle rather than reserve more than `bytes` for one search or table.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Effort {
        Effort { memory_limit: Some(bytes), ..self }
    }
}

#[doc(hidden)]
impl Effort {
    pub fn threads(&self) -> usize {
        self.threads.max(1)
    }

    /// A search under these limits, to be used through [`Effort::ask`].
    pub fn search<S: Space>(&self, space: S) -> Search<S> {
        let gauge = Arc::clone(&self.gauge);
        let search = Search::new(space).with_threads(self.threads).with_progress(move |progress| {
            gauge.running.store(progress.expanded, Relaxed);
            ControlFlow::Continue(())
        });
        match self.memory_limit {
            Some(bytes) => search.with_memory_limit(bytes),
            None => search,
        }
    }

    /// Runs one query, and records its work.
    pub fn ask<S: Space, T>(
        &self,
        search: &mut Search<S>,
        query: impl FnOnce(&mut Search<S>) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        let answer = query(search)?;
        self.gauge.running.store(0, Relaxed);
        self.record(search.progress().expanded, u64::from(search.progress().depth) + 1);
        Ok(answer)
    }

    pub fn record(&self, states: u64, layers: u64) {
        self.gauge.finished.fetch_add(states, Relaxed);
        self.gauge.layers.fetch_max(layers, Relaxed);
    }

    /// Checks a table of the solver's own against the memory limit.
    pub fn afford(&self, bytes: u64) -> Result<(), Failure> {
        let exceeded = self.memory_limit.filter(|&limit| bytes > limit);
        exceeded.map_or(Ok(()), |limit| Err(Failure::over_memory_limit(bytes, limit)))
    }

    /// Announces a job of so many steps.
    pub fn plan(&self, steps: u64) {
        self.gauge.done.store(0, Relaxed);
        self.gauge.planned.store(steps, Relaxed);
    }

    pub fn complete(&self, steps: u64) {
        self.gauge.done.fetch_add(steps, Relaxed);
    }
}

/// Makes room in a list whose size the input decides, without aborting.
pub fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<(), Failure> {
    list.try_reserve(more).map_err(|_| Failure::out_of_memory())
}
