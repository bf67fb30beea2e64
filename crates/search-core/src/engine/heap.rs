//! The heap of costs, for searches whose costs never fall below the last one taken.
//!
//! An item waits in the bucket named after the highest bit in which its cost differs from that
//! floor. Emptying the lowest bucket sends each item to a lower one, so an item moves at most
//! log2(its move's cost) times on average. Equal items keep their order.

use crate::budget::Budget;
use crate::Error;

pub(crate) struct Heap<T> {
    buckets: Vec<Vec<(u64, T)>>,
    /// How many have been taken from the front of the first bucket.
    taken: usize,
    floor: u64,
}

impl<T> Default for Heap<T> {
    fn default() -> Self {
        Heap { buckets: Vec::new(), taken: 0, floor: 0 }
    }
}

impl<T: Copy> Heap<T> {
    pub fn clear(&mut self) {
        self.buckets.iter_mut().for_each(Vec::clear);
        (self.taken, self.floor) = (0, 0);
    }

    /// The cost of the items that can be taken now.
    #[inline]
    pub fn floor(&self) -> u64 {
        self.floor
    }

    /// `cost` is no less than the floor.
    #[inline]
    pub fn push(&mut self, budget: &mut Budget, cost: u64, item: T) -> Result<(), Error> {
        let bucket = (u64::BITS - (cost ^ self.floor).leading_zeros()) as usize;
        if bucket >= self.buckets.len() {
            self.buckets.resize_with(bucket + 1, Vec::new);
        }
        budget.push(&mut self.buckets[bucket], (cost, item))
    }

    /// The earliest item at the floor.
    #[inline]
    pub fn take_oldest(&mut self) -> Option<T> {
        let &(_, item) = self.buckets.first()?.get(self.taken)?;
        self.taken += 1;
        Some(item)
    }

    /// The latest item at the floor. Not to be mixed with `take_oldest`.
    #[inline]
    pub fn take_newest(&mut self) -> Option<T> {
        self.buckets.first_mut()?.pop().map(|(_, item)| item)
    }

    /// Orders the items at the floor, as if the one with the highest key were the latest.
    pub fn sort_floor<K: Ord>(&mut self, key: impl Fn(T) -> K) {
        self.buckets[0].sort_unstable_by_key(|&(_, item)| key(item));
    }

    /// Once all at the floor are taken, raises it to the cheapest item that is still `wanted`.
    /// False if there is none.
    pub fn raise(
        &mut self,
        budget: &mut Budget,
        wanted: impl Fn(T) -> bool,
    ) -> Result<bool, Error> {
        self.buckets.iter_mut().take(1).for_each(Vec::clear);
        self.taken = 0;
        for lowest in 1..self.buckets.len() {
            self.buckets[lowest].retain(|&(_, item)| wanted(item));
            if let Some(floor) = self.buckets[lowest].iter().map(|&(cost, _)| cost).min() {
                self.floor = floor;
                let mut items = std::mem::take(&mut self.buckets[lowest]);
                items.drain(..).try_for_each(|(cost, item)| self.push(budget, cost, item))?;
                self.buckets[lowest] = items;
                return Ok(true);
            }
        }
        Ok(false)
    }
}
