//! Threads and atomics under shuttle, which decides who runs before each access to shared memory.
//!
//! Its threads take turns on one real thread, so std's atomics serve, and the engines run as they
//! are. So do std's locks, unless shared memory is touched under them: then it is `store::Mutex`.

use std::ops::{Deref, DerefMut};
use std::sync::{atomic, Mutex};

pub(crate) use atomic::Ordering;

pub(crate) type AtomicU8 = Yielding<atomic::AtomicU8>;
pub(crate) type AtomicU32 = Yielding<atomic::AtomicU32>;
pub(crate) type AtomicU64 = Yielding<atomic::AtomicU64>;

#[derive(Default)]
#[repr(transparent)]
pub(crate) struct Yielding<A>(A);

impl<A> Deref for Yielding<A> {
    type Target = A;

    fn deref(&self) -> &A {
        shuttle::thread::yield_now();
        &self.0
    }
}

impl<A> DerefMut for Yielding<A> {
    fn deref_mut(&mut self) -> &mut A {
        &mut self.0
    }
}

/// What `Budget::share` does. Returns the states expanded.
pub(crate) fn share<D: Send, T>(
    scratch: &mut [D],
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut D, T) -> u64 + Sync,
) -> u64 {
    let (tasks, expanded) = (Mutex::new(tasks), AtomicU64::default());
    shuttle::thread::scope(|scope| {
        for scratch in scratch {
            scope.spawn(|| {
                while let Some(task) = next(&tasks) {
                    let own = work(scratch, task);
                    expanded.fetch_add(own, Ordering::Relaxed);
                }
            });
        }
    });
    expanded.0.into_inner()
}

fn next<T>(tasks: &Mutex<impl Iterator<Item = T>>) -> Option<T> {
    tasks.lock().unwrap().next()
}

pub(crate) fn for_random_schedules(count: usize, check: fn(u64)) {
    let mut config = shuttle::Config::new();
    (config.stack_size, config.max_steps) = (1 << 20, shuttle::MaxSteps::None);
    let scheduler = shuttle::scheduler::RandomScheduler::new_from_seed(1, count);
    let seeds = atomic::AtomicU64::new(0);
    shuttle::Runner::new(scheduler, config)
        .run(move || check(seeds.fetch_add(1, Ordering::Relaxed)));
}
