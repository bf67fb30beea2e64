//! The open list of A*, for states that have been numbered, with the cheapest way to each so far.
//!
//! A state waits under its cost plus its bound. The heap's floor never passes the cost of the
//! answer, as some state of a cheapest path is always waiting with its true cost. So a goal that
//! is taken at or below the floor is a cheapest one.
//!
//! An inconsistent bound can put a state below the floor, or improve one that has been expanded.
//! Those below the floor are taken in order of cost alone (Martelli's rule), which keeps any state
//! from being expanded twice at one floor by way of them.

use super::{List, RadixHeap};
use crate::budget::{Budget, Charge};
use crate::Error;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// With fewer entries than this for each state, looking for repeats does not pay.
const ENTRIES_PER_STATE: usize = 4;

/// Which of the states at the floor is taken first.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Oldest,
    /// The lowest bound, and then its newest offspring. Under a good bound, this runs straight to
    /// the goal.
    Nearest,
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

#[derive(Default)]
pub(crate) struct OpenList<N = ()> {
    pub records: List<Record<N>>,
    heap: RadixHeap<Entry>,
    /// The entries that have left the heap, and how many were taken from their front.
    at_floor: List<Entry>,
    taken: usize,
    below_floor: BinaryHeap<Reverse<(u64, u32)>>,
    below_floor_charge: Charge,
}

impl<N: Copy + Default> OpenList<N> {
    /// No solution is cheaper than this.
    #[inline(always)]
    pub fn floor(&self) -> u64 {
        self.heap.floor()
    }

    #[inline(always)]
    pub fn cost(&self, number: u32) -> u64 {
        self.records[number as usize].cost
    }

    /// Records a cheaper way to a state, or the first to the next number. It then waits at `total`.
    #[inline(always)]
    pub fn open(
        &mut self,
        budget: &mut Budget,
        order: Order,
        number: u32,
        (cost, parent): (u64, u32),
        total: u64,
    ) -> Result<(), Error> {
        let record = Record { cost, parent, is_waiting: true, note: N::default() };
        match self.records.get_mut(number as usize) {
            Some(known) => *known = record,
            None => self.records.try_push(budget, record)?,
        }
        let entry = Entry { number, bound: (total - cost).try_into().unwrap_or(u32::MAX) };
        if total < self.floor() {
            self.open_below_floor(budget, number, cost)
        } else if order == Order::Nearest && total == self.floor() {
            self.at_floor.try_push(budget, entry)
        } else {
            self.heap.push(budget, total, entry)
        }
    }

    #[inline(never)]
    fn open_below_floor(
        &mut self,
        budget: &mut Budget,
        number: u32,
        cost: u64,
    ) -> Result<(), Error> {
        let waiting = &mut self.below_floor;
        if waiting.len() > 2 * self.records.len() {
            waiting.retain(|&Reverse((cost, number))| self.records[number as usize].cost == cost);
        }
        if waiting.len() == waiting.capacity() {
            let more = self.records.len().min(1 << 10).max(waiting.len());
            budget.allocate(&mut self.below_floor_charge, more as u64 * 16, || {
                waiting.try_reserve_exact(more).ok()
            })?;
        }
        waiting.push(Reverse((cost, number)));
        Ok(())
    }

    /// The next state to expand.
    #[inline(always)]
    pub fn take(&mut self, budget: &mut Budget, order: Order) -> Result<Option<u32>, Error> {
        loop {
            if let Some(number) = self.take_within_floor(order) {
                return Ok(Some(number));
            } else if !self.raise_floor(budget, order)? {
                return Ok(None);
            }
        }
    }

    /// The same, unless the floor would have to rise.
    #[inline(always)]
    pub fn take_within_floor(&mut self, order: Order) -> Option<u32> {
        loop {
            let number = match (self.below_floor.pop(), order) {
                (Some(Reverse((_, number))), _) => number,
                (None, Order::Nearest) => self.at_floor.pop()?.number,
                (None, Order::Oldest) => {
                    let entry = *self.at_floor.get(self.taken)?;
                    self.taken += 1;
                    entry.number
                }
            };
            if std::mem::take(&mut self.records[number as usize].is_waiting) {
                return Some(number);
            }
        }
    }

    /// Moves the cheapest entries out of the heap. False if there are none.
    #[inline(always)]
    fn raise_floor(&mut self, budget: &mut Budget, order: Order) -> Result<bool, Error> {
        let OpenList { records, heap, at_floor, taken, .. } = self;
        at_floor.clear();
        *taken = 0;
        let is_waiting = |entry: Entry| records[entry.number as usize].is_waiting;
        let any = heap.take_cheapest(
            budget,
            at_floor,
            |_, entry| is_waiting(entry),
            |at_floor, budget, entries| {
                entries.iter().try_for_each(|&(_, entry)| at_floor.try_push(budget, entry))
            },
        )?;
        if order == Order::Nearest {
            at_floor.sort_unstable_by_key(|entry| Reverse(entry.bound));
        }
        Ok(any)
    }

    /// Keeps the heap in proportion to the states, however often they are improved.
    #[inline(always)]
    pub fn limit_repeats(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let records = &self.records;
        self.heap.limit_repeats(budget, ENTRIES_PER_STATE * records.len(), |entry| {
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
