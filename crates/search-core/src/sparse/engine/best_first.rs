//! Cheapest-first search under a lower bound: A*, and Dijkstra's search when the bound is zero.
//!
//! A state waits under its cost plus its bound. The heap's floor never passes the cost of the
//! answer, as some state of a cheapest path is always waiting with its true cost. So a goal that
//! is taken at or below the floor is a cheapest one.
//!
//! An inconsistent bound can put a state below the floor, or improve one that has been expanded.
//! Those below the floor are taken in order of cost alone (Martelli's rule), which keeps any state
//! from being expanded twice at one floor by way of them.

use super::replay::follow;
use super::{Cheapest, Numbering};
use crate::budget::Budget;
use crate::engine::Heap;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::hash_of;
use crate::Error;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Which of the states at the floor is taken first.
#[derive(Clone, Copy)]
pub(in crate::sparse) enum Ties {
    /// As in the packed search.
    Oldest,
    /// The lowest bound, and then its newest offspring. Under a good bound, this runs straight to the goal.
    Nearest,
}

/// The cheapest way to a class so far.
#[derive(Clone, Copy)]
struct Record {
    cost: u64,
    /// A start is its own.
    parent: u32,
    is_waiting: bool,
}

#[derive(Clone, Copy)]
struct Waiting {
    number: u32,
    /// Its lower bound, as far as that fits.
    bound: u32,
}

struct BestFirst<T, R> {
    seen: Numbering<T>,
    reals: Vec<R>,
    records: Vec<Record>,
    heap: Heap<Waiting>,
    below_floor: BinaryHeap<Reverse<(u64, u32)>>,
}

pub(in crate::sparse) fn cheapest_first<S: Space, Y: Classify<S::State>>(
    (space, symmetry): (&S, &Y),
    budget: &mut Budget,
    starts: impl IntoIterator<Item = S::State>,
    ties: Ties,
    cost_of: impl Fn(S::Move) -> u32,
    lower_bound: impl Fn(&S::State) -> u64,
    is_goal: impl Fn(&S::State) -> bool,
) -> Cheapest<S> {
    let (heap, below_floor) = Default::default();
    let mut search = BestFirst {
        seen: Numbering::new(),
        reals: Vec::new(),
        records: Vec::new(),
        heap,
        below_floor,
    };
    for start in starts {
        let class = symmetry.split(start);
        let record = Record { cost: 0, parent: search.seen.len() as u32, is_waiting: true };
        search.offer::<Y>(budget, hash_of(&class.0), class, record, &lower_bound)?;
    }
    let mut successors = Vec::new();
    while let Some(number) = search.take(budget, ties)? {
        budget.reach_cost(search.heap.floor())?;
        let (state, cost) = (search.real::<Y>(number), search.records[number as usize].cost);
        if is_goal(state) {
            let backwards = search.ancestry(budget, number)?;
            let mut path = budget.path(backwards.len() as u32 - 1)?;
            path.begin_at(search.real::<Y>(backwards[backwards.len() - 1]).clone());
            follow((space, symmetry), &mut path, search.seen.states(), &backwards, cost_of)?;
            return Ok(Some((cost, path)));
        }
        let mut outcome = budget.tick(1);
        space.successors(state, |step, next| {
            let class = symmetry.split(next);
            let hash = hash_of(&class.0);
            search.seen.prefetch(hash);
            if let Err(error) = budget.push(&mut successors, (hash, class, cost_of(step))) {
                outcome = Err(error);
            }
        });
        outcome?;
        for (hash, class, more) in successors.drain(..) {
            let record = Record { cost: cost + u64::from(more), parent: number, is_waiting: true };
            search.offer::<Y>(budget, hash, class, record, &lower_bound)?;
        }
        let records = &search.records;
        let waiting =
            |Waiting { number, .. }| records[number as usize].is_waiting.then_some(number);
        search.heap.limit_repeats(budget, 4 * records.len(), waiting);
    }
    Ok(None)
}

impl<T: Eq + std::hash::Hash + Sync, R> BestFirst<T, R> {
    #[inline(always)]
    fn real<Y: Classify<T, Real = R>>(&self, number: u32) -> &T {
        Y::real(&self.seen.states()[number as usize], &self.reals[number as usize])
    }

    /// Makes a class wait, unless it has been reached as cheaply or leads to no goal.
    #[inline(always)]
    fn offer<Y: Classify<T, Real = R>>(
        &mut self,
        budget: &mut Budget,
        hash: u64,
        (representative, real): (T, R),
        record: Record,
        lower_bound: impl Fn(&T) -> u64,
    ) -> Result<(), Error> {
        let found = self.seen.find(hash, &representative);
        if found.as_ref().is_ok_and(|&number| self.records[number as usize].cost <= record.cost) {
            return Ok(());
        }
        let bound = lower_bound(Y::real(&representative, &real));
        let Some(total) = record.cost.checked_add(bound).filter(|&total| total < u64::MAX) else {
            return Ok(());
        };
        let number = match found {
            Ok(number) => {
                self.records[number as usize] = record;
                number
            }
            Err(missing) => {
                budget.push(&mut self.records, record)?;
                budget.push(&mut self.reals, real)?;
                self.seen.add(budget, missing, hash, representative)?
            }
        };
        if total >= self.heap.floor() {
            return self.heap.push(
                budget,
                total,
                Waiting { number, bound: bound.try_into().unwrap_or(u32::MAX) },
            );
        }
        let (waiting, more) = (&mut self.below_floor, self.records.len().min(1 << 10));
        if waiting.len() > 2 * self.records.len() {
            waiting.retain(|&Reverse((cost, number))| self.records[number as usize].cost == cost);
        }
        if waiting.len() == waiting.capacity() {
            let more = more.max(waiting.len());
            budget.allocate(more as u64 * 16, || waiting.try_reserve_exact(more).ok())?;
        }
        waiting.push(Reverse((record.cost, number)));
        Ok(())
    }

    #[inline(always)]
    fn take(&mut self, budget: &mut Budget, ties: Ties) -> Result<Option<u32>, Error> {
        loop {
            let below = self.below_floor.pop().map(|Reverse((_, number))| number);
            let taken = below.or_else(|| {
                match ties {
                    Ties::Oldest => self.heap.take_oldest(),
                    Ties::Nearest => self.heap.take_newest(),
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
            } else if let Ties::Nearest = ties {
                self.heap.sort_floor(|waiting| Reverse(waiting.bound));
            }
        }
    }

    /// `number`, then its ancestors back to a start.
    fn ancestry(&self, budget: &mut Budget, mut number: u32) -> Result<Vec<u32>, Error> {
        let mut backwards = Vec::new();
        while backwards.last() != Some(&number) {
            budget.push(&mut backwards, number)?;
            number = self.records[number as usize].parent;
        }
        Ok(backwards)
    }
}
