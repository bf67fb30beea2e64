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
use crate::store::{hash_of, heap_bytes, prefetch, HeapCharge, List, OpenList, Order, Record};
use crate::{Cost, Error};
use std::hash::Hash;

/// The buffer holds about so many successors, or so many bytes of them, and one for so many states.
const BUFFER_LENGTH: usize = 64;
const BUFFER_BYTES: usize = 16 << 10;
const STATES_PER_SUCCESSOR: usize = 16;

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
    pub fn new(highest: u64) -> Self {
        let (reals, reals_heap, open, totals) = Default::default();
        BestFirst { seen: Numbering::new(), reals, reals_heap, open, totals, highest }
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
            let offer = Offer { hash: hash_of(&class.0), class, cost: 0, parent, is_free: true };
            self.offer::<Y, C>(budget, Order::Oldest, offer, &lower_bound)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn real<Y: Classify<T, Real = R>>(&self, number: u32) -> &T {
        Y::real(&self.seen.states()[number as usize], &self.reals[number as usize])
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
        let mut offers = List::new();
        while let Some(mut number) = self.open.take(budget, order)? {
            let floor = self.open.floor();
            if floor > self.highest {
                break;
            }
            budget.reach_cost(floor)?;
            let length = match order {
                Order::Oldest => self.buffer_length(budget),
                Order::Nearest => 0,
            };
            let is_large = self.seen.len() >= budget.tuning.prefetch_from;
            loop {
                self.totals.check_total(budget, self.open.cost(number))?;
                match visit(budget, self.real::<Y>(number), number, floor)? {
                    Visit::Expand => self.expand(rules, budget, number, &cost_of, &mut offers)?,
                    Visit::FinishFloor => self.highest = floor,
                    Visit::Stop => return Ok(Some(number)),
                }
                if offers.len() >= length {
                    break;
                }
                let Some(next) = self.open.take_within_floor(order) else { break };
                number = next;
            }
            if is_large {
                offers.iter().for_each(|offer| self.prefetch_record(offer.hash));
            }
            for offer in offers.drain(..) {
                let (from, is_free) = (offer.parent, offer.is_free);
                if let Some(to) = self.offer::<Y, C>(budget, order, offer, &lower_bound)? {
                    note_equal(budget, &mut self.open.records, EqualMove { from, to, is_free })?;
                }
            }
            self.open.limit_repeats(budget)?;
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

    /// Adds the successors of the state `parent` to `offers`.
    #[inline(always)]
    fn expand<S: Space<State = T>, Y: Classify<T, Real = R>, C: Cost>(
        &mut self,
        (space, symmetry): (&S, &Y),
        budget: &mut Budget,
        parent: u32,
        cost_of: impl Fn(S::Move) -> C,
        offers: &mut List<Offer<T, R>>,
    ) -> Result<(), Error> {
        if budget.progress().expanded == 0 {
            check_steady_at(space, budget, self.real::<Y>(parent))?;
        }
        budget.tick(1)?;
        let (before, mut totals, mut failure) = (self.open.cost(parent), self.totals, None);
        space.successors(
            self.real::<Y>(parent),
            #[inline(always)]
            |step, next| {
                let (class, more) = (symmetry.split(next), cost_of(step));
                let (hash, cost) = (hash_of(&class.0), totals.add(before, more));
                self.seen.prefetch(hash);
                let offer = Offer { hash, class, cost, parent, is_free: clamped(more) == 0 };
                if let Err(error) = offers.try_push_state(budget, offer) {
                    failure = Some(error);
                }
            },
        );
        self.totals = totals;
        failure.map_or(totals.check_signs(budget), Err)
    }

    /// Makes a class wait, unless it has been reached as cheaply or leads to no goal. Returns its
    /// number if it has been reached at just this cost.
    #[inline(always)]
    fn offer<Y: Classify<T, Real = R>, C: Cost>(
        &mut self,
        budget: &mut Budget,
        order: Order,
        Offer { hash, class: (representative, real), cost, parent, .. }: Offer<T, R>,
        lower_bound: impl Fn(&T) -> u64,
    ) -> Result<Option<u32>, Error> {
        let found = self.seen.find(hash, &representative);
        if let Ok(number) = found {
            let known = self.open.cost(number);
            if known <= cost {
                return Ok((known == cost).then_some(number));
            }
        }
        let total = estimate::<C>(cost, lower_bound(Y::real(&representative, &real)));
        let Some(total) = total.filter(|&total| total <= self.highest) else { return Ok(None) };
        let number = match found {
            Ok(number) => number,
            Err(missing) => {
                self.reals.try_push(budget, real)?;
                self.reals_heap.cover(budget, &self.reals, heap_bytes)?;
                self.seen.add(budget, missing, hash, representative)?
            }
        };
        self.open.open(budget, order, number, (cost, parent), total)?;
        Ok(None)
    }
}
