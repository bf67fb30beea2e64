//! What a solver may spend, and a record of what it has spent.
//!
//! A program has one memory limit, and runs many searches. `Effort` counts only the solver's own
//! tables, and gives what is left to each search as that one's limit. The core counts the rest.

use crate::Failure;
use search_core::{Error, Progress, Search, Space};
use std::mem::size_of;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::Arc;

/// The threads and memory that a solver may use. The default is one thread and no memory limit.
#[derive(Clone, Debug, Default)]
pub struct Effort {
    threads: usize,
    memory_limit: Option<u64>,
    /// The part of the limit that is spoken for.
    taken: u64,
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

    /// Refuses a puzzle rather than reserve more than `bytes` for its searches and tables.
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
        let search = Search::new(space).with_threads(self.threads).with_progress(self.reporter());
        match self.memory_left() {
            Some(bytes) => search.with_memory_limit(bytes),
            None => search,
        }
    }

    pub fn memory_left(&self) -> Option<u64> {
        self.memory_limit.map(|limit| limit.saturating_sub(self.taken))
    }

    fn reporter(&self) -> impl FnMut(Progress) -> ControlFlow<()> + Send + 'static {
        let gauge = Arc::clone(&self.gauge);
        move |progress| {
            gauge.running.store(progress.expanded, Relaxed);
            ControlFlow::Continue(())
        }
    }

    /// Runs one query, and records its work.
    pub fn ask<S: Space, T>(
        &self,
        search: &mut Search<S>,
        query: impl FnOnce(&mut Search<S>) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        let answer = query(search);
        let progress = search.progress();
        if let Err(Error::MemoryLimit { needed, .. }) = answer {
            // The search knew only its share. The message must name the whole limit.
            self.afford(needed)?;
        }
        self.gauge.running.store(0, Relaxed);
        self.record(progress.expanded, u64::from(progress.depth) + 1);
        Ok(answer?)
    }

    pub fn record(&self, states: u64, layers: u64) {
        self.gauge.finished.fetch_add(states, Relaxed);
        self.gauge.layers.fetch_max(layers, Relaxed);
    }

    /// Checks a table of the solver's own against the memory limit.
    pub fn afford(&self, bytes: u64) -> Result<(), Failure> {
        let bytes = bytes.saturating_add(self.taken);
        match self.memory_limit {
            Some(limit) if bytes > limit => Err(Failure::over_memory_limit(bytes, limit)),
            _ => Ok(()),
        }
    }

    /// The failure of work that needs `bytes` more than are left.
    pub fn past_limit_by(&self, bytes: u64) -> Failure {
        let limit = self.memory_limit.unwrap_or(0);
        Failure::over_memory_limit(limit.saturating_add(bytes), limit)
    }

    /// Collects `items`, and takes their memory.
    #[inline]
    pub fn list<T>(&mut self, items: impl Iterator<Item = T> + Clone) -> Result<Vec<T>, Failure> {
        let length = match items.size_hint() {
            (least, Some(most)) if least == most => least,
            _ => items.clone().count(),
        };
        let mut list = Vec::new();
        let bytes = length as u64 * size_of::<T>() as u64;
        self.afford(bytes)?;
        self.taken += bytes;
        reserve(&mut list, length)?;
        list.extend(items);
        Ok(list)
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
