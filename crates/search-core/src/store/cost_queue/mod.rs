//! The queue of a search whose costs never fall below the last one taken, the *floor*.
//!
//! The costs just above the floor have a bucket each, in a ring, as in Dial's algorithm. Dearer items
//! wait in a calendar queue. Of equal items, those there are the older, so they come out first, and
//! equal items keep their order. The length of the ring and the spans of the calendar follow the costs
//! that are met, which changes only the speed.

mod calendar;
mod pool;
mod radix;
mod ring;
// It only gains speed, and a bundle is short of room.
#[cfg(not(bundled))]
mod sort;
#[cfg(test)]
mod tests;

use super::{Index, List};
use crate::budget::Budget;
use crate::Error;
use calendar::{Calendar, SPANS};
use radix::IsStale;
use ring::{Ring, FEWEST_BUCKETS, MOST_BUCKETS};
use std::mem::size_of;

/// The queue is first fitted to the costs after so many items have missed the ring.
const FIRST_MISSES: usize = 16;
/// So many buckets take little time to make.
const CHEAP_BUCKETS: usize = 512;
/// The ring is not lengthened if a limit leaves less than this.
const LITTLE_ROOM: u64 = 4 << 20;

/// It must be restarted before it is used.
#[derive(Default)]
pub(crate) struct CostQueue<T> {
    floor: u64,
    ring: Ring<T>,
    calendar: Calendar<T>,
    /// The calendar's lower bound, or else the largest cost.
    calendar_bound: u64,
    misses: Misses,
    /// Its room when repeats were last dropped.
    kept: usize,
    failure: Option<Error>,
}

/// Items of one cost that have left a queue, oldest first. That queue pays for their room.
#[derive(Default)]
pub(crate) struct Batch<T> {
    pub items: Vec<T>,
    /// So many at the front have been dealt with.
    pub taken: usize,
}

impl<T: Copy> Batch<T> {
    /// Up to `most` of the oldest that are left.
    #[inline]
    pub fn peek(&self, most: usize) -> &[T] {
        let left = &self.items[self.taken..];
        &left[..most.min(left.len())]
    }

    #[inline(always)]
    pub fn take_oldest(&mut self) -> Option<T> {
        let item = *self.items.get(self.taken)?;
        self.taken += 1;
        Some(item)
    }

    #[inline]
    pub fn clear(&mut self) {
        self.items.clear();
        self.taken = 0;
    }
}

/// What has left a queue.
pub(crate) enum Next<T> {
    Item(T),
    Batch,
    Nothing,
}

/// The items that have missed the ring since the queue was last fitted.
#[derive(Default)]
struct Misses {
    count: usize,
    /// The sum, over them, of the bits that it takes to say how far each was above the floor.
    bits: usize,
    /// The bitwise or of those distances.
    all_ones: u64,
    /// The calendar's count of what has gone into its heap, before these.
    heap_pushes: u64,
    /// The count at which it is next fitted.
    due: usize,
}

impl<T: Copy + Default> CostQueue<T> {
    /// Empties it. It keeps the room of its ring.
    pub fn restart(&mut self, budget: &mut Budget, floor: u64) -> Result<(), Error> {
        self.ring.clear(budget);
        if self.ring.len() == 0 {
            self.ring.lengthen(budget, floor, FEWEST_BUCKETS)?;
        }
        // With the widest spans, a search that has few items waiting needs no buckets for them.
        self.calendar = Calendar::new(floor, u64::BITS - 1);
        self.misses = Misses { due: FIRST_MISSES, ..Misses::default() };
        (self.floor, self.calendar_bound, self.kept, self.failure) = (floor, u64::MAX, 0, None);
        Ok(())
    }

    pub fn floor(&self) -> u64 {
        self.floor
    }

    /// `cost` is no less than the floor.
    #[inline]
    pub fn push(&mut self, budget: &mut Budget, cost: u64, item: T) -> Result<(), Error> {
        self.offer(budget, cost, cost - self.floor, item);
        self.check()
    }

    /// The same, but a failure is kept for [`check`](Self::check). That leaves so little code that the
    /// rules' own loops can be unrolled round it. `above_floor` is `cost` less the floor, or more if
    /// `cost` has overflowed.
    #[inline(always)]
    pub fn offer(&mut self, budget: &mut Budget, cost: u64, above_floor: u64, item: T) {
        if above_floor >= self.ring.len() as u64 {
            self.offer_dear(budget, cost, item);
        } else if !self.ring.push_within_room(cost, item) {
            self.offer_to_full_bucket(budget, cost, item);
        }
    }

    #[inline(never)]
    fn offer_dear(&mut self, budget: &mut Budget, cost: u64, item: T) {
        if self.misses.count < self.misses.due
            && self.calendar.push_to_bucket_within_room(cost, item)
        {
            self.note_miss(cost);
        } else {
            self.offer_outside_buckets(budget, cost, item);
        }
    }

    #[inline(never)]
    fn offer_outside_buckets(&mut self, budget: &mut Budget, cost: u64, item: T) {
        if self.misses.count < self.misses.due && self.calendar.push_outside_buckets(cost, item) {
            self.note_miss(cost);
        } else {
            self.offer_with_upkeep(budget, cost, item);
        }
    }

    #[inline(never)]
    fn offer_to_full_bucket(&mut self, budget: &mut Budget, cost: u64, item: T) {
        if !self.ring.push_to_spare_list(cost, item) {
            self.offer_with_upkeep(budget, cost, item);
        }
    }

    #[inline(never)]
    fn offer_with_upkeep(&mut self, budget: &mut Budget, cost: u64, item: T) {
        // A failure may have left a refit half done.
        if self.failure.is_some() {
            return;
        }
        let outcome = if cost - self.floor < self.ring.len() as u64 {
            self.ring.push(budget, cost, item)
        } else {
            self.push_dear(budget, cost, item)
        };
        self.failure = outcome.err();
    }

    fn push_dear(&mut self, budget: &mut Budget, cost: u64, item: T) -> Result<(), Error> {
        self.calendar.push(budget, cost, item)?;
        self.note_miss(cost);
        if self.misses.count > self.misses.due {
            self.refit(budget)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn note_miss(&mut self, cost: u64) {
        self.calendar_bound = self.calendar_bound.min(cost);
        let (misses, above_floor) = (&mut self.misses, cost - self.floor);
        misses.count += 1;
        misses.bits += (above_floor | 1).ilog2() as usize + 1;
        misses.all_ones |= above_floor;
    }

    /// Fits the ring or the calendar to the misses, all but a few far ones.
    #[cold]
    fn refit(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let Misses { count, bits, all_ones, heap_pushes, .. } = self.misses;
        let bits = (all_ones.ilog2() + 1).min((bits / count) as u32 + 2);
        let span_bits = bits.saturating_sub(SPANS.ilog2());
        let is_heap_busy = self.calendar.heap_pushes - heap_pushes > count as u64 / 8;
        // A long ring is not worth making for a few items.
        let is_ring_due = bits <= MOST_BUCKETS.ilog2()
            && (self.ring.len() + 1..=count + CHEAP_BUCKETS).contains(&(1 << bits));
        if is_ring_due && budget.spare() >= LITTLE_ROOM {
            self.ring.lengthen(budget, self.floor, 1 << bits)?;
        } else if span_bits != self.calendar.span_bits && is_heap_busy {
            let old = std::mem::replace(&mut self.calendar, Calendar::new(self.floor, span_bits));
            old.move_all_to(budget, &mut self.calendar)?;
            self.calendar_bound = self.calendar.lower_bound().unwrap_or(u64::MAX);
        }
        // The wait doubles, so that all the work here is in proportion to the items.
        self.misses =
            Misses { due: 2 * count, heap_pushes: self.calendar.heap_pushes, ..Misses::default() };
        Ok(())
    }

    /// Has [`check`](Self::check) fail, unless it already does.
    #[cold]
    pub fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error);
    }

    #[inline(always)]
    pub fn check(&self) -> Result<(), Error> {
        match &self.failure {
            None => Ok(()),
            Some(error) => Err(*error),
        }
    }

    /// The latest item that has joined the floor since the last batch left.
    #[inline]
    pub fn take_newest(&mut self) -> Option<T> {
        self.ring.bucket_mut(self.floor).pop()
    }

    /// Raises the floor to the least cost, which may be where it is, and replaces `batch` by the items
    /// there. False if none are left.
    #[inline(always)]
    pub fn next_batch(&mut self, budget: &mut Budget, batch: &mut Batch<T>) -> Result<bool, Error> {
        Ok(self.batch_at_hand(budget, self.floor, batch).is_some()
            || self.next_batch_of_either(budget, &mut batch.items, &|_| false)?)
    }

    /// The same, but an item that is alone at its cost may come without a batch, which is quicker. Then
    /// `batch` is left as it is, so it must have been used up.
    #[inline(always)]
    pub fn next_item_or_batch(
        &mut self,
        budget: &mut Budget,
        batch: &mut Batch<T>,
    ) -> Result<Next<T>, Error> {
        let any = if self.ring.is_vacant() {
            #[cfg(not(bundled))]
            self.calendar.open_span_if_small(budget);
            if let Some((_, item)) = self.take_lone() {
                return Ok(Next::Item(item));
            }
            batch.clear();
            self.next_batch_of_either(budget, &mut batch.items, &|_| false)?
        } else {
            self.next_batch(budget, batch)?
        };
        Ok(if any { Next::Batch } else { Next::Nothing })
    }

    /// The first half of [`next_batch`](Self::next_batch), for a caller that has the `floor` in a register.
    /// It returns the new one, unless that takes a search. Then `batch` is left empty.
    #[inline(always)]
    pub fn batch_at_hand(
        &mut self,
        budget: &Budget,
        mut floor: u64,
        batch: &mut Batch<T>,
    ) -> Option<u64> {
        batch.clear();
        if !self.ring.has_items_at(floor) {
            if self.ring.is_vacant() {
                #[cfg(not(bundled))]
                self.calendar.open_span_if_small(budget);
                return self.lone_batch(&mut batch.items);
            }
            floor = self.ring.next_cost(floor).filter(|&cost| cost < self.calendar_bound)?;
            self.floor = floor;
        }
        self.ring.exchange(budget, floor, &mut batch.items);
        Some(floor)
    }

    /// The second half, which searches the ring and the calendar. It may drop items that are stale.
    #[inline(always)]
    pub fn distant_batch(
        &mut self,
        budget: &mut Budget,
        batch: &mut Batch<T>,
        is_stale: IsStale<T>,
    ) -> Result<bool, Error> {
        // By way of a copy, so that the caller can keep its own in registers.
        let mut lent = std::mem::take(&mut batch.items);
        let any = self.next_batch_of_either(budget, &mut lent, is_stale);
        batch.items = lent;
        any
    }

    #[inline(always)]
    fn lone_batch(&mut self, items: &mut Vec<T>) -> Option<u64> {
        if items.len() == items.capacity() {
            return None;
        }
        let (cost, item) = self.take_lone()?;
        items.push(item);
        Some(cost)
    }

    /// Raises the floor to the next item and takes it, if it is at hand and alone. The ring is vacant.
    #[inline(always)]
    fn take_lone(&mut self) -> Option<(u64, T)> {
        let (cost, item, next_cost) = self.calendar.take_lone()?;
        (self.floor, self.calendar_bound) = (cost, next_cost);
        Some((cost, item))
    }

    #[inline(never)]
    fn next_batch_of_either(
        &mut self,
        budget: &mut Budget,
        items: &mut Vec<T>,
        is_stale: IsStale<T>,
    ) -> Result<bool, Error> {
        let in_ring = self.ring.least_cost(budget, self.floor);
        if let Some(floor) = in_ring.filter(|&cost| cost < self.calendar_bound) {
            self.floor = floor;
            self.ring.exchange(budget, floor, items);
            return Ok(true);
        }
        let in_calendar =
            self.calendar.least_cost(budget, in_ring.unwrap_or(u64::MAX), is_stale)?;
        let Some(floor) = in_calendar.or(in_ring) else { return Ok(false) };
        self.floor = floor;
        if in_ring == Some(floor) {
            self.ring.exchange(budget, floor, items);
        }
        let younger = items.len();
        let pool = &mut self.ring.pool;
        self.calendar
            .take_all_at(budget, floor, is_stale, |budget, item| pool.push(budget, items, item))?;
        self.calendar_bound = self.calendar.lower_bound().unwrap_or(u64::MAX);
        if younger > 0 {
            items.rotate_left(younger);
        }
        Ok(true)
    }

    fn room(&self) -> usize {
        self.ring.pool.room() + self.calendar.room()
    }

    /// Once it has taken room for well over `allowed` items, keeps only the first of each state's
    /// cheapest. `state_of` gives `None` for an item that is no longer wanted. So a dense graph takes
    /// memory for its states, and not for its moves.
    #[inline(always)]
    pub fn limit_repeats(
        &mut self,
        budget: &mut Budget,
        allowed: usize,
        state_of: impl Fn(T) -> Option<u32>,
    ) -> Result<(), Error> {
        if self.room() > allowed.max(self.kept + self.kept / 2) + budget.tuning.queue_slack {
            self.drop_repeats(budget, &state_of)?;
        }
        Ok(())
    }

    #[cold]
    fn drop_repeats(
        &mut self,
        budget: &mut Budget,
        state_of: &dyn Fn(T) -> Option<u32>,
    ) -> Result<(), Error> {
        let (floor, room) = (self.floor, self.room());
        // With no room for a table and a copy, the repeats stay.
        if budget.spare() / (16 + size_of::<(u64, T)>()) as u64 >= room as u64
            && room < u32::MAX as usize
        {
            let (mut firsts, mut index) = (List::<(u64, T)>::new(), Index::default());
            index.reset(budget, room + room / 4 + 1, room)?;
            let mut batch = Batch::default();
            while self.next_batch(budget, &mut batch)? {
                for &item in &batch.items {
                    let Some(state) = state_of(item) else { continue };
                    if let (None, vacancy) = index
                        .probe(&state, |place| state_of(firsts[place as usize].1) == Some(state))
                    {
                        index.fill(vacancy, firsts.len() as u32);
                        firsts.reserve_ahead(budget, 1)?;
                        firsts.push((self.floor, item));
                    }
                }
            }
            self.ring.pool.take_back(budget, &mut batch.items);
            self.ring.pool.free_spare();
            self.calendar = Calendar::new(floor, self.calendar.span_bits);
            (self.floor, self.misses.heap_pushes) = (floor, 0);
            firsts.iter().try_for_each(|&(cost, item)| self.push(budget, cost, item))?;
        }
        self.kept = self.room();
        Ok(())
    }
}
