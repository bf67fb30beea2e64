//! Cheapest-first search under a lower bound: A*, and Dijkstra's search when the bound is zero.
//!
//! The classes are numbered as they are met, and an [`OpenList`] orders those numbers. Where the
//! order among equals is by age, several states are expanded before their successors are looked up,
//! so that the waits for memory overlap.

use crate::budget::Budget;
use crate::cost::{clamped, estimate, Totals};
use crate::sparse::numbering::Numbering;
use crate::sparse::rules::check_steady_at;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{heap_bytes, prefetch, spread_hash, HeapCharge, List, OpenList, Order, Record};
use crate::{Cost, Error};
use std::hash::Hash;

/// The buffer holds about so many successors, or so many bytes of them, and one for so many states.
const BUFFER_LENGTH: usize = 64;
const BUFFER_BYTES: usize = 16 << 10;
const STATES_PER_SUCCESSOR: usize = 16;
/// The buffer and the queue are fitted to the search after at most so many states.
const UPKEEP_INTERVAL: u64 = 64;

/// What a search does with the state that it has taken.
pub(super) enum Visit {
    Expand,
    /// It is not expanded, and the search ends once nothing as cheap is left.
    FinishFloor,
    Stop,
}

/// A move that reaches a state as cheaply as its record does.
#[derive(Clone, Copy)]
pub(super) struct EqualMove {
    pub from: u32,
    pub to: u32,
    pub is_free: bool,
}

/// A way to a class, which waits to be looked up.
struct Offer<T, R> {
    hash: u64,
    class: (T, R),
    cost: u64,
    parent: u32,
    is_free: bool,
}

pub(super) struct BestFirst<T, R, N = ()> {
    pub seen: Numbering<T>,
    reals: List<R>,
    reals_heap: HeapCharge,
    pub open: OpenList<N>,
    pub totals: Totals,
    /// States whose cost plus bound is more are left out.
    highest: u64,
}

impl<T: Eq + Hash + Sync, R: Hash, N: Copy + Default> BestFirst<T, R, N> {
    pub fn new(budget: &mut Budget, highest: u64) -> Result<Self, Error> {
        let ((reals, reals_heap, totals), open) = (Default::default(), OpenList::new(budget)?);
        Ok(BestFirst { seen: Numbering::new(), reals, reals_heap, open, totals, highest })
    }

    pub fn add_starts<Y: Classify<T, Real = R>, C: Cost>(
        &mut self,
        symmetry: &Y,
        budget: &mut Budget,
        starts: impl IntoIterator<Item = T>,
        lower_bound: impl Fn(&T) -> u64,
    ) -> Result<(), Error> {
        for start in starts {
            let (class, parent) = (symmetry.split(start), self.seen.len() as u32);
            let offer =
                Offer { hash: spread_hash(&class.0), class, cost: 0, parent, is_free: true };
            self.look_up::<Y, C>(budget, offer, &lower_bound, |_, _, _| Ok(()))?;
        }
        self.open.check()
    }

    #[inline(always)]
    pub fn real<Y: Classify<T, Real = R>>(&self, number: u32) -> &T {
        Y::real_at(self.seen.states(), &self.reals, number as usize)
    }

    /// Shows `visit` the states in turn, each with its number and the floor, and returns the number
    /// at which it stopped. `note_equal` is shown the moves that tie.
    #[inline(always)]
    pub fn run<S: Space<State = T>, Y: Classify<T, Real = R>, C: Cost>(
        &mut self,
        rules: (&S, &Y),
        budget: &mut Budget,
        order: Order,
        (cost_of, lower_bound): (impl Fn(S::Move) -> C, impl Fn(&T) -> u64),
        mut visit: impl FnMut(&mut Budget, &T, u32, u64) -> Result<Visit, Error>,
        mut note_equal: impl FnMut(&mut Budget, &mut [Record<N>], EqualMove) -> Result<(), Error>,
    ) -> Result<Option<u32>, Error> {
        let (mut offers, mut until_upkeep, mut length) = (List::new(), 0, 0);
        // Up to this cost, no limit is near.
        let plain_cost = budget.highest_cost().min(u32::MAX.into());
        while let Some(mut number) = self.open.take(budget, order)? {
            let (floor, mut expanded) = (self.open.floor(), 0);
            if floor > self.highest {
                break;
            } else if floor <= plain_cost {
                budget.progress_mut().depth = floor as u32;
            } else {
                budget.reach_cost(floor)?;
            }
            if until_upkeep == 0 {
                until_upkeep = (1 + budget.progress().expanded / 8).min(UPKEEP_INTERVAL);
                length = if order == Order::Oldest { self.buffer_length(budget) } else { 0 };
                self.open.limit_repeats(budget)?;
            }
            until_upkeep -= 1;
            loop {
                let (state, cost) = (
                    Y::real_at(self.seen.states(), &self.reals, number as usize),
                    self.open.cost(number),
                );
                if C::IS_WIDE {
                    self.totals.check_total(budget, cost)?;
                }
                match visit(budget, state, number, floor)? {
                    Visit::Expand => {
                        let parent = Parent { state, number, cost };
                        expand(rules, budget, parent, &cost_of, &mut self.totals, &mut offers)?;
                        expanded += 1;
                    }
                    Visit::FinishFloor => self.highest = floor,
                    Visit::Stop => return budget.tick(expanded as u64).map(|()| Some(number)),
                }
                if offers.len() + expanded >= length {
                    break;
                }
                let Some(next) = self.open.take_within_batch(order) else { break };
                number = next;
            }
            budget.tick(expanded as u64)?;
            if self.seen.len() >= budget.tuning.prefetch_from {
                offers.iter().for_each(|offer| self.seen.prefetch(offer.hash));
                offers.iter().for_each(|offer| self.prefetch_record(offer.hash));
            }
            for offer in offers.drain(..) {
                self.look_up::<Y, C>(budget, offer, &lower_bound, &mut note_equal)?;
            }
            self.open.check()?;
        }
        Ok(None)
    }

    #[inline(always)]
    fn buffer_length(&self, budget: &Budget) -> usize {
        let most = match std::mem::needs_drop::<T>() {
            true => budget.states_in::<Offer<T, R>>(BUFFER_BYTES, BUFFER_LENGTH),
            false => crate::budget::items_in::<Offer<T, R>>(BUFFER_BYTES, BUFFER_LENGTH),
        };
        most.min(self.seen.len() / STATES_PER_SUCCESSOR)
    }

    #[inline(always)]
    fn prefetch_record(&self, hash: u64) {
        if let Some(record) = self.open.records.get(self.seen.prefetch_state(hash)) {
            prefetch(record);
        }
    }

    /// Makes a class wait, unless it has been reached as cheaply or leads to no goal.
    #[inline(always)]
    fn look_up<Y: Classify<T, Real = R>, C: Cost>(
        &mut self,
        budget: &mut Budget,
        Offer { hash, class: (representative, real), cost, parent, is_free }: Offer<T, R>,
        lower_bound: impl Fn(&T) -> u64,
        mut note_equal: impl FnMut(&mut Budget, &mut [Record<N>], EqualMove) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let total = || {
            let bound = lower_bound(Y::real(&representative, &real));
            estimate::<C>(cost, bound).filter(|&total| total <= self.highest)
        };
        match self.seen.find(hash, &representative) {
            Ok(to) if cost > self.open.cost(to) => {}
            Ok(to) if cost == self.open.cost(to) => {
                note_equal(
                    budget,
                    &mut self.open.records,
                    EqualMove { from: parent, to, is_free },
                )?;
            }
            Ok(to) => {
                let Some(total) = total() else { return Ok(()) };
                self.open.reopen(budget, to, (cost, parent), total);
            }
            Err(missing) => {
                let Some(total) = total() else { return Ok(()) };
                if Y::HAS_CLASSES {
                    self.reals.try_push(budget, real)?;
                    self.reals_heap.cover(budget, &self.reals, heap_bytes)?;
                }
                self.seen.add(budget, missing, hash, representative)?;
                self.open.open(budget, (cost, parent), total)?;
            }
        }
        Ok(())
    }
}

/// A state that is being expanded.
struct Parent<'a, T> {
    state: &'a T,
    number: u32,
    cost: u64,
}

/// Adds the successors of `parent` to `offers`.
#[inline(always)]
fn expand<S: Space, Y: Classify<S::State>, C: Cost>(
    (space, symmetry): (&S, &Y),
    budget: &mut Budget,
    Parent { state, number: parent, cost: before }: Parent<S::State>,
    cost_of: impl Fn(S::Move) -> C,
    totals: &mut Totals,
    offers: &mut List<Offer<S::State, Y::Real>>,
) -> Result<(), Error> {
    if offers.capacity() == 0 {
        check_steady_at(space, budget, state)?;
        offers.make_room_for_states(budget, 4)?;
    }
    let earlier = offers.len();
    loop {
        let mut unlisted = 0;
        // With no call in it, this is short enough for the rules' own loops to be unrolled.
        space.successors(
            state,
            #[inline(always)]
            |step, next| {
                let (class, more) = (symmetry.split(next), cost_of(step));
                let (hash, cost) = (spread_hash(&class.0), totals.add(before, more));
                if offers.len() < offers.capacity() {
                    offers.push(Offer { hash, class, cost, parent, is_free: clamped(more) == 0 });
                } else {
                    unlisted += 1;
                }
            },
        );
        if unlisted == 0 {
            return totals.check_signs::<C>(budget);
        }
        let needed = offers.len() + unlisted;
        offers.truncate(earlier);
        offers.make_room_for_states(budget, needed + needed / 2)?;
    }
}
