//! Cheapest-first search under a lower bound: A*, and Dijkstra's search when the bound is zero.
//!
//! A state waits under its cost plus its bound. The heap's floor never passes the cost of the
//! answer, as some state of a cheapest path is always waiting with its true cost. So a goal that
//! is taken at or below the floor is a cheapest one.
//!
//! An inconsistent bound can put a state below the floor, or improve one that has been expanded.
//! Those below the floor are taken in order of cost alone (Martelli's rule), which keeps any state
//! from being expanded twice at one floor by way of them.

use super::Cheapest;
use crate::budget::{Budget, Charge};
use crate::check::check_bound_along;
#[cfg(not(bundled))]
use crate::sparse::check::{check_round_starts, Question, SymmetryCheck};
use crate::sparse::numbering::Numbering;
use crate::sparse::replay::follow;
use crate::sparse::rules::check_steady_at;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{hash_of, heap_bytes, HeapCharge, List, RadixHeap};
use crate::Error;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;
use std::ops::ControlFlow;

/// Which of the states at the floor is taken first.
#[derive(Clone, Copy)]
pub(in crate::sparse) enum Order {
    /// As in the packed search.
    Oldest,
    /// The lowest bound, and then its newest offspring. Under a good bound, this runs straight to the goal.
    Nearest,
}

/// The cheapest way to a class so far.
#[derive(Clone, Copy)]
pub(super) struct Record<N> {
    pub cost: u64,
    /// A start is its own.
    pub parent: u32,
    is_waiting: bool,
    /// What a query notes about this way. Up to three bytes take no room.
    pub note: N,
}

#[derive(Clone, Copy)]
struct Waiting {
    number: u32,
    /// Its lower bound, as far as that fits.
    bound: u32,
}

/// A move that reaches a state as cheaply as its record does.
#[derive(Clone, Copy)]
pub(super) struct EqualMove {
    pub from: u32,
    pub to: u32,
    pub is_free: bool,
}

pub(super) struct BestFirst<T, R, N = ()> {
    pub seen: Numbering<T>,
    reals: List<R>,
    reals_heap: HeapCharge,
    pub records: List<Record<N>>,
    heap: RadixHeap<Waiting>,
    below_floor: BinaryHeap<Reverse<(u64, u32)>>,
    below_floor_charge: Charge,
}

/// A buffer for classes, each with its hash and the cost of its move.
pub(super) type Successors<T, R> = List<(u64, (T, R), u32)>;

pub(in crate::sparse) fn cheapest_first<S: Space, Y: Classify<S::State>>(
    rules: (&S, &Y),
    budget: &mut Budget,
    starts: impl IntoIterator<Item = S::State>,
    order: Order,
    cost_of: impl Fn(S::Move) -> u32,
    lower_bound: impl Fn(&S::State) -> u64,
    is_goal: impl Fn(&S::State) -> bool,
) -> Cheapest<S> {
    #[cfg(not(bundled))]
    let wide_cost = |step| cost_of(step).into();
    #[cfg(not(bundled))]
    let question = &Question::by_cost(&wide_cost, &lower_bound, &is_goal);
    #[cfg(not(bundled))]
    let starts = check_round_starts(rules, budget, starts, question)?;
    let mut search = BestFirst::<_, _>::start(rules.1, budget, starts, &lower_bound)?;
    let mut successors = List::new();
    while let Some(number) = search.take(budget, order)? {
        budget.reach_cost(search.floor())?;
        if is_goal(search.real::<Y>(number)) {
            let backwards = search.ancestry(budget, number)?;
            let mut path = budget.path(backwards.len() as u32 - 1)?;
            path.begin_at(search.real::<Y>(backwards[backwards.len() - 1]).clone());
            follow(rules, &mut path, search.seen.states(), &backwards, &cost_of)?;
            check_bound_along(&path, |step| cost_of(step).into(), &lower_bound)?;
            #[cfg(not(bundled))]
            if Y::HAS_CLASSES {
                let check = SymmetryCheck { space: rules.0, symmetry: rules.1, question };
                budget.check_sample(
                    crate::budget::Promise::Symmetry,
                    search.seen.len() as u64,
                    |calls| {
                        check.check_images(
                            calls,
                            &path.states()[0],
                            search.seen.states(),
                            &backwards,
                        )
                    },
                )?;
            }
            return Ok(Some((search.records[number as usize].cost, path)));
        }
        search.expand(
            rules,
            budget,
            (number, &mut successors),
            &cost_of,
            &lower_bound,
            |_, _, _| Ok(()),
        )?;
    }
    Ok(None)
}

pub(in crate::sparse) fn visit_cheapest_first<S: Space, Y: Classify<S::State>>(
    rules: (&S, &Y),
    budget: &mut Budget,
    starts: impl IntoIterator<Item = S::State>,
    cost_of: impl Fn(S::Move) -> u32,
    mut visit: impl FnMut(&S::State, u64) -> ControlFlow<()>,
) -> Result<(), Error> {
    #[cfg(not(bundled))]
    let starts = check_round_starts(
        rules,
        budget,
        starts,
        &Question::by_cost(&|step| cost_of(step).into(), &|_| 0, &|_| false),
    )?;
    let mut search = BestFirst::<_, _>::start(rules.1, budget, starts, |_| 0)?;
    let mut successors = List::new();
    while let Some(number) = search.take(budget, Order::Oldest)? {
        budget.reach_cost(search.floor())?;
        if visit(search.real::<Y>(number), search.floor()).is_break() {
            break;
        }
        search.expand(
            rules,
            budget,
            (number, &mut successors),
            &cost_of,
            |_| 0,
            |_, _, _| Ok(()),
        )?;
    }
    Ok(())
}

impl<T: Eq + Hash + Sync, R: Hash, N: Copy + Default> BestFirst<T, R, N> {
    #[inline(always)]
    pub fn start<Y: Classify<T, Real = R>>(
        symmetry: &Y,
        budget: &mut Budget,
        starts: impl IntoIterator<Item = T>,
        lower_bound: impl Fn(&T) -> u64,
    ) -> Result<Self, Error> {
        let (reals, reals_heap, records, heap, below_floor, below_floor_charge) =
            Default::default();
        let mut search = BestFirst {
            seen: Numbering::new(),
            reals,
            reals_heap,
            records,
            heap,
            below_floor,
            below_floor_charge,
        };
        for start in starts {
            let (class, way) = (symmetry.split(start), (0, search.seen.len() as u32));
            search.offer::<Y>(budget, hash_of(&class.0), class, way, &lower_bound)?;
        }
        Ok(search)
    }

    /// No solution is cheaper than this.
    #[inline(always)]
    pub fn floor(&self) -> u64 {
        self.heap.floor()
    }

    #[inline(always)]
    pub fn real<Y: Classify<T, Real = R>>(&self, number: u32) -> &T {
        Y::real(&self.seen.states()[number as usize], &self.reals[number as usize])
    }

    /// Offers the successors of the state `from`. `note_equal` is shown the moves that tie.
    #[inline(always)]
    pub fn expand<S: Space<State = T>, Y: Classify<T, Real = R>>(
        &mut self,
        (space, symmetry): (&S, &Y),
        budget: &mut Budget,
        (from, successors): (u32, &mut Successors<T, R>),
        cost_of: impl Fn(S::Move) -> u32,
        lower_bound: impl Fn(&T) -> u64,
        mut note_equal: impl FnMut(&mut Budget, &mut [Record<N>], EqualMove) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if budget.progress().expanded == 0 {
            check_steady_at(space, budget, self.real::<Y>(from))?;
        }
        let mut outcome = budget.tick(1);
        space.successors(self.real::<Y>(from), |step, next| {
            let class = symmetry.split(next);
            let hash = hash_of(&class.0);
            self.seen.prefetch(hash);
            if let Err(error) = successors.try_push_state(budget, (hash, class, cost_of(step))) {
                outcome = Err(error);
            }
        });
        outcome?;
        let cost = self.records[from as usize].cost;
        for (hash, class, more) in successors.drain(..) {
            let way = (cost + u64::from(more), from);
            if let Some(to) = self.offer::<Y>(budget, hash, class, way, &lower_bound)? {
                note_equal(budget, &mut self.records, EqualMove { from, to, is_free: more == 0 })?;
            }
        }
        let records = &self.records;
        let waiting =
            |Waiting { number, .. }| records[number as usize].is_waiting.then_some(number);
        self.heap.limit_repeats(budget, 4 * records.len(), waiting);
        Ok(())
    }

    /// Makes a class wait, unless it has been reached as cheaply or leads to no goal. Returns its
    /// number if it has been reached at just this cost.
    #[inline(always)]
    fn offer<Y: Classify<T, Real = R>>(
        &mut self,
        budget: &mut Budget,
        hash: u64,
        (representative, real): (T, R),
        (cost, parent): (u64, u32),
        lower_bound: impl Fn(&T) -> u64,
    ) -> Result<Option<u32>, Error> {
        let found = self.seen.find(hash, &representative);
        if let Ok(number) = found {
            let known = self.records[number as usize].cost;
            if known <= cost {
                return Ok((known == cost).then_some(number));
            }
        }
        let bound = lower_bound(Y::real(&representative, &real));
        let Some(total) = cost.checked_add(bound).filter(|&total| total < u64::MAX) else {
            return Ok(None);
        };
        let record = Record { cost, parent, is_waiting: true, note: N::default() };
        let number = match found {
            Ok(number) => {
                self.records[number as usize] = record;
                number
            }
            Err(missing) => {
                self.records.try_push(budget, record)?;
                self.reals.try_push(budget, real)?;
                self.reals_heap.cover(budget, &self.reals, heap_bytes)?;
                self.seen.add(budget, missing, hash, representative)?
            }
        };
        if total >= self.heap.floor() {
            let bound = bound.try_into().unwrap_or(u32::MAX);
            return self.heap.push(budget, total, Waiting { number, bound }).map(|()| None);
        }
        let (waiting, more) = (&mut self.below_floor, self.records.len().min(1 << 10));
        if waiting.len() > 2 * self.records.len() {
            waiting.retain(|&Reverse((cost, number))| self.records[number as usize].cost == cost);
        }
        if waiting.len() == waiting.capacity() {
            let more = more.max(waiting.len());
            budget.allocate(&mut self.below_floor_charge, more as u64 * 16, || {
                waiting.try_reserve_exact(more).ok()
            })?;
        }
        waiting.push(Reverse((cost, number)));
        Ok(None)
    }

    #[inline(always)]
    pub fn take(&mut self, budget: &mut Budget, order: Order) -> Result<Option<u32>, Error> {
        loop {
            let below = self.below_floor.pop().map(|Reverse((_, number))| number);
            let taken = below.or_else(|| {
                match order {
                    Order::Oldest => self.heap.take_oldest(),
                    Order::Nearest => self.heap.take_newest(),
                }
                .map(|waiting| waiting.number)
            });
            if let Some(number) = taken {
                if std::mem::take(&mut self.records[number as usize].is_waiting) {
                    return Ok(taken);
                }
            } else if !self
                .heap
                .raise(budget, |waiting| self.records[waiting.number as usize].is_waiting)?
            {
                return Ok(None);
            } else if let Order::Nearest = order {
                self.heap.sort_floor(|waiting| Reverse(waiting.bound));
            }
        }
    }

    /// `number`, then its ancestors back to a start.
    fn ancestry(&self, budget: &mut Budget, mut number: u32) -> Result<List<u32>, Error> {
        let mut backwards = List::new();
        while backwards.last() != Some(&number) {
            backwards.try_push(budget, number)?;
            number = self.records[number as usize].parent;
        }
        Ok(backwards)
    }
}
