//! Threads. The calling thread works too, and is the only one that reports progress.

use super::Budget;
use crate::Error;

#[derive(Default)]
pub(super) struct Threads {
    /// Threads asked for, besides the caller's.
    wanted: usize,
    #[cfg(feature = "rayon")]
    pool: Option<rayon::ThreadPool>,
}

impl Budget {
    pub fn allow_threads(&mut self, threads: usize) {
        self.threads = Threads::default();
        self.threads.wanted = threads.saturating_sub(1);
    }
}

#[cfg(not(feature = "rayon"))]
impl Budget {
    pub fn helpers(&mut self, _width: u64) -> usize {
        0
    }
}

#[cfg(feature = "rayon")]
impl Budget {
    /// How many threads help the caller with a layer of `width` states. They start on first use;
    /// if the system refuses them, the caller works alone.
    pub fn helpers(&mut self, width: u64) -> usize {
        let threads = &mut self.threads;
        if threads.wanted == 0 || width < self.tuning.shared_width {
            return 0;
        }
        if threads.pool.is_none() {
            // Each thread has buffers of its own, so threads beyond the cores would only waste memory.
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            if !cfg!(test) {
                threads.wanted = threads.wanted.min(cores - 1);
            }
            let pool = || rayon::ThreadPoolBuilder::new().num_threads(threads.wanted).build().ok();
            threads.pool = (threads.wanted > 0).then(pool).flatten();
            threads.wanted =
                threads.pool.as_ref().map_or(0, rayon::ThreadPool::current_num_threads);
        }
        threads.wanted
    }
}

impl Budget {
    /// Runs `work` on every task, on a thread for each of `scratch`. It returns the number of states
    /// that it expanded.
    pub fn share<D: Send, T>(
        &mut self,
        scratch: &mut [D],
        mut tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut D, T) -> u64 + Sync,
    ) -> Result<(), Error> {
        let (own, _others) = scratch.split_at_mut(1);
        #[cfg(feature = "rayon")]
        if let (Some(pool), false) = (&self.threads.pool, _others.is_empty()) {
            use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
            let tasks = std::sync::Mutex::new(Some(tasks));
            let next = || tasks.lock().ok()?.as_mut()?.next();
            let unreported = AtomicU64::new(0);
            pool.in_place_scope(|scope| {
                for scratch in _others {
                    scope.spawn(|_| {
                        while let Some(task) = next() {
                            unreported.fetch_add(work(scratch, task), Relaxed);
                        }
                    });
                }
                let outcome = std::iter::from_fn(next).try_for_each(|task| {
                    self.meter.tick(work(&mut own[0], task) + unreported.swap(0, Relaxed))
                });
                // After a cancellation, this stops the helpers too.
                drop(tasks.lock().map(|mut tasks| tasks.take()));
                outcome
            })?;
            return self.meter.tick(unreported.into_inner());
        }
        tasks.try_for_each(|task| self.meter.tick(work(&mut own[0], task)))
    }
}
