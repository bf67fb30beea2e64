//! The moves of one position: which of them need a search, and in what order.
//!
//! All that is cheap comes first. Endings, bounds and the table are asked about every move before any
//! is searched, as one of them often decides the test.

use super::access::Access;
use super::game::{Game, Position, Scoring, Side};
use super::interval::{Interval, INFINITY};
use super::order::{hint_of, Criterion, History, Order, Priority, Slot};
use crate::budget::Budget;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{heap_bytes, List};
use crate::{Error, Turn};
use std::hash::Hash;

/// A move that may need a search, with the position after it.
pub(super) struct Child<T, Y: Classify<T>> {
    pub position: Position<T, Y>,
    /// Of that position, for the player to move there.
    pub known: Interval,
    /// From that position's record.
    pub hint: u16,
    pub turn: Turn,
    pub priority: Priority,
    pub slot: Slot,
    /// As of when its position was listed.
    pub may_have_entry: bool,
}

impl<T: Clone + Eq + Hash, Y: Classify<T>> Child<T, Y> {
    /// Adds what the table knows.
    #[inline(always)]
    pub fn look_up(&mut self, table: &mut impl Access<T>) {
        if let Some(record) = table.get(self.position.hash, &self.position.class) {
            (self.known, self.hint) = (self.known.and(record.value()), record.hint());
        }
    }
}

/// How the test of one position stands.
pub(super) struct Standing {
    pub threshold: i64,
    pub side: Side,
    /// The best of the moves that are done with.
    pub best: Interval,
    /// The move that reached the threshold, now or in an earlier test.
    pub hint: u16,
    /// Where its moves begin among the [`Children`].
    pub first: usize,
}

impl Standing {
    #[inline(always)]
    pub fn has_cut_off(&self) -> bool {
        self.best.low >= self.threshold
    }

    /// Counts a move that is `worth` so much, and leads to a position with this hash.
    #[inline(always)]
    pub fn offer(&mut self, worth: Interval, hash: u64) {
        self.best = self.best.max(worth);
        if worth.low >= self.threshold {
            self.hint = hint_of(hash);
        }
    }
}

/// The moves that wait along the line of play, the latest position's last.
pub(super) struct Children<T, Y: Classify<T>>(pub List<Child<T, Y>>);

impl<T: Clone + Eq + Hash, Y: Classify<T>> Children<T, Y> {
    /// Adds the moves from `state` that their endings and bounds leave open, and the table too if it is
    /// in the cache. Returns how many moves it has in all.
    #[inline(always)]
    pub fn list<S: Space<State = T>, V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut impl Access<T>,
        budget: &mut Budget,
        state: &T,
        standing: &mut Standing,
    ) -> Result<usize, Error>
    where
        S::Move: Hash,
    {
        let (mut count, mut outcome) = (0, Ok(()));
        game.space.successors(
            state,
            #[inline(always)]
            |step, next| {
                count += 1;
                if standing.has_cut_off() {
                    standing.best.high = INFINITY;
                    return;
                }
                let (turn, mut known) = (game.scoring.turn(step), game.at_sight(&next));
                let worth = V::worth(turn, known);
                // Bounds that hold nothing go on to be reported.
                if worth.decides(standing.threshold) && !known.is_empty() {
                    standing.best = standing.best.max(worth);
                    return;
                }
                let (position, mut hint) = (Position::new(game.symmetry, next), 0);
                if !table.is_in_cache() {
                    table.prefetch_bucket(position.hash);
                } else if let Some(record) = table.get(position.hash, &position.class) {
                    (known, hint) = (known.and(record.value()), record.hint());
                    let worth = V::worth(turn, known);
                    if worth.decides(standing.threshold) && !known.is_empty() {
                        return standing.offer(worth, position.hash);
                    }
                }
                if known.is_empty() {
                    outcome = Err(game.contradiction(0));
                } else if self.0.len() < self.0.capacity()
                    || self.grow(budget, &position.class, &mut outcome)
                {
                    let (priority, slot) =
                        (Priority::as_emitted(count), Slot::of(&step, standing.side));
                    let may_have_entry = true;
                    self.0.push(Child {
                        position,
                        known,
                        hint,
                        turn,
                        priority,
                        slot,
                        may_have_entry,
                    });
                }
            },
        );
        if count == 0 {
            standing.best = Interval::exactly(V::NO_MOVE);
        }
        outcome.map(|()| count)
    }

    /// Whether there is room for more. The rules cannot be stopped, so a failure waits in `outcome`.
    #[cold]
    fn grow(&mut self, budget: &mut Budget, next: &T, outcome: &mut Result<(), Error>) -> bool {
        if outcome.is_ok() {
            budget.heap_per_state = heap_bytes(next);
            let length = (2 * self.0.len()).max(budget.states_in::<Child<T, Y>>(1 << 10, 32));
            *outcome = self.0.make_room_for_states(budget, length);
        }
        outcome.is_ok()
    }

    /// Takes out the moves that the table decides. False if it contradicts their bounds.
    #[inline(always)]
    pub fn look_up<S: Space<State = T>, V: Scoring<S>>(
        &mut self,
        table: &mut impl Access<T>,
        standing: &mut Standing,
    ) -> bool {
        for child in &mut self.0[standing.first..] {
            child.may_have_entry = table.prefetch_entry(child.position.hash);
        }
        for place in (standing.first..self.0.len()).rev() {
            let child = &mut self.0[place];
            if !child.may_have_entry {
                continue;
            }
            child.look_up(table);
            if child.known.is_empty() {
                return false;
            }
            let worth = V::worth(child.turn, child.known);
            if worth.decides(standing.threshold) {
                standing.offer(worth, child.position.hash);
                self.0.swap_remove(place);
                if standing.has_cut_off() {
                    break;
                }
            }
        }
        true
    }

    /// Gives the moves their priorities. Returns the cost of counting replies, if `order` does.
    #[inline(always)]
    pub fn rank<S: Space<State = T>>(
        &mut self,
        space: &S,
        order: Order,
        history: &History,
        standing: &Standing,
    ) -> u64 {
        let (children, mut cost) = (&mut self.0[standing.first..], 0);
        for child in children.iter_mut() {
            child.priority.add_hint(hint_of(child.position.hash) == standing.hint);
            if order.has(Criterion::Points) {
                child.priority.add_points(child.turn);
            }
            if order.has(Criterion::History) {
                child.priority.add_history(history.merit(child.slot));
            }
            if order.has(Criterion::Replies) && matches!(child.turn, Turn::Ends(_)) {
                let mut replies = 0;
                space.successors(child.position.state(), |_, _| replies += 1);
                child.priority.add_replies(replies);
                cost += 2 + replies as u64;
            }
        }
        cost
    }

    /// Takes the next move of the latest position, after so many have been `tried`. A move that another
    /// thread is searching waits until the rest are done, by when its answer may be in the table.
    #[inline(always)]
    pub fn take_best(
        &mut self,
        table: &impl Access<T>,
        first: usize,
        tried: usize,
    ) -> Option<Child<T, Y>> {
        // One of the first few often cuts off. After them, sorting once is cheaper than finding each.
        const PICKED: usize = 8;
        if tried == PICKED {
            self.0[first..].sort_unstable_by_key(|child| child.priority);
        }
        loop {
            let children = &mut self.0[first..];
            let mut best = children.len().checked_sub(1)?;
            if tried < PICKED {
                let mut top = children[best].priority;
                for (place, child) in children[..best].iter().enumerate() {
                    if child.priority > top {
                        (best, top) = (place, child.priority);
                    }
                }
            }
            let child = &mut children[best];
            if !table.is_busy(child.position.hash) || child.priority == Priority::LAST {
                return Some(self.0.swap_remove(first + best));
            }
            child.priority = Priority::LAST;
            // This upsets a sorted list, but after so many moves in vain their order hardly matters.
            children.swap(0, best);
        }
    }
}
