//! The items that are too dear for the ring, in a calendar queue.
//!
//! Each of 64 buckets takes a *span* of costs, and is sorted when the search gets to it. That span is
//! then *open*. A radix heap takes what is beyond the last span, and what comes for the open one while
//! it holds many items. So at worst an item moves once for each bit of its cost, and spans that suit
//! the costs spare nearly all of that. Equal items keep their order.

use super::pool::Pool;
use super::radix::{IsStale, RadixHeap};
#[cfg(not(bundled))]
use super::sort::{insert_last, insertion_sort, Sorter, FEW_ITEMS};
use crate::budget::Budget;
use crate::Error;

pub(super) const SPANS: u64 = 64;
/// While fewer sorted items than this are left, inserting among them is quicker than the heap.
#[cfg(not(bundled))]
const FEW_LEFT: usize = 24;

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
    /// Of equal items, those here are older than those in a bucket, and younger than the sorted ones.
    heap: RadixHeap<T>,
    /// The items that have gone into the heap.
    pub heap_pushes: u64,
}

impl<T: Copy + Default> Calendar<T> {
    pub fn new(floor: u64, span_bits: u32) -> Self {
        Calendar { span_bits, open: floor >> span_bits, ..Calendar::default() }
    }

    pub fn room(&self) -> usize {
        self.pool.room() + self.heap.pool.room()
    }

    pub fn push(&mut self, budget: &mut Budget, cost: u64, item: T) -> Result<(), Error> {
        if self.has_bucket_for(cost) {
            self.buckets.resize_with(SPANS as usize, Vec::new);
            let index = (cost >> self.span_bits) % SPANS;
            self.occupied |= 1 << index;
            return self.pool.push(budget, &mut self.buckets[index as usize], (cost, item));
        }
        // `insert_among_few` takes no memory itself.
        #[cfg(not(bundled))]
        if self.sorted.capacity() == 0 && cost >> self.span_bits == self.open {
            self.pool.grow(budget, &mut self.sorted)?;
        }
        if !self.push_outside_buckets(cost, item) {
            self.heap_pushes += 1;
            self.heap.push(budget, cost, item)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn has_bucket_for(&self, cost: u64) -> bool {
        (1..SPANS).contains(&(cost >> self.span_bits).wrapping_sub(self.open))
    }

    /// False unless it goes in a bucket that has room.
    #[inline(always)]
    pub fn push_to_bucket_within_room(&mut self, cost: u64, item: T) -> bool {
        let (index, is_near) = ((cost >> self.span_bits) % SPANS, self.has_bucket_for(cost));
        match self.buckets.get_mut(index as usize) {
            Some(list) if is_near && list.len() < list.capacity() => list.push((cost, item)),
            _ => return false,
        }
        self.occupied |= 1 << index;
        true
    }

    /// False unless it goes among the sorted items or in the heap, and there is room.
    #[inline(always)]
    pub fn push_outside_buckets(&mut self, cost: u64, item: T) -> bool {
        #[cfg(not(bundled))]
        if cost >> self.span_bits == self.open && self.insert_among_few(cost, item) {
            return true;
        }
        let is_pushed = !self.has_bucket_for(cost) && self.heap.push_within_room(cost, item);
        self.heap_pushes += u64::from(is_pushed);
        is_pushed
    }

    /// Puts an item of the open span among the sorted ones, if few are left and they have room.
    #[cfg(not(bundled))]
    #[inline(always)]
    fn insert_among_few(&mut self, cost: u64, item: T) -> bool {
        let left = self.sorted.len() - self.taken;
        let may_pass_older = self.heap.least_cost().is_some_and(|least| least <= cost);
        if left >= self.sorted.capacity().min(FEW_LEFT) || may_pass_older {
            return false;
        }
        if self.sorted.len() == self.sorted.capacity() {
            self.sorted.drain(..std::mem::take(&mut self.taken));
        }
        self.sorted.push((cost, item));
        insert_last(&mut self.sorted[self.taken..]);
        true
    }

    /// Keeps the order of equal items.
    pub fn move_all_to(mut self, budget: &mut Budget, other: &mut Self) -> Result<(), Error> {
        for &(cost, item) in self.sorted[self.taken..].iter().chain(self.heap.items()) {
            other.push(budget, cost, item)?;
        }
        for bucket in self.buckets {
            bucket.iter().try_for_each(|&(cost, item)| other.push(budget, cost, item))?;
            self.pool.free(bucket);
        }
        Ok(())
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
        match (in_spans, self.heap.least_cost()) {
            (Some(cost), Some(in_heap)) => Some(cost.min(in_heap)),
            (cost, in_heap) => cost.or(in_heap),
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
    pub fn least_cost(
        &mut self,
        budget: &mut Budget,
        highest: u64,
        is_stale: IsStale<T>,
    ) -> Result<Option<u64>, Error> {
        let Some(bound) = self.lower_bound().filter(|&bound| bound <= highest) else {
            return Ok(None);
        };
        if bound >> self.span_bits == self.open {
            return Ok(Some(bound));
        }
        self.open_span(budget, bound >> self.span_bits, is_stale)?;
        Ok(self.lower_bound().filter(|&least| least <= highest))
    }

    #[inline(always)]
    fn open_span(
        &mut self,
        budget: &mut Budget,
        span: u64,
        is_stale: IsStale<T>,
    ) -> Result<(), Error> {
        let bits = self.span_bits;
        (self.open, self.taken) = (span, 0);
        self.sorted.clear();
        self.buckets.resize_with(SPANS as usize, Vec::new);
        let bucket = &mut self.buckets[(span % SPANS) as usize];
        if self.heap.least_cost().is_some_and(|cost| cost >> bits == span) {
            let younger = bucket.len();
            self.heap.drain(budget, span << bits, bits, is_stale, |budget, cost, item| {
                self.pool.push(budget, bucket, (cost, item))
            })?;
            bucket.rotate_left(younger);
        }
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
    /// So the ring must be empty, and the caller must take an item before it pushes again.
    #[cfg(not(bundled))]
    #[inline(always)]
    pub fn open_span_if_small(&mut self, budget: &Budget) {
        if self.taken == self.sorted.len() && self.occupied != 0 && self.heap.least_cost().is_none()
        {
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

    /// Hands `take` the items of this cost, oldest first. None costs less. The caller has opened
    /// their span, by [`least_cost`](Self::least_cost).
    #[inline(always)]
    pub fn take_all_at(
        &mut self,
        budget: &mut Budget,
        cost: u64,
        is_stale: IsStale<T>,
        mut take: impl FnMut(&mut Budget, T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        while let Some(&(_, item)) = self.sorted.get(self.taken).filter(|next| next.0 == cost) {
            self.taken += 1;
            take(budget, item)?;
        }
        if self.heap.least_cost() == Some(cost) {
            self.heap.drain(budget, cost, 0, is_stale, |budget, _, item| take(budget, item))?;
        }
        Ok(())
    }
}
