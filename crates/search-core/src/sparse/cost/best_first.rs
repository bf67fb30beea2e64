//! Cheapest-first search under a lower bound: A*, and Dijkstra's search when the bound is zero.
//!
//! The classes are numbered as they are met, and an [`OpenList`] orders those numbers. While the table
//! fits the cache, a successor is looked up as it is emitted. After that, successors wait in a buffer,
//! so that their waits for memory overlap: those of several states, where the order among equals is by age.

use crate::budget::Budget;
use crate::cost::{estimate, Totals};
use crate::sparse::numbering::{Hashed, Numbering};
use crate::sparse::rules::check_steady_at;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{heap_bytes, prefetch, spread_hash, HeapCharge, List, OpenList, Order, Record};
use crate::{Cost, Error};
use std::hash::Hash;
use std::mem::{needs_drop, size_of};
use std::ops::ControlFlow;

/// The buffer holds about so many successors, or so many bytes of them, and one for so many states.
const BUFFER_LENGTH: usize = 64;
const BUFFER_BYTES: usize = 16 << 10;
const STATES_PER_SUCCESSOR: usize = 16;
/// The buffer and the queue are fitted to the search again after at most so many rounds.
const LONGEST_STRIDE: usize = 32;
/// A state that is larger, or owns memory, is not copied to be expanded. So its successors always
/// wait in the buffer.
const MOST_COPIED_BYTES: usize = 32;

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
}

impl<T, R> Hashed for Offer<T, R> {
    #[inline(always)]
    fn stored_hash(&self) -> u64 {
        self.hash
    }
}

impl<T: Hash, R> Offer<T, R> {
    #[inline(always)]
    fn new<Y: Classify<T, Real = R>>(symmetry: &Y, state: T, cost: u64, parent: u32) -> Self {
        let class = symmetry.split(state);
        Offer { hash: spread_hash(&class.0), class, cost, parent }
    }
}

pub(super) struct BestFirst<T, R, N = ()> {
    pub seen: Numbering<T>,
    reals: List<R>,
    reals_heap: HeapCharge,
    pub open: OpenList<N>,
    pub totals: Totals,
    /// States whose cost plus bound is more are left out.
    highest: u64,
    /// Whether the rules are still to be asked twice at the first state.
    is_unchecked: bool,
}

impl<T: Clone + Eq + Hash + Sync, R: Hash, N: Copy + Default> BestFirst<T, R, N> {
    pub fn new(budget: &mut Budget, highest: u64) -> Result<Self, Error> {
        let ((reals, reals_heap, totals), open) = (Default::default(), OpenList::new(budget)?);
        Ok(BestFirst {
            seen: Numbering::new(),
            reals,
            reals_heap,
            open,
            totals,
            highest,
            is_unchecked: true,
        })
    }

    pub fn add_starts<Y: Classify<T, Real = R>, C: Cost>(
        &mut self,
        symmetry: &Y,
        budget: &mut Budget,
        starts: impl IntoIterator<Item = T>,
        lower_bound: impl Fn(&T) -> u64,
    ) -> Result<(), Error> {
        for start in starts {
            let offer = Offer::new(symmetry, start, 0, self.seen.len() as u32);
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
    pub fn run<S: Space<State = T>, Y: Classify<T, Real = R>, C: Cost, O: Order>(
        &mut self,
        (space, symmetry): (&S, &Y),
        budget: &mut Budget,
        _order: O,
        (cost_of, lower_bound): (impl Fn(S::Move) -> C, impl Fn(&T) -> u64),
        visit: impl FnMut(&mut Budget, &T, u32, u64) -> Result<Visit, Error>,
        note_equal: impl FnMut(&mut Budget, &mut [Record<N>], EqualMove) -> Result<(), Error>,
    ) -> Result<Option<u32>, Error> {
        let (calls, offers) = (&mut (cost_of, lower_bound, visit, note_equal), &mut List::new());
        loop {
            self.open.limit_repeats(budget)?;
            let is_cheap_to_copy = !needs_drop::<T>() && size_of::<T>() <= MOST_COPIED_BYTES;
            let flow = match is_cheap_to_copy && self.seen.len() < budget.tuning.prefetch_from {
                true => self.stride::<false, S, Y, C, O>(space, symmetry, budget, calls, offers)?,
                false => self.stride::<true, S, Y, C, O>(space, symmetry, budget, calls, offers)?,
            };
            if let ControlFlow::Break(stopped_at) = flow {
                return Ok(stopped_at);
            }
        }
    }

    /// Some rounds of [`run`](Self::run). A round expands one state, or enough to fill the buffer.
    #[inline(never)]
    #[allow(clippy::type_complexity)]
    fn stride<
        const IS_BUFFERED: bool,
        S: Space<State = T>,
        Y: Classify<T, Real = R>,
        C: Cost,
        O: Order,
    >(
        &mut self,
        space: &S,
        symmetry: &Y,
        budget: &mut Budget,
        (cost_of, lower_bound, visit, note_equal): &mut (
            impl Fn(S::Move) -> C,
            impl Fn(&T) -> u64,
            impl FnMut(&mut Budget, &T, u32, u64) -> Result<Visit, Error>,
            impl FnMut(&mut Budget, &mut [Record<N>], EqualMove) -> Result<(), Error>,
        ),
        offers: &mut List<Offer<T, R>>,
    ) -> Result<ControlFlow<Option<u32>>, Error> {
        let length = if IS_BUFFERED && O::IS_BY_AGE { self.buffer_length(budget) } else { 0 };
        // Up to this cost, no limit is near.
        let plain_cost = budget.highest_cost().min(u32::MAX.into());
        // Whether the first round has found only states that are in the cache.
        let mut is_local = false;
        // A few states may have very many moves, so the first strides are short.
        for round in 0..LONGEST_STRIDE.min(4 + budget.progress().expanded as usize / 4) {
            let Some(mut number) = self.open.take::<O>(budget)? else {
                return Ok(ControlFlow::Break(None));
            };
            let (floor, mut expanded) = (self.open.floor(), 0);
            if floor > self.highest {
                return Ok(ControlFlow::Break(None));
            } else if floor <= plain_cost {
                budget.progress_mut().depth = floor as u32;
            } else {
                budget.reach_cost(floor)?;
            }
            loop {
                let state = Y::real_at(self.seen.states(), &self.reals, number as usize);
                let cost = self.open.cost(number);
                if C::IS_WIDE {
                    self.totals.check_total(budget, cost)?;
                }
                match visit(budget, state, number, floor)? {
                    Visit::Expand => {
                        if self.is_unchecked {
                            self.is_unchecked = false;
                            check_steady_at(space, budget, state)?;
                        }
                        if IS_BUFFERED {
                            let parent = Parent { state, number, cost };
                            list_offers(
                                (space, symmetry),
                                budget,
                                parent,
                                &*cost_of,
                                &mut self.totals,
                                offers,
                            )?;
                        } else {
                            space.successors(
                                &state.clone(),
                                #[inline(always)]
                                |step, next| {
                                    let offer = Offer::new(
                                        symmetry,
                                        next,
                                        self.totals.add(cost, cost_of(step)),
                                        number,
                                    );
                                    if let Err(error) = self.look_up::<Y, C>(
                                        budget,
                                        offer,
                                        &*lower_bound,
                                        &mut *note_equal,
                                    ) {
                                        self.open.fail(error);
                                    }
                                },
                            );
                        }
                        self.totals.check_signs::<C>(budget)?;
                        expanded += 1;
                    }
                    Visit::FinishFloor => self.highest = floor,
                    Visit::Stop => {
                        return budget
                            .tick(expanded as u64)
                            .map(|()| ControlFlow::Break(Some(number)))
                    }
                }
                if !IS_BUFFERED || offers.len() + expanded >= length {
                    break;
                }
                let Some(next) = self.open.take_within_batch::<O>() else { break };
                number = next;
            }
            budget.tick(expanded as u64)?;
            if IS_BUFFERED {
                if self.seen.len() >= budget.tuning.prefetch_from.max(1) {
                    offers.iter().for_each(|offer| self.seen.prefetch(offer.hash));
                    is_local |= round == 0 && self.seen.finds_only_recent(budget, offers);
                    if !is_local {
                        self.prefetch_states(offers);
                    }
                }
                for offer in offers.drain(..) {
                    self.look_up::<Y, C>(budget, offer, &*lower_bound, &mut *note_equal)?;
                }
            }
            self.open.check()?;
        }
        Ok(ControlFlow::Continue(()))
    }

    #[inline(always)]
    fn buffer_length(&self, budget: &Budget) -> usize {
        let most = match needs_drop::<T>() {
            true => budget.states_in::<Offer<T, R>>(BUFFER_BYTES, BUFFER_LENGTH),
            false => crate::budget::items_in::<Offer<T, R>>(BUFFER_BYTES, BUFFER_LENGTH),
        };
        most.min(self.seen.len() / STATES_PER_SUCCESSOR)
    }

    #[inline(always)]
    fn prefetch_states(&self, offers: &[Offer<T, R>]) {
        let (states, records) = (self.seen.states(), &self.open.records[..]);
        for offer in offers {
            let number = self.seen.likely_number(offer.hash).min(states.len() - 1);
            prefetch(&states[number]);
            prefetch(&records[number]);
        }
    }

    /// Makes a class wait, unless it has been reached as cheaply or leads to no goal.
    #[inline(always)]
    fn look_up<Y: Classify<T, Real = R>, C: Cost>(
        &mut self,
        budget: &mut Budget,
        Offer { hash, class: (representative, real), cost, parent }: Offer<T, R>,
        lower_bound: impl Fn(&T) -> u64,
        mut note_equal: impl FnMut(&mut Budget, &mut [Record<N>], EqualMove) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let total = || {
            let bound = lower_bound(Y::real(&representative, &real));
            estimate::<C>(cost, bound).filter(|&total| total <= self.highest)
        };
        match self.seen.find_briefly(hash, &representative) {
            Ok(to) if cost > self.open.cost(to) => {}
            Ok(to) if cost == self.open.cost(to) => {
                // If the parent has been improved since, it will improve this state too.
                let is_free =
                    self.open.records.get(parent as usize).map_or(true, |it| it.cost == cost);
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
                // The number comes last, as more moves may be looked up after a failure.
                self.open.open(budget, (cost, parent), total)?;
                self.seen.add(budget, missing, hash, representative)?;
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
fn list_offers<S: Space, Y: Classify<S::State>, C: Cost>(
    (space, symmetry): (&S, &Y),
    budget: &mut Budget,
    Parent { state, number: parent, cost: before }: Parent<S::State>,
    cost_of: impl Fn(S::Move) -> C,
    totals: &mut Totals,
    offers: &mut List<Offer<S::State, Y::Real>>,
) -> Result<(), Error> {
    let earlier = offers.len();
    loop {
        let mut unlisted = 0;
        // With no call in it, this is short enough for the rules' own loops to be unrolled.
        space.successors(
            state,
            #[inline(always)]
            |step, next| {
                let cost = totals.add(before, cost_of(step));
                if offers.len() < offers.capacity() {
                    offers.push(Offer::new(symmetry, next, cost, parent));
                } else {
                    unlisted += 1;
                }
            },
        );
        if unlisted == 0 {
            return Ok(());
        }
        let needed = offers.len() + unlisted;
        offers.truncate(earlier);
        offers.make_room_for_states(budget, needed + needed / 2)?;
    }
}
