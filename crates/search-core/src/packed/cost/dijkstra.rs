//! Dijkstra's search. A bitset holds the settled states, and every move to another state waits in a
//! radix heap as an *offer*. All the offers of the least cost are settled at once, like a layer.
//!
//! Whether a state is settled is hard to predict, so no loop branches on that: an offer is written
//! to the end of a list, which advances only if the offer is wanted.

use crate::budget::Budget;
use crate::cost::Totals;
use crate::packed::retrace::retraced_by_cost;
use crate::packed::rules::check_steady_at;
use crate::store::{has_bit, set_bit, List, RadixHeap};
use crate::{Cost, Error, Path, Space};
use std::ops::ControlFlow;

/// With fewer offers than this for each settled state, looking for repeats does not pay.
pub(super) const OFFERS_PER_STATE: usize = 32;
/// So many states are expanded before their offers go to the heap, if that many fit the buffer.
const STRIDE: usize = 32;
const BUFFER_LENGTH: usize = 128;

#[derive(Clone, Copy, Default)]
struct Offer {
    state: u32,
    /// The place in the trail of the state that it comes from. A start is its own.
    parent: u32,
}

/// The offers that settled their states, in order.
#[derive(Default)]
struct Trail {
    /// Filled up to `length`. The rest is room to write in.
    offers: List<Offer>,
    length: usize,
}

#[derive(Default)]
struct Waiting {
    heap: RadixHeap<Offer>,
    count: u64,
    /// For each state, the complement of its cheapest offer, or zero. It only spares the heap offers
    /// that cannot win, so it stays empty until it is likely to pay.
    cheapest: List<u32>,
    has_sought_array: bool,
}

#[derive(Default)]
pub(crate) struct Dijkstra {
    trail: Trail,
    waiting: Waiting,
    /// The place in the trail of the state at which `visit` broke.
    last_visited: usize,
}

impl Dijkstra {
    /// Shows `visit` the states that cost up to `highest`, cheapest first, until it breaks. `settled`
    /// must be empty, and is left with the [`settled_states`](Self::settled_states).
    #[inline(always)]
    pub fn settle_all<S: Space, C: Cost>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        settled: &mut [u64],
        highest: u64,
        cost_of: impl Fn(S::Move) -> C,
        mut visit: impl FnMut(&mut Budget, u32, u64) -> Result<ControlFlow<()>, Error>,
    ) -> Result<(), Error> {
        let Dijkstra { trail, waiting, last_visited } = self;
        let state_count = space.state_count();
        let mut buffer = [(0, Offer::default()); BUFFER_LENGTH];
        let (mut head, mut totals, mut failure) = (0, Totals::default(), None);
        loop {
            while head == trail.length {
                if !trail.settle_cheapest(budget, settled, &mut waiting.heap)? {
                    return Ok(());
                }
            }
            let cost = waiting.heap.floor();
            if cost > highest {
                return Ok(());
            }
            budget.reach_cost(cost)?;
            totals.check_total(budget, cost)?;
            let (end, mut count) = (trail.length.min(head + STRIDE), 0);
            for (&Offer { state, .. }, place) in trail.offers[head..end].iter().zip(head..) {
                if visit(budget, state, cost)?.is_break() {
                    *last_visited = place;
                    return budget.tick((place - head) as u64);
                } else if place == 0 {
                    check_steady_at(space, budget, state)?;
                }
                space.successors(
                    state,
                    #[inline(always)]
                    |step, next| {
                        if u64::from(next) >= state_count {
                            failure.get_or_insert(Error::OutOfRange { state: next, state_count });
                            return;
                        } else if count >= BUFFER_LENGTH {
                            waiting.add_full(budget, &mut buffer, &mut failure);
                            count = 0;
                        }
                        let offer = Offer { state: next, parent: place as u32 };
                        buffer[count] = (totals.add(cost, cost_of(step)), offer);
                        count += usize::from(!has_bit(settled, next));
                    },
                );
                failure.map_or(Ok(()), Err)?;
                totals.check_signs(budget)?;
            }
            waiting.add(budget, &mut buffer[..count])?;
            budget.tick((end - head) as u64)?;
            // Seldom, as a batch may be a single state.
            if head / STRIDE != end / STRIDE {
                waiting.limit_offers(budget, settled, state_count, end)?;
            }
            head = end;
        }
    }

    /// Forgets the last query, and settles the `starts`.
    pub fn restart(
        &mut self,
        budget: &mut Budget,
        settled: &mut [u64],
        state_count: u64,
        starts: impl IntoIterator<Item = u32>,
    ) -> Result<(), Error> {
        self.trail.length = 0;
        self.waiting.heap.clear();
        self.waiting =
            Waiting { heap: std::mem::take(&mut self.waiting.heap), ..Waiting::default() };
        for state in starts {
            Error::check_range(state, state_count)?;
            let offer = Offer { state, parent: self.trail.length as u32 };
            self.trail.settle(budget, settled, &[(0, offer)])?;
        }
        Ok(())
    }

    /// Cheapest first. The last few may not have been visited.
    pub fn settled_states(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        self.trail.offers[..self.trail.length].iter().map(|offer| offer.state)
    }

    #[cfg(not(bundled))]
    pub fn check_settled(&self, space: &impl Space, budget: &mut Budget) -> Result<(), Error> {
        let state_at = |place: usize| self.trail.offers[place].state;
        crate::packed::check::check_backwards(space, budget, self.trail.length, state_at)
    }

    /// Under a limit, makes way for an answer.
    pub fn drop_offers(&mut self, budget: &Budget) {
        self.waiting.cheapest = List::new();
        if budget.has_memory_limit() {
            self.waiting = Waiting::default();
            self.trail.offers.truncate(self.trail.length);
            self.trail.offers.shrink();
        }
    }

    /// The path to the state at which `visit` broke.
    pub fn last_path<S: Space, C: Cost>(
        &self,
        space: &S,
        budget: &mut Budget,
        cost_of: impl Fn(S::Move) -> C,
    ) -> Result<Path<S::Move>, Error> {
        let offers = &self.trail.offers;
        let places = std::iter::successors(Some(self.last_visited), |&place| {
            Some(offers[place].parent as usize).filter(|&parent| parent != place)
        });
        retraced_by_cost(space, budget, places.map(|place| offers[place].state), cost_of)
    }
}

impl Trail {
    /// Settles the states of the cheapest offers, which may all be too late. False if there are none.
    #[inline(always)]
    fn settle_cheapest(
        &mut self,
        budget: &mut Budget,
        settled: &mut [u64],
        heap: &mut RadixHeap<Offer>,
    ) -> Result<bool, Error> {
        heap.take_cheapest(
            budget,
            &mut (self, settled),
            |(_, settled), offer| !has_bit(settled, offer.state),
            |(trail, settled), budget, offers| trail.settle(budget, settled, offers),
        )
    }

    #[inline(always)]
    fn settle(
        &mut self,
        budget: &mut Budget,
        settled: &mut [u64],
        offers: &[(u64, Offer)],
    ) -> Result<(), Error> {
        if self.offers.len() - self.length < offers.len() {
            self.offers.lengthen(budget, offers.len(), Offer::default())?;
        }
        let (room, mut length) = (&mut self.offers[..], self.length);
        for &(_, offer) in offers {
            room[length] = offer;
            length += usize::from(set_bit(settled, offer.state));
        }
        self.length = length;
        Ok(())
    }
}

impl Waiting {
    /// Overwrites `offers`.
    #[inline(always)]
    fn add(&mut self, budget: &mut Budget, offers: &mut [(u64, Offer)]) -> Result<(), Error> {
        self.count += offers.len() as u64;
        let wanted = match self.cheapest.is_empty() {
            true => offers.len(),
            false => keep_improvements(&mut self.cheapest, offers),
        };
        for &(cost, offer) in &offers[..wanted] {
            self.heap.push(budget, cost, offer)?;
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn add_full(
        &mut self,
        budget: &mut Budget,
        offers: &mut [(u64, Offer)],
        failure: &mut Option<Error>,
    ) {
        if let Err(error) = self.add(budget, offers) {
            failure.get_or_insert(error);
        }
    }

    /// Keeps the offers in proportion to the `expanded` states.
    #[inline(never)]
    fn limit_offers(
        &mut self,
        budget: &mut Budget,
        settled: &[u64],
        state_count: u64,
        expanded: usize,
    ) -> Result<(), Error> {
        let is_paid_for = self.count >= state_count / 8;
        let are_many = 4 * self.count > budget.tuning.quarter_offers * expanded as u64;
        if !self.has_sought_array && is_paid_for && are_many {
            self.has_sought_array = true;
            self.cheapest = List::zeroed_if_room(budget, state_count, 16).unwrap_or_default();
        }
        self.heap.limit_repeats(budget, OFFERS_PER_STATE.saturating_mul(expanded), |offer| {
            (!has_bit(settled, offer.state)).then_some(offer.state)
        })
    }
}

/// Moves to the front the offers that may be their states' cheapest, and returns how many they are.
#[inline(always)]
fn keep_improvements(cheapest: &mut [u32], offers: &mut [(u64, Offer)]) -> usize {
    let mut kept = 0;
    for place in 0..offers.len() {
        let (cost, offer) = offers[place];
        // A cost that does not fit is stored as zero, and always kept.
        let own = !u32::try_from(cost).unwrap_or(u32::MAX);
        let best = &mut cheapest[offer.state as usize];
        offers[kept] = (cost, offer);
        kept += usize::from((own > *best) | (*best == 0));
        *best = own.max(*best);
    }
    kept
}
