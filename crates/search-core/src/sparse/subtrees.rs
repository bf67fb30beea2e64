//! One depth-first search on several threads, with the result that one thread would give.
//!
//! The work that is left is a list of subtrees, in the order in which one thread would take them. Each
//! thread takes the first that is free, works on it for a short while, and puts it back, split in two
//! if it is near the front. Results are taken only from the front. So the threads stay close to where
//! one would be, and little is wasted beyond the first goal.

use crate::budget::Budget;
use crate::Error;
use std::ops::ControlFlow;

/// A part of a depth-first search that can be left and taken up again. `C` is what all parts read.
pub(super) trait Subtree<C>: Send + Sized {
    /// Works until the budget has counted `until` states. Returns whether it has finished.
    fn run(&mut self, context: &C, budget: &mut Budget, until: u64) -> Result<bool, Error>;

    /// Gives up the later part of its work, which takes its memory from `budget`.
    fn split_off(&mut self, budget: &mut Budget) -> Result<Option<Self>, Error>;
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sharing {
    Done,
    /// The work is too small, or the threads' parts do not fit the memory limit. It is still to do.
    LeftToOne,
}

/// `finish` is shown each finished part in order.
#[cfg(not(feature = "rayon"))]
pub(super) fn share_subtrees<C, T: Subtree<C>>(
    _context: &C,
    _budget: &mut Budget,
    _likely_work: u64,
    _whole: impl FnOnce(&mut Budget) -> Result<T, Error>,
    _finish: impl FnMut(T) -> ControlFlow<()>,
) -> Result<Sharing, Error> {
    Ok(Sharing::LeftToOne)
}

#[cfg(feature = "rayon")]
pub(super) use on_threads::share_subtrees;

#[cfg(feature = "rayon")]
mod on_threads {
    use super::*;
    use std::collections::VecDeque;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    use std::sync::Mutex;

    /// Expanding a state here is at least as much work as expanding this many packed ones.
    const PACKED_STATES: u64 = 16;

    /// A subtree, with the count of its own work.
    type Part<T> = Box<(T, Budget)>;

    enum Entry<T> {
        Free(Part<T>),
        /// By the thread with this index.
        Taken(usize),
        Finished(Part<T>),
    }

    struct Queue<T, F> {
        entries: VecDeque<Entry<T>>,
        finish: F,
        outcome: Option<Result<Sharing, Error>>,
    }

    /// `finish` is shown each finished part in order.
    pub(in crate::sparse) fn share_subtrees<C: Sync, T: Subtree<C>>(
        context: &C,
        budget: &mut Budget,
        likely_work: u64,
        whole: impl FnOnce(&mut Budget) -> Result<T, Error>,
        finish: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<Sharing, Error> {
        let threads = budget.helpers(likely_work.saturating_mul(PACKED_STATES)) + 1;
        if threads == 1 {
            return Ok(Sharing::LeftToOne);
        }
        let (mut own, turn) = (budget.for_part(), budget.tuning.turn_length);
        let first = match whole(&mut own) {
            Ok(first) => first,
            Err(error) => return outcome_of(error),
        };
        let entries = VecDeque::from([Entry::Free(Box::new((first, own)))]);
        let (queue, is_over) =
            (Mutex::new(Queue { entries, finish, outcome: None }), AtomicBool::new(false));
        // A lock is poisoned only by a panic in the rules, which is about to end the search.
        let work = |&mut thread: &mut usize, ()| {
            let Some((mut part, task)) =
                queue.lock().ok().and_then(|mut it| it.take(thread, threads, turn))
            else {
                std::thread::yield_now();
                return 0;
            };
            let before = part.1.progress().expanded;
            let worked = take_turn(context, &mut part, task);
            let expanded = part.1.progress().expanded - before;
            #[cfg(shuttle)]
            (0..expanded.min(8)).for_each(|_| shuttle::thread::yield_now());
            if let Ok(mut queue) = queue.lock() {
                queue.put_back(thread, part, worked);
                is_over.fetch_or(queue.outcome.is_some(), Relaxed);
            }
            expanded
        };
        let turns = std::iter::repeat(()).take_while(|()| !is_over.load(Relaxed));
        budget.share(&mut Vec::from_iter(0..threads), turns, work)?;
        queue.into_inner().ok().and_then(|queue| queue.outcome).unwrap_or(Ok(Sharing::LeftToOne))
    }

    /// Threads hold more than one would, so their want of memory is no failure of the search.
    fn outcome_of(error: Error) -> Result<Sharing, Error> {
        match error {
            Error::MemoryLimit { .. } => Ok(Sharing::LeftToOne),
            _ => Err(error),
        }
    }

    enum Turn<T> {
        Finished,
        /// With the later part, if it was split.
        Paused(Option<Part<T>>),
    }

    #[derive(Clone, Copy)]
    struct Task {
        states: u64,
        should_split: bool,
    }

    fn take_turn<C, T: Subtree<C>>(
        context: &C,
        part: &mut Part<T>,
        task: Task,
    ) -> Result<Turn<T>, Error> {
        let (subtree, budget) = &mut **part;
        if subtree.run(context, budget, budget.progress().expanded + task.states)? {
            return Ok(Turn::Finished);
        }
        let mut own = budget.for_part();
        let later = if task.should_split { subtree.split_off(&mut own)? } else { None };
        Ok(Turn::Paused(later.map(|later| Box::new((later, own)))))
    }

    impl<T, F: FnMut(T) -> ControlFlow<()>> Queue<T, F> {
        /// The first free part.
        fn take(&mut self, thread: usize, threads: usize, turn: u64) -> Option<(Part<T>, Task)> {
            let place = self.entries.iter().position(|entry| matches!(entry, Entry::Free(_)))?;
            let Entry::Free(part) =
                std::mem::replace(&mut self.entries[place], Entry::Taken(thread))
            else {
                return None;
            };
            // Another thread may soon be waiting for the split.
            let is_last = !self.entries.iter().any(|entry| matches!(entry, Entry::Free(_)));
            let states = if is_last { turn.div_ceil(16) } else { turn };
            Some((part, Task { states, should_split: is_last || place < threads }))
        }

        fn put_back(&mut self, thread: usize, part: Part<T>, turn: Result<Turn<T>, Error>) {
            let place = self
                .entries
                .iter()
                .position(|entry| matches!(entry, Entry::Taken(by) if *by == thread));
            let Some(place) = place.filter(|_| self.outcome.is_none()) else { return };
            match turn {
                Err(error) => {
                    self.outcome = Some(outcome_of(error));
                    return;
                }
                Ok(Turn::Finished) => self.entries[place] = Entry::Finished(part),
                Ok(Turn::Paused(later)) => {
                    self.entries[place] = Entry::Free(part);
                    if let Some(later) = later {
                        self.entries.insert(place + 1, Entry::Free(later));
                    }
                }
            }
            while let Some(Entry::Finished(_)) = self.entries.front() {
                let Some(Entry::Finished(part)) = self.entries.pop_front() else { break };
                if (self.finish)(part.0).is_break() {
                    self.entries.clear();
                }
            }
            self.outcome = self.entries.is_empty().then_some(Ok(Sharing::Done));
        }
    }
}

#[cfg(all(test, feature = "rayon"))]
mod tests {
    use super::*;
    use crate::budget::Charge;
    use std::ops::Range;
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    /// A run of numbers. It takes 10 bytes for each that it has passed, and 100 if it was split off.
    struct Run<'a> {
        passed: Vec<u32>,
        left: Range<u32>,
        share: Share<'a>,
    }

    /// The bytes that all runs hold, and the most that they have.
    #[derive(Default)]
    struct Held(AtomicU64, AtomicU64);

    /// One run's part of those.
    struct Share<'a> {
        held: &'a Held,
        bytes: u64,
        charge: Charge,
    }

    impl<'a> Share<'a> {
        fn new(held: &'a Held) -> Self {
            Share { held, bytes: 0, charge: Charge::default() }
        }

        fn take(&mut self, budget: &mut Budget, bytes: u64) -> Result<(), Error> {
            budget.charge(&mut self.charge, bytes)?;
            self.bytes += bytes;
            self.held.1.fetch_max(self.held.0.fetch_add(bytes, SeqCst) + bytes, SeqCst);
            Ok(())
        }

        fn free(&mut self, bytes: u64) {
            self.bytes -= bytes;
            self.held.0.fetch_sub(bytes, SeqCst);
            self.charge.reduce(bytes);
        }
    }

    impl Drop for Share<'_> {
        fn drop(&mut self) {
            self.free(self.bytes);
        }
    }

    impl Subtree<()> for Run<'_> {
        fn run(&mut self, _: &(), budget: &mut Budget, until: u64) -> Result<bool, Error> {
            while budget.progress().expanded < until && !self.left.is_empty() {
                self.share.take(budget, 10)?;
                self.passed.extend(self.left.next());
                budget.tick(1)?;
            }
            Ok(self.left.is_empty())
        }

        fn split_off(&mut self, budget: &mut Budget) -> Result<Option<Self>, Error> {
            let mut share = Share::new(self.share.held);
            share.take(budget, 100)?;
            let later = self.left.start + self.left.len() as u32 / 2..self.left.end;
            self.left.end = later.start;
            Ok(Some(Run { passed: Vec::new(), left: later, share }))
        }
    }

    #[test]
    fn parts_finish_in_order_and_together_keep_to_the_limit() {
        for (limit, kept) in [(20_000, 0), (40_000, 10), (1 << 30, 10)] {
            let (mut budget, held, mut all) = (Budget::within(limit), Held::default(), Vec::new());
            budget.allow_threads(3);
            (budget.tuning.shared_width, budget.tuning.turn_length) = (0, 16);
            let (mut parts, mut shares) = (0, Vec::new());
            let whole = |_: &mut Budget| {
                Ok(Run { passed: Vec::new(), left: 0..5000, share: Share::new(&held) })
            };
            let finish = |Run { passed, mut share, .. }| {
                let own = if parts == 0 { 0 } else { 100 };
                let freed = (10 - kept) * passed.len() as u64 + own;
                share.free(freed);
                shares.push(share);
                parts += 1;
                all.extend_from_slice(&passed);
                ControlFlow::Continue(())
            };
            let outcome = share_subtrees(&(), &mut budget, 0, whole, finish).unwrap();
            assert!(outcome == Sharing::Done || limit < 1 << 30);
            assert!(held.1.load(SeqCst) <= limit, "{limit}");
            assert!(outcome == Sharing::LeftToOne || all.into_iter().eq(0..5000), "{limit}");
        }
    }
}
