//! One test on several threads, after Weill's ABDADA.
//!
//! Every thread runs the whole test, and they share the table. As a rule they go down a position's first
//! move together, as it often decides the test. Once the position has taken some work, a thread marks the
//! move that it takes as busy, and the others try that one last. It marks it at once: with any delay, the
//! threads fall into step and repeat each other.

use super::access::Access;
use super::alpha_beta::AlphaBeta;
use super::engine::Engine;
use super::game::{Game, Scoring, Test};
use super::interval::Interval;
use super::shared::View;
use crate::budget::Budget;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::Error;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Expanding a position is at least as much work as expanding this many packed states.
const PACKED_STATES: u64 = 64;
/// A thread looks at what the others have done so many times in a turn.
const LOOKS: u64 = 8;
/// It watches only the start of its line.
const WATCHED_PLIES: usize = 64;
/// The threads stop when they have filled so many entries each, for more to be made ready.
const ENTRIES_PER_THREAD: usize = 1 << 14;

/// A search besides the caller's. Aligned, so that threads share no cache line.
#[repr(align(128))]
pub(super) struct Helper<S: Space, Y: Classify<S::State>> {
    search: AlphaBeta<S, Y>,
    status: Status,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    /// It has yet to begin this test.
    Idle,
    Searching,
    /// It could not decide this test, which is left to the caller's thread.
    Stopped,
}

impl<S: Space, Y: Classify<S::State>> Helper<S, Y> {
    /// The test that it was given is over.
    pub fn dismiss(&mut self) {
        self.status = Status::Idle;
    }
}

/// A thread's part while the table is shared.
#[repr(align(128))]
struct Part<'a, S: Space, Y: Classify<S::State>> {
    search: &'a mut AlphaBeta<S, Y>,
    /// `None` for the caller's own.
    status: Option<&'a mut Status>,
    table: View<'a, S::State>,
    budget: Budget,
    answer: Result<Option<Interval>, Error>,
}

impl<S: Space, Y: Classify<S::State>> Engine<'_, S, Y>
where
    S::Move: Hash,
{
    /// Whether threads should join a test that has taken so much `work`.
    pub fn has_helpers_for(&mut self, work: u64) -> bool {
        let count = self.budget.helpers(work.saturating_mul(PACKED_STATES));
        if count == 0 {
            return false;
        }
        self.helpers.resize_with(count, || Helper {
            search: AlphaBeta::new(self.search.order, self.search.max_depth),
            status: Status::Idle,
        });
        // A helper's line would take as much memory again as the caller's, which may need it yet.
        let has_room = self.budget.spare() / (4 * count as u64 + 4) > self.search.bytes();
        if !has_room {
            self.helpers.clear();
        }
        has_room && self.helpers.iter().any(|helper| helper.status != Status::Stopped)
    }

    /// Goes on with `test` until it is over, the free entries run out or trials are due.
    pub fn run_with_helpers<V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        test: &Test<S::State>,
    ) -> Result<Option<Interval>, Error> {
        self.table.make_room(self.budget)?;
        let table = self.table.lend(ENTRIES_PER_THREAD * (self.helpers.len() + 1));
        let mut parts = Vec::new();
        for Helper { search, status } in &mut self.helpers {
            (search.order, search.stamp) = (self.search.order, self.search.stamp);
            search.history = self.search.history.copy(self.budget)?;
            parts.push(Part::new(search, Some(status), table.view(), self.budget));
        }
        parts.insert(0, Part::new(&mut self.search, None, table.view(), self.budget));

        let (should_stop, trials_due) = (AtomicBool::new(false), self.trials.due);
        let steps = (self.budget.tuning.turn_length / LOOKS).max(1) as usize;
        let turns = std::iter::repeat(()).take_while(|()| !should_stop.load(Relaxed));
        let outcome = self.budget.share(&mut parts, turns, |part, ()| {
            let before = part.search.expanded;
            for _ in (0..LOOKS).take_while(|_| !should_stop.load(Relaxed)) {
                if part.advance(game, test, steps) {
                    should_stop.store(true, Relaxed);
                }
            }
            if table.is_full() || part.status.is_none() && part.search.expanded >= trials_due {
                should_stop.store(true, Relaxed);
            }
            part.search.expanded - before
        });

        let answer = parts.into_iter().try_fold(None, |answer, part| Ok(answer.or(part.answer?)));
        let used = table.claimed();
        self.table.count_as_used(used);
        outcome.and(answer)
    }
}

impl<'a, S: Space, Y: Classify<S::State>> Part<'a, S, Y>
where
    S::Move: Hash,
{
    fn new(
        search: &'a mut AlphaBeta<S, Y>,
        status: Option<&'a mut Status>,
        table: View<'a, S::State>,
        budget: &Budget,
    ) -> Self {
        Part { search, status, table, budget: budget.for_part(), answer: Ok(None) }
    }

    /// Searches for so many `steps`. Returns whether this thread has come to an end.
    fn advance<V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        test: &Test<S::State>,
        steps: usize,
    ) -> bool {
        let answer = match self.status.as_deref_mut() {
            Some(Status::Stopped) => {
                std::thread::yield_now();
                return false;
            }
            Some(status @ Status::Idle) => {
                *status = Status::Searching;
                self.search.begin(game, &mut self.table, &mut self.budget, test)
            }
            _ => self.search.run(game, &mut self.table, &mut self.budget, steps),
        };
        let has_failed = match answer {
            Ok(None) => {
                self.leave_decided();
                return false;
            }
            Ok(Some(value)) => !value.decides(test.threshold),
            Err(error) => matches!(error, Error::MemoryLimit { .. }),
        };
        match self.status.as_deref_mut() {
            Some(status) if has_failed => *status = Status::Stopped,
            _ => self.answer = answer,
        }
        true
    }

    /// Leaves any position that another thread has decided.
    fn leave_decided(&mut self) {
        let table = &mut self.table;
        let watched = self.search.line_of_play().take(WATCHED_PLIES);
        let decided = watched.enumerate().find_map(|(ply, (position, threshold))| {
            let record = table.get(position.hash, &position.class)?;
            record.value().decides(threshold).then_some((ply, record.value()))
        });
        if let Some((ply, value)) = decided {
            self.search.accept(ply, value);
        }
    }
}
