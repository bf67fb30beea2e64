//! The items that are too dear for the ring, in a calendar queue.
//!
//! Each of 64 buckets takes a *span* of costs, and is sorted when the search gets to it. A binary heap
//! takes what is beyond the last span, or in the one that has been sorted. So any costs take
//! logarithmic time at worst, and spans that suit them spare nearly all of that. Equal items keep
//! their order.

use super::pool::Pool;
#[cfg(not(bundled))]
use super::sort::{insertion_sort, Sorter, FEW_ITEMS};
use crate::budget::{Budget, Charge};
use crate::Error;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

pub(super) const SPANS: u64 = 64;

/// An item in the heap, where the cheapest and then the oldest is the greatest.
struct Aged<T> {
    cost: u64,
    age: u64,
    item: T,
}

impl<T> Ord for Aged<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        (other.cost, other.age).cmp(&(self.cost, self.age))
    }
}

impl<T> PartialOrd for Aged<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Aged<T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T> Eq for Aged<T> {}

#[derive(Default)]
pub(super) struct Calendar<T> {
    /// A span is the costs that differ only in so many low bits.
    pub span_bits: u32,
    /// The span that was sorted last, and its items, of which so many have been taken.
    open: u64,
    sorted: Vec<(u64, T)>,
    taken: usize,
    /// For the spans after that one, with a bit for each that has items. It is empty until one has.
    buckets: Vec<Vec<(u64, T)>>,
    occupied: u64,
    pool: Pool<(u64, T)>,
    #[cfg(not(bundled))]
    sorter: Sorter,
    heap: BinaryHeap<Aged<T>>,
    heap_charge: Charge,
    /// The items that have gone into the heap.
    pub heap_pushes: u64,
}

impl<T: Copy + Default> Calendar<T> {
    pub fn new(floor: u64, span_bits: u32) -> Self {
        Calendar { span_bits, open: floor >> span_bits, ..Calendar::default() }
    }

    pub fn room(&self) -> usize {
        self.pool.room() + self.heap.capacity()
    }

    pub fn push(&mut self, budget: &mut Budget, cost: u64, item: T) -> Result<(), Error> {
        if (1..SPANS).contains(&(cost >> self.span_bits).wrapping_sub(self.open)) {
            self.push_to_bucket(budget, cost, item)
        } else {
            self.push_to_heap(budget, cost, item)
        }
    }

    /// False unless it goes in a bucket that has room.
    #[inline(always)]
    pub fn push_within_room(&mut self, cost: u64, item: T) -> bool {
        let span = cost >> self.span_bits;
        let is_near = (1..SPANS).contains(&span.wrapping_sub(self.open));
        match self.buckets.get_mut((span % SPANS) as usize) {
            Some(list) if is_near && list.len() < list.capacity() => list.push((cost, item)),
            _ => return false,
        }
        self.occupied |= 1 << (span % SPANS);
        true
    }

    fn push_to_bucket(&mut self, budget: &mut Budget, cost: u64, item: T) -> Result<(), Error> {
        if self.buckets.is_empty() {
            self.buckets.resize_with(SPANS as usize, Vec::new);
        }
        let index = (cost >> self.span_bits) % SPANS;
        self.occupied |= 1 << index;
        self.pool.push(budget, &mut self.buckets[index as usize], (cost, item))
    }

    #[inline(never)]
    fn push_to_heap(&mut self, budget: &mut Budget, cost: u64, item: T) -> Result<(), Error> {
        let heap = &mut self.heap;
        if heap.len() == heap.capacity() {
            let more = (heap.len() / 2).max(16);
            let bytes = (more * std::mem::size_of::<Aged<T>>()) as u64;
            budget.expect_writes(bytes)?;
            budget.allocate(&mut self.heap_charge, bytes, || heap.try_reserve_exact(more).ok())?;
        }
        heap.push(Aged { cost, age: self.heap_pushes, item });
        self.heap_pushes += 1;
        Ok(())
    }

    #[inline]
    fn pop_heap_if(&mut self, is_due: impl Fn(u64) -> bool) -> Option<Aged<T>> {
        self.heap.peek().filter(|top| is_due(top.cost))?;
        self.heap.pop()
    }

    /// No item costs less than this. It is the least cost, unless that is in a span that is not open.
    #[inline]
    pub fn lower_bound(&self) -> Option<u64> {
        self.bound_from(self.taken)
    }

    /// The same, once so many of the sorted items are taken.
    #[inline(always)]
    fn bound_from(&self, taken: usize) -> Option<u64> {
        let in_spans = match self.sorted.get(taken) {
            Some(&(cost, _)) => Some(cost),
            None if self.occupied == 0 => None,
            None => Some(self.next_span() << self.span_bits),
        };
        match (in_spans, self.heap.peek()) {
            (Some(cost), Some(top)) => Some(cost.min(top.cost)),
            (cost, top) => cost.or(top.map(|top| top.cost)),
        }
    }

    /// Takes the next sorted item, if all others cost more. It comes with its cost, and a lower bound on theirs.
    #[inline(always)]
    pub fn take_lone(&mut self) -> Option<(u64, T, u64)> {
        let (cost, item) = *self.sorted.get(self.taken)?;
        let next_cost = self.bound_from(self.taken + 1).unwrap_or(u64::MAX);
        if next_cost <= cost {
            return None;
        }
        self.taken += 1;
        Some((cost, item, next_cost))
    }

    /// The least cost, if that is no more than `highest`.
    #[inline(always)]
    pub fn least_cost(&mut self, budget: &mut Budget, highest: u64) -> Result<Option<u64>, Error> {
        let Some(bound) = self.lower_bound().filter(|&bound| bound <= highest) else {
            return Ok(None);
        };
        if bound >> self.span_bits == self.open {
            return Ok(Some(bound));
        }
        self.open_span(budget, bound >> self.span_bits)?;
        Ok(self.lower_bound().filter(|&least| least <= highest))
    }

    #[inline(always)]
    fn open_span(&mut self, budget: &mut Budget, span: u64) -> Result<(), Error> {
        let bits = self.span_bits;
        (self.open, self.taken) = (span, 0);
        while let Some(Aged { cost, item, .. }) =
            self.pop_heap_if(|cost| (cost >> bits) - span < SPANS)
        {
            self.push_to_bucket(budget, cost, item)?;
        }
        self.sorted.clear();
        let bucket = &mut self.buckets[(span % SPANS) as usize];
        #[cfg(not(bundled))]
        {
            // The last span's room makes way for the sort's scratch memory.
            if budget.has_memory_limit() {
                self.pool.take_back(budget, &mut self.sorted);
            }
            self.sorter.sort_into(budget, bucket, bits, &mut self.sorted)?;
        }
        #[cfg(bundled)]
        {
            std::mem::swap(&mut self.sorted, bucket);
            self.sorted.sort_by_key(|&(cost, _)| cost);
        }
        if !Pool::is_worth_keeping(budget, bucket) {
            self.pool.take_back(budget, bucket);
        }
        self.occupied &= !(1 << (span % SPANS));
        Ok(())
    }

    /// Opens the next span, if that is due and takes no upkeep. Nothing may be pushed below the open span.
    /// So the ring must be empty, and the caller must take a batch before it pushes again.
    #[cfg(not(bundled))]
    #[inline(always)]
    pub fn open_span_if_small(&mut self, budget: &Budget) {
        if self.taken == self.sorted.len() && self.occupied != 0 && self.heap.is_empty() {
            self.open_next_if_small(budget);
        }
    }

    #[cfg(not(bundled))]
    #[inline(never)]
    fn open_next_if_small(&mut self, budget: &Budget) {
        let span = self.next_span();
        let bucket = &mut self.buckets[(span % SPANS) as usize];
        if bucket.len() <= FEW_ITEMS && Pool::is_worth_keeping(budget, &self.sorted) {
            self.sorted.clear();
            std::mem::swap(&mut self.sorted, bucket);
            insertion_sort(&mut self.sorted);
            (self.open, self.taken) = (span, 0);
            self.occupied &= !(1 << (span % SPANS));
        }
    }

    /// The first span that has items in a bucket. There must be one.
    #[inline(always)]
    fn next_span(&self) -> u64 {
        let ahead = self.occupied.rotate_right((self.open % SPANS) as u32).trailing_zeros();
        self.open + u64::from(ahead)
    }

    /// The oldest item of the least cost, which [`least_cost`](Self::least_cost) has given.
    #[inline(always)]
    pub fn take(&mut self, cost: u64) -> Option<T> {
        match self.sorted.get(self.taken) {
            Some(&(own, item)) if own == cost => {
                self.taken += 1;
                Some(item)
            }
            _ => self.pop_heap_if(|own| own == cost).map(|aged| aged.item),
        }
    }
}
