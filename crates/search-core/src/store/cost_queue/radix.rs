//! A radix heap, for the items that no span of the calendar takes.
//!
//! An item waits in the bucket of the highest bit in which its cost differs from the heap's floor. When
//! the floor rises into a bucket, its items go to lower ones. So an item moves at most once for each bit
//! of its cost, however the costs are spread. Equal items share a bucket, and keep their order.

use super::pool::Pool;
use crate::budget::Budget;
use crate::store::ones;
use crate::Error;

/// A list with more room is freed once it is empty. Many items can pass through every bucket in turn,
/// and must not leave room in each.
const KEPT_ROOM: usize = 1 << 12;

/// Whether an item would be passed over if it left the queue, now or at any later time.
pub(super) type IsStale<'a, T> = &'a dyn Fn(T) -> bool;

struct Bucket<T> {
    items: Vec<(u64, T)>,
    least_cost: u64,
}

#[derive(Default)]
pub(super) struct RadixHeap<T> {
    /// No item costs less.
    floor: u64,
    /// As many as have been needed, with a bit for each that has items.
    buckets: Vec<Bucket<T>>,
    occupied: u64,
    pub pool: Pool<(u64, T)>,
}

impl<T: Copy + Default> RadixHeap<T> {
    #[inline]
    pub fn least_cost(&self) -> Option<u64> {
        self.buckets.get(ones(self.occupied).next()? as usize).map(|bucket| bucket.least_cost)
    }

    /// Of equal items, the older comes first.
    pub fn items(&self) -> impl Iterator<Item = &(u64, T)> {
        self.buckets.iter().flat_map(|bucket| &bucket.items)
    }

    #[inline(always)]
    pub fn push(&mut self, budget: &mut Budget, cost: u64, item: T) -> Result<(), Error> {
        if self.push_within_room(cost, item) {
            return Ok(());
        }
        self.make_room_and_push(budget, cost, item)
    }

    /// False if that would take memory.
    #[inline(always)]
    pub fn push_within_room(&mut self, cost: u64, item: T) -> bool {
        let index = self.index_of(cost);
        match self.buckets.get_mut(index) {
            Some(bucket) if bucket.items.len() < bucket.items.capacity() => {
                bucket.items.push((cost, item));
                bucket.least_cost = bucket.least_cost.min(cost);
            }
            _ => return false,
        }
        self.occupied |= 1 << index;
        true
    }

    #[inline(never)]
    fn make_room_and_push(&mut self, budget: &mut Budget, cost: u64, item: T) -> Result<(), Error> {
        let index = self.index_of(cost);
        while self.buckets.len() <= index {
            self.buckets.push(Bucket { items: Vec::new(), least_cost: u64::MAX });
        }
        let bucket = &mut self.buckets[index];
        self.pool.push(budget, &mut bucket.items, (cost, item))?;
        bucket.least_cost = bucket.least_cost.min(cost);
        self.occupied |= 1 << index;
        Ok(())
    }

    #[inline(always)]
    fn index_of(&self, cost: u64) -> usize {
        ((cost ^ self.floor) | 1).ilog2() as usize
    }

    /// Raises the floor to `floor`, and hands `take` the items whose costs differ from that only in their
    /// `low_bits`. Those bits of `floor` are zero, and no item costs less than it, now or later.
    /// Of the other items that it would have to move, it drops the stale ones.
    #[inline]
    pub fn drain(
        &mut self,
        budget: &mut Budget,
        floor: u64,
        low_bits: u32,
        is_stale: IsStale<T>,
        mut take: impl FnMut(&mut Budget, u64, T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let differing_bits = (self.floor ^ floor) | (1 << low_bits);
        let due = self.occupied & (u64::MAX >> differing_bits.leading_zeros());
        self.occupied &= !due;
        self.floor = floor;
        for index in ones(due) {
            let bucket = &mut self.buckets[index as usize];
            let mut items = std::mem::take(&mut bucket.items);
            bucket.least_cost = u64::MAX;
            for &(cost, item) in &items {
                match (cost ^ floor) >> low_bits {
                    0 => take(budget, cost, item)?,
                    _ if is_stale(item) => {}
                    _ => self.push(budget, cost, item)?,
                }
            }
            items.clear();
            // If any went back to this bucket, it has a new list.
            let bucket = &mut self.buckets[index as usize];
            if items.capacity() > KEPT_ROOM || budget.has_memory_limit() || !bucket.items.is_empty()
            {
                self.pool.free(items);
            } else {
                bucket.items = items;
            }
        }
        Ok(())
    }
}
