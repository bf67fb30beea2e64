//! The open list of A*, for states that have been numbered, with the cheapest way to each so far.
//!
//! A state waits under its cost plus its bound. The queue's floor never passes the cost of the
//! answer, as some state of a cheapest path is always waiting with its true cost. So a goal that
//! is taken at or below the floor is a cheapest one.
//!
//! An inconsistent bound can put a state below the floor, or improve one that has been expanded.
//! Those below the floor are taken in order of cost alone (Martelli's rule), which keeps any state
//! from being expanded twice at one floor by way of them.

use super::cost_queue::Next;
use super::{Batch, CostQueue, List};
use crate::budget::{Budget, Charge};
use crate::Error;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// With fewer entries than this for each state, looking for repeats does not pay.
const ENTRIES_PER_STATE: usize = 4;

/// Which of the states at the floor is taken first. As a type, it leaves a search no code for the other.
pub(crate) trait Order {
    const IS_BY_AGE: bool;
}

pub(crate) struct Oldest;

/// The lowest bound, and then its newest offspring. Under a good bound, this runs straight to the goal.
pub(crate) struct Nearest;

impl Order for Oldest {
    const IS_BY_AGE: bool = true;
}

impl Order for Nearest {
    const IS_BY_AGE: bool = false;
}

/// The cheapest way to a state so far.
#[derive(Clone, Copy)]
pub(crate) struct Record<N> {
    pub cost: u64,
    /// A start is its own. A query that lists several parents may keep an index here, and `note` that.
    pub parent: u32,
    is_waiting: bool,
    /// What a query notes about this way. Up to three bytes take no room.
    pub note: N,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    number: u32,
    /// Its lower bound, as far as that fits.
    bound: u32,
}

pub(crate) struct OpenList<N = ()> {
    pub records: List<Record<N>>,
    queue: CostQueue<Entry>,
    batch: Batch<Entry>,
    below_floor: BinaryHeap<Reverse<(u64, u32)>>,
    below_floor_charge: Charge,
}

impl<N: Copy + Default> OpenList<N> {
    pub fn new(budget: &mut Budget) -> Result<Self, Error> {
        let (records, queue, batch, below_floor, below_floor_charge) = Default::default();
        let mut open = OpenList { records, queue, batch, below_floor, below_floor_charge };
        open.queue.restart(budget, 0)?;
        Ok(open)
    }

    /// No solution is cheaper than this.
    #[inline(always)]
    pub fn floor(&self) -> u64 {
        self.queue.floor()
    }

    #[inline(always)]
    pub fn cost(&self, number: u32) -> u64 {
        self.records[number as usize].cost
    }

    /// Records the first way to the next number. It then waits at `total`.
    #[inline(always)]
    pub fn open(
        &mut self,
        budget: &mut Budget,
        (cost, parent): (u64, u32),
        total: u64,
    ) -> Result<(), Error> {
        let number = self.records.len() as u32;
        self.records
            .try_push(budget, Record { cost, parent, is_waiting: true, note: N::default() })?;
        self.enqueue(budget, number, cost, total);
        Ok(())
    }

    /// The same for a cheaper way to a state.
    #[inline(always)]
    pub fn reopen(
        &mut self,
        budget: &mut Budget,
        number: u32,
        (cost, parent): (u64, u32),
        total: u64,
    ) {
        self.records[number as usize] =
            Record { cost, parent, is_waiting: true, note: N::default() };
        self.enqueue(budget, number, cost, total);
    }

    /// Has [`check`](Self::check) fail, unless it already does.
    #[cold]
    pub fn fail(&mut self, error: Error) {
        self.queue.fail(error);
    }

    /// Fails if there was no room for a state to wait in, or after [`fail`](Self::fail).
    #[inline(always)]
    pub fn check(&self) -> Result<(), Error> {
        self.queue.check()
    }

    #[inline(always)]
    fn enqueue(&mut self, budget: &mut Budget, number: u32, cost: u64, total: u64) {
        let entry = Entry { number, bound: (total - cost).try_into().unwrap_or(u32::MAX) };
        match total.checked_sub(self.floor()) {
            Some(above_floor) => self.queue.offer(budget, total, above_floor, entry),
            None => self.enqueue_below_floor(budget, number, cost),
        }
    }

    #[inline(never)]
    fn enqueue_below_floor(&mut self, budget: &mut Budget, number: u32, cost: u64) {
        let waiting = &mut self.below_floor;
        if waiting.len() > 2 * self.records.len() {
            waiting.retain(|&Reverse((cost, number))| self.records[number as usize].cost == cost);
        }
        if waiting.len() == waiting.capacity() {
            let more = self.records.len().min(1 << 10).max(waiting.len());
            let reserve = || waiting.try_reserve_exact(more).ok();
            if let Err(error) =
                budget.allocate(&mut self.below_floor_charge, more as u64 * 16, reserve)
            {
                return self.queue.fail(error);
            }
        }
        waiting.push(Reverse((cost, number)));
    }

    /// The next state to expand.
    #[inline(always)]
    pub fn take<O: Order>(&mut self, budget: &mut Budget) -> Result<Option<u32>, Error> {
        loop {
            if let Some(number) = self.take_within_batch::<O>() {
                return Ok(Some(number));
            }
            match self.queue.next_item_or_batch(budget, &mut self.batch)? {
                Next::Item(entry) if self.end_wait(entry.number) => return Ok(Some(entry.number)),
                Next::Batch if !O::IS_BY_AGE => self.sort_batch(),
                Next::Item(_) | Next::Batch => {}
                Next::Nothing => return Ok(None),
            }
        }
    }

    /// The same, unless the floor might have to rise.
    #[inline(always)]
    pub fn take_within_batch<O: Order>(&mut self) -> Option<u32> {
        loop {
            let number = if !self.below_floor.is_empty() {
                self.below_floor.pop()?.0 .1
            } else if O::IS_BY_AGE {
                self.batch.take_oldest()?.number
            } else {
                self.queue.take_newest().or_else(|| self.batch.items.pop())?.number
            };
            if self.end_wait(number) {
                return Some(number);
            }
        }
    }

    /// False if the state has been taken already, by a later entry.
    #[inline(always)]
    fn end_wait(&mut self, number: u32) -> bool {
        std::mem::take(&mut self.records[number as usize].is_waiting)
    }

    /// Puts the lowest bound last.
    #[inline(always)]
    fn sort_batch(&mut self) {
        // Stale entries must not sway the order of ties, as they are dropped only where there is room.
        self.batch.items.retain(|entry| self.records[entry.number as usize].is_waiting);
        self.batch.items.sort_unstable_by_key(|entry| Reverse(entry.bound));
    }

    /// Keeps the queue in proportion to the states, however often they are improved.
    #[inline(always)]
    pub fn limit_repeats(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let records = &self.records;
        self.queue.limit_repeats(budget, ENTRIES_PER_STATE * records.len(), |entry| {
            records[entry.number as usize].is_waiting.then_some(entry.number)
        })
    }

    /// `number`, then its ancestors back to a start.
    pub fn ancestry(&self, budget: &mut Budget, mut number: u32) -> Result<List<u32>, Error> {
        let mut backwards = List::new();
        while backwards.last() != Some(&number) {
            backwards.try_push(budget, number)?;
            number = self.records[number as usize].parent;
        }
        Ok(backwards)
    }
}
