//! Threads. The calling thread works too, and is the only one that reports progress.

use super::Budget;
use crate::Error;

#[derive(Default)]
pub(super) struct Threads {
    /// Threads asked for, besides the caller's.
    wanted: usize,
    #[cfg(feature = "rayon")]
    pool: Option<std::sync::Arc<rayon::ThreadPool>>,
}

impl Budget {
    pub fn allow_threads(&mut self, threads: usize) {
        self.threads = Threads::default();
        self.threads.wanted = threads.saturating_sub(1);
    }

    pub fn has_threads(&self) -> bool {
        cfg!(feature = "rayon") && self.threads.wanted > 0
    }
}

#[cfg(not(feature = "rayon"))]
impl Budget {
    pub fn helpers(&mut self, _width: u64) -> usize {
        0
    }

    pub fn keep_helpers_awake(&self) -> std::sync::Arc<()> {
        Default::default()
    }
}

/// Given a thread's number, runs one task there and returns the states that it expanded, or `None` if no
/// task is left. With it, the code for threads is compiled once and not for each kind of task.
#[cfg(feature = "rayon")]
type Worker<'a> = &'a (dyn Fn(usize) -> Option<u64> + Sync);

/// How often the caller yields to its helpers before it sleeps. The unit tests run more threads than there
/// are cores, and there a thread that is awake holds up the one that it waits for.
#[cfg(feature = "rayon")]
const YIELDS_BEFORE_SLEEP: u32 = if cfg!(test) { 1 } else { 4096 };

/// Once one thread leaves off, by a cancellation or a panic too, the others take no further task.
#[cfg(feature = "rayon")]
struct StopsOthers<'a>(&'a std::sync::atomic::AtomicBool);

#[cfg(feature = "rayon")]
impl Drop for StopsOthers<'_> {
    fn drop(&mut self) {
        self.0.store(true, std::sync::atomic::Ordering::Relaxed);
    }
}

#[cfg(feature = "rayon")]
impl Budget {
    /// How many threads help the caller with a layer of `width` states. They start on first use;
    /// if the system refuses them, the caller works alone.
    pub fn helpers(&mut self, width: u64) -> usize {
        let threads = &mut self.threads;
        if threads.wanted == 0 || width < self.tuning.shared_width || self.watch.is_tight() {
            return 0;
        }
        if threads.pool.is_none() {
            // Each thread has buffers of its own, so threads beyond the cores would only waste memory.
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            if !cfg!(test) {
                threads.wanted = threads.wanted.min(cores - 1);
            }
            let pool = || {
                rayon::ThreadPoolBuilder::new()
                    .num_threads(threads.wanted)
                    .build()
                    .ok()
                    .map(Into::into)
            };
            threads.pool = (threads.wanted > 0).then(pool).flatten();
            threads.wanted = threads.pool.as_ref().map_or(0, |pool| pool.current_num_threads());
        }
        threads.wanted
    }

    /// Until the result is dropped, helpers do not sleep between two calls of `share`. Waking one
    /// can take longer than a short task.
    pub fn keep_helpers_awake(&self) -> std::sync::Arc<()> {
        let needed = std::sync::Arc::new(());
        if let Some(pool) = &self.threads.pool {
            let watched = std::sync::Arc::downgrade(&needed);
            pool.spawn_broadcast(move |_| {
                while watched.strong_count() > 0 {
                    if rayon::yield_now() != Some(rayon::Yield::Executed) {
                        std::thread::yield_now();
                    }
                }
            });
        }
        needed
    }

    /// Runs `worker` on so many `threads`, of which this is the first, until no task is left.
    fn run_on_threads(&mut self, threads: usize, worker: Worker) -> Result<(), Error> {
        use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
        let pool = self.threads.pool.clone().expect("helpers");
        let (unreported, is_over) = (&AtomicU64::new(0), &AtomicBool::new(false));
        let run_task = |thread| if is_over.load(Relaxed) { None } else { worker(thread) };
        pool.in_place_scope(|scope| {
            let at_work = std::sync::Arc::new(());
            for thread in 1..threads {
                let at_work = at_work.clone();
                scope.spawn(move |_| {
                    let (_at_work, _stop) = (at_work, StopsOthers(is_over));
                    while let Some(expanded) = run_task(thread) {
                        unreported.fetch_add(expanded, Relaxed);
                    }
                });
            }
            let stop = StopsOthers(is_over);
            let outcome = std::iter::from_fn(|| run_task(0))
                .try_for_each(|expanded| self.tick(expanded + unreported.swap(0, Relaxed)));
            drop(stop);
            // The scope would go to sleep at once, and the last tasks are about to end.
            for _ in
                (0..YIELDS_BEFORE_SLEEP).take_while(|_| std::sync::Arc::strong_count(&at_work) > 1)
            {
                std::thread::yield_now();
            }
            outcome
        })?;
        self.tick(unreported.load(Relaxed))
    }
}

impl Budget {
    /// Runs `work` on every task, on a thread for each of `scratch`. It returns the number of states
    /// that it expanded.
    pub fn share<D: Send, T>(
        &mut self,
        scratch: &mut [D],
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut D, T) -> u64 + Sync,
    ) -> Result<(), Error> {
        #[cfg(shuttle)]
        if scratch.len() > 1 {
            return self.tick(crate::tests::scheduler::share(scratch, tasks, work));
        }
        #[cfg(feature = "rayon")]
        if scratch.len() > 1 && self.threads.pool.is_some() {
            let (tasks, scratch) = (std::sync::Mutex::new(tasks), one_for_each_thread(scratch));
            return self.run_on_threads(scratch.len(), &|thread| {
                let task = tasks.lock().ok()?.next()?;
                Some(work(&mut **scratch[thread].0.lock().ok()?, task))
            });
        }
        for task in tasks {
            self.tick(work(&mut scratch[0], task))?;
        }
        Ok(())
    }
}

/// A lock that only one thread ever takes. Aligned, so that threads share no cache line.
#[cfg(feature = "rayon")]
#[repr(align(128))]
struct OwnLock<'a, D>(std::sync::Mutex<&'a mut D>);

#[cfg(feature = "rayon")]
#[inline(never)]
fn one_for_each_thread<D>(scratch: &mut [D]) -> Vec<OwnLock<'_, D>> {
    scratch.iter_mut().map(|own| OwnLock(own.into())).collect()
}
