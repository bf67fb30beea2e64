//! Dijkstra's search. A move to a state that is not settled waits in the queue as an *offer*, and the
//! first of a state's cheapest offers settles it.
//!
//! It begins with a [`Trail`], so that a short query in a huge space stays cheap. Once it has reached a
//! fair share of the space, and unless room is short, it moves to an array of [`Record`]s, which is
//! quicker.

use super::ledger::{Ledger, Offer, Record, Trail};
use super::question::{End, Offers, Question};
use super::Cheapest;
use crate::budget::Budget;
use crate::packed::retrace::retraced_by_cost;
use crate::store::List;
use crate::{Cost, Error, Space};
use std::ops::ControlFlow;

/// The array is made once one state in so many is settled, if so many times its room is to spare.
const ARRAY_SHARE: u64 = 48;
const SPARE_ROOM: u64 = 6;
/// An array that fits the cache is made sooner.
const SMALL_SPACE: u64 = 1 << 16;
const SMALL_ARRAY_SHARE: u64 = 192;

#[derive(Default)]
pub(crate) struct Dijkstra {
    offers: Offers,
    /// The trail, as far as it was kept.
    trail: List<Offer>,
    /// Empty unless the search moved to it.
    array: List<Record>,
    /// The state at which `visit` broke, and its cost.
    stopped_at: Option<(u32, u64)>,
}

impl Dijkstra {
    /// Forgets the last query, and offers the `starts`.
    #[inline]
    pub fn restart(
        &mut self,
        budget: &mut Budget,
        state_count: u64,
        starts: impl IntoIterator<Item = u32>,
    ) -> Result<(), Error> {
        self.trail.clear();
        self.array = List::new();
        self.offers.batch.clear();
        self.offers.queue.restart(budget, 0)?;
        for state in starts {
            Error::check_range(state, state_count)?;
            self.offers.queue.push(budget, 0, Offer { state, parent: state })?;
        }
        Ok(())
    }

    /// Settles states, cheapest first, until `visit` breaks. `words` must be empty, and is left with
    /// the [`marked_states`](Self::marked_states).
    pub(super) fn settle_all<S, C, F, V>(
        &mut self,
        budget: &mut Budget,
        words: &mut [u64],
        mut question: Question<S, F, V>,
    ) -> Result<(), Error>
    where
        S: Space,
        C: Cost,
        F: Fn(S::Move) -> C,
        V: FnMut(&mut Budget, u32, u64) -> Result<ControlFlow<()>, Error>,
    {
        let state_count = question.space.state_count();
        let mut until =
            state_count / if state_count <= SMALL_SPACE { SMALL_ARRAY_SHARE } else { ARRAY_SHARE };
        let end = loop {
            let trail = &mut Trail { words, offers: &mut self.trail, state_count };
            match question.run(budget, trail, &mut self.offers, until)? {
                End::HandOver => until = u64::MAX,
                end => break end,
            }
            if state_count < 1 << 32 && budget.has_room_to_spare(8 * state_count, SPARE_ROOM) {
                self.array = List::filled(budget, state_count as usize, Record::UNMET)?;
                self.trail.iter().for_each(|&offer| self.array.settle(offer));
                let (records, offers) = (&mut self.array[..], &mut self.offers);
                break match question.run_zero_one(budget, records, offers)? {
                    End::HandOver => question.run(budget, records, offers, u64::MAX)?,
                    end => end,
                };
            }
        };
        self.stopped_at = match end {
            End::BrokenAt { state, cost } => Some((state, cost)),
            _ => None,
        };
        question.report(budget)
    }

    pub fn marked_states(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        self.trail.iter().map(|offer| offer.state)
    }

    #[cfg(not(bundled))]
    pub fn check_reached(&self, space: &impl Space, budget: &mut Budget) -> Result<(), Error> {
        let count = budget.progress().expanded;
        let state_at = |place: usize| match self.array.get(place) {
            Some(record) => record.is_settled().then_some(place as u32),
            None => Some(self.trail[place].state),
        };
        let places = if self.array.is_empty() { self.trail.len() } else { self.array.len() };
        crate::packed::check::check_backwards(space, budget, count, places, state_at)
    }

    /// Under a limit, makes way for an answer.
    #[inline]
    pub fn drop_offers(&mut self, budget: &Budget) {
        if budget.has_memory_limit() {
            self.offers = Offers::default();
            self.trail.shrink();
        }
    }

    /// The cost of the state at which `visit` broke, if it did, and the path to it.
    pub(super) fn last_path<S: Space, C: Cost>(
        &self,
        space: &S,
        budget: &mut Budget,
        cost_of: impl Fn(S::Move) -> C,
    ) -> Cheapest<S::Move> {
        let Some((last, cost)) = self.stopped_at else { return Ok(None) };
        // In the trail, a parent comes before its children.
        let (mut earlier, array) = (self.trail.iter().rev(), &self.array[..]);
        let path = retraced_by_cost(space, budget, last, cost_of, |state| {
            let parent = match array.get(state as usize) {
                Some(record) => record.parent,
                None => earlier.find(|offer| offer.state == state)?.parent,
            };
            (parent != state).then_some(parent)
        })?;
        Ok(Some((cost, path)))
    }
}
