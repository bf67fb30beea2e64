//! A ring of buckets, one for each cost, with bitmaps that find the next in use.

use super::pool::Pool;
use crate::budget::Budget;
use crate::store::{ones, List};
use crate::Error;

pub(super) const FEWEST_BUCKETS: usize = 16;
/// Two levels of bitmaps cover so many.
pub(super) const MOST_BUCKETS: usize = 64 * 64;
/// In a ring of up to 64 buckets, each keeps a list of up to this room for its next turn.
const KEPT_ROOM: usize = 32;

pub(super) struct Ring<T> {
    /// Their number is a power of two.
    buckets: List<Vec<T>>,
    /// An empty bucket keeps a list with less room than this.
    kept_below: usize,
    pub pool: Pool<T>,
    /// A bit for each bucket that has room, so that a push within that room need not note anything.
    occupied: [u64; MOST_BUCKETS / 64],
    /// A bit for each word of those that is not zero.
    summary: u64,
}

impl<T: Default> Default for Ring<T> {
    fn default() -> Self {
        let (buckets, pool, occupied) = (List::new(), Pool::default(), [0; MOST_BUCKETS / 64]);
        Ring { buckets, kept_below: 0, pool, occupied, summary: 0 }
    }
}

impl<T: Copy + Default> Ring<T> {
    pub fn len(&self) -> usize {
        self.buckets.len()
    }

    fn mask(&self) -> usize {
        self.buckets.len().wrapping_sub(1)
    }

    /// Gives it more buckets. Its items cost `floor` or more.
    #[cold]
    pub fn lengthen(
        &mut self,
        budget: &mut Budget,
        floor: u64,
        length: usize,
    ) -> Result<(), Error> {
        let mut old =
            std::mem::replace(&mut self.buckets, List::filled(budget, length, Vec::new())?);
        let old_mask = old.len().wrapping_sub(1);
        let is_short = length <= 64 && !budget.has_memory_limit();
        self.kept_below = if is_short { KEPT_ROOM + 1 } else { 0 };
        self.pool.starts_small = !is_short;
        self.occupied[..old.len().div_ceil(64)].fill(0);
        self.summary = 0;
        for (index, list) in old.iter_mut().enumerate() {
            if list.is_empty() {
                self.pool.take_back(budget, list);
            } else {
                let above_floor = index.wrapping_sub(floor as usize) & old_mask;
                let index = (floor as usize).wrapping_add(above_floor) & self.mask();
                self.buckets[index] = std::mem::take(list);
                self.occupy(index);
            }
        }
        Ok(())
    }

    /// Empties it. Its lists go back to the pool.
    pub fn clear(&mut self, budget: &Budget) {
        let mut list = Vec::new();
        while let Some(cost) = self.least_cost(budget, 0) {
            self.exchange(budget, cost, &mut list);
            list.clear();
        }
        self.pool.take_back(budget, &mut list);
    }

    #[inline]
    fn occupy(&mut self, index: usize) {
        self.occupied[index / 64 % 64] |= 1 << (index % 64);
        self.summary |= 1 << (index / 64 % 64);
    }

    /// False if the bucket has no room.
    #[inline(always)]
    pub fn push_within_room(&mut self, cost: u64, item: T) -> bool {
        let index = cost as usize & self.mask();
        match self.buckets.get_mut(index) {
            Some(list) if list.len() < list.capacity() => list.push(item),
            _ => return false,
        }
        true
    }

    /// False unless the bucket has no list, and the pool has one to spare.
    #[inline(always)]
    pub fn push_to_spare_list(&mut self, cost: u64, item: T) -> bool {
        let index = cost as usize & self.mask();
        let is_lent =
            self.buckets.get_mut(index).is_some_and(|list| self.pool.lend_with(list, item));
        if is_lent {
            self.occupy(index);
        }
        is_lent
    }

    pub fn push(&mut self, budget: &mut Budget, cost: u64, item: T) -> Result<(), Error> {
        let index = cost as usize & self.mask();
        self.occupy(index);
        self.pool.push(budget, &mut self.buckets[index], item)
    }

    /// Gives the room of an empty bucket back to the pool.
    #[inline(always)]
    fn vacate(&mut self, budget: &Budget, index: usize) {
        let word = &mut self.occupied[index / 64 % 64];
        *word &= !(1 << (index % 64));
        self.summary &= !(u64::from(*word == 0) << (index / 64 % 64));
        self.pool.take_back(budget, &mut self.buckets[index]);
    }

    pub fn is_vacant(&self) -> bool {
        self.summary == 0
    }

    #[inline]
    pub fn has_items_at(&self, cost: u64) -> bool {
        self.buckets.get(cost as usize & self.mask()).is_some_and(|list| !list.is_empty())
    }

    /// The least cost of an item, if that is quick to find. All cost more than `floor`.
    #[inline(always)]
    pub fn next_cost(&self, floor: u64) -> Option<u64> {
        if self.kept_below > 0 {
            // Empty buckets have room here, so the bitmaps tell little.
            return (1..self.len() as u64)
                .map(|ahead| floor.wrapping_add(ahead))
                .find(|&cost| self.has_items_at(cost));
        }
        let first = floor as usize & self.mask();
        Some(floor + (self.next_occupied(first)?.wrapping_sub(first) & self.mask()) as u64)
    }

    /// The least cost of an item. None costs less than `floor`.
    #[inline(always)]
    pub fn least_cost(&mut self, budget: &Budget, floor: u64) -> Option<u64> {
        let first = floor as usize & self.mask();
        loop {
            let index = self.next_occupied(first)?;
            if !self.buckets[index].is_empty() {
                return Some(floor + (index.wrapping_sub(first) & self.mask()) as u64);
            }
            self.vacate(budget, index);
        }
    }

    /// The first bucket that has room, going round from the one at `index`.
    #[inline(always)]
    fn next_occupied(&self, index: usize) -> Option<usize> {
        if let Some(ahead) = ones(self.occupied[index / 64 % 64] >> (index % 64)).next() {
            return Some(index + ahead as usize);
        }
        let later = self.summary & !1 << (index / 64 % 64);
        let word = if later != 0 { later } else { self.summary }.trailing_zeros() as usize;
        Some(word * 64 + self.occupied.get(word)?.trailing_zeros() as usize)
    }

    #[inline]
    pub fn bucket_mut(&mut self, cost: u64) -> &mut Vec<T> {
        let index = cost as usize & self.mask();
        &mut self.buckets[index]
    }

    /// Swaps the bucket of this cost with `list`, which is empty.
    #[inline(always)]
    pub fn exchange(&mut self, budget: &Budget, cost: u64, list: &mut Vec<T>) {
        let index = cost as usize & self.mask();
        std::mem::swap(&mut self.buckets[index], list);
        if self.buckets[index].capacity() >= self.kept_below {
            self.vacate(budget, index);
        }
    }
}
