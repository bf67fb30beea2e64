//! What a solver may spend, and a record of what it has spent.

use crate::Failure;
use search_core::{sparse, Error, Progress, Search, Space};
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
        self.memory_left().into_iter().fold(search, Search::with_memory_limit)
    }

    fn memory_left(&self) -> Option<u64> {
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
        self.finish(answer, search.progress())
    }

    /// The same on a new sparse search, which goes no further than `max_cost`.
    pub fn ask_sparse<S: sparse::Space, T>(
        &self,
        space: S,
        max_cost: u64,
        query: impl FnOnce(&mut sparse::Search<S>) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        let search =
            sparse::Search::new(space).with_max_cost(max_cost).with_progress(self.reporter());
        let mut search =
            self.memory_left().into_iter().fold(search, sparse::Search::with_memory_limit);
        let answer = query(&mut search);
        self.finish(answer, search.progress())
    }

    fn finish<T>(&self, answer: Result<T, Error>, progress: Progress) -> Result<T, Failure> {
        if let Err(Error::MemoryLimit { needed, .. }) = answer {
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
        let exceeded = self.memory_limit.filter(|&limit| bytes > limit);
        exceeded.map_or(Ok(()), |limit| Err(Failure::over_memory_limit(bytes, limit)))
    }

    /// Leaves `bytes` fewer for everything after.
    pub fn take(&mut self, bytes: u64) -> Result<(), Failure> {
        self.afford(bytes).map(|()| self.taken += bytes)
    }

    /// An effort for work that runs beside this one's, with up to `bytes` and half of what is left.
    pub fn set_aside(&mut self, bytes: u64) -> Effort {
        let left = self.memory_left().unwrap_or(0);
        let share = bytes.min(left / 2);
        let aside = Effort { taken: self.taken + left - share, ..self.clone() };
        self.taken += share;
        aside
    }

    /// Collects `items`, and takes their memory.
    #[inline]
    pub fn list<T>(&mut self, items: impl Iterator<Item = T> + Clone) -> Result<Vec<T>, Failure> {
        let length = match items.size_hint() {
            (least, Some(most)) if least == most => least,
            _ => items.clone().count(),
        };
        let mut list = Vec::new();
        self.take(length as u64 * size_of::<T>() as u64)?;
        reserve(&mut list, length)?;
        list.extend(items);
        Ok(list)
    }

    /// Adds to a list, and takes the memory that it grows by.
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Failure> {
        if list.len() == list.capacity() {
            self.take((list.len().max(4) * size_of::<T>()) as u64)?;
        }
        reserve(list, 1).map(|()| list.push(item))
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
