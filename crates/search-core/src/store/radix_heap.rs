//! A radix heap: the queue of a search whose costs never fall below the last one taken, the *floor*.
//!
//! Costs are read as digits in base 64. An item waits on the level of the highest digit in which its
//! cost differs from the floor, in the bucket for its own digit there. A bucket of level 0 holds one
//! cost, so small costs are queued as in Dial's algorithm. When that level is empty, the lowest
//! bucket above it is filed again, into lower levels. Equal items keep their order.
//!
//! A bucket is a chain of blocks from one list, so the room that one gives up serves the next.

use super::{ones, Index, List};
use crate::budget::Budget;
use crate::Error;
use std::ops::Range;

const DIGIT_BITS: u32 = 6;
const BUCKETS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = 11;
/// The items in a block, as a power of two: as a rule, and where a limit leaves little room.
const BLOCK_BITS: u32 = 5;
const SMALL_BLOCK_BITS: u32 = 2;
const LITTLE_ROOM: u64 = 4 << 20;
const NO_BLOCK: u32 = u32::MAX;

/// Places in the list of items. All are zero while it has no block.
#[derive(Clone, Copy, Default)]
struct Bucket {
    first: usize,
    /// Where the items end in its last block, and where that block does.
    end: usize,
    limit: usize,
}

#[derive(Default)]
pub(crate) struct RadixHeap<T> {
    floor: u64,
    /// For each level, a bit for each bucket that has items.
    occupied: [u64; LEVELS],
    buckets: Vec<Bucket>,
    items: List<(u64, T)>,
    /// For each block, the next of its bucket, or the next that is free.
    links: List<u32>,
    first_free: Option<u32>,
    block_bits: u32,
    /// The items pushed since repeats were last dropped, and those that were left then.
    pushed: usize,
    kept: usize,
}

impl<T: Copy + Default> RadixHeap<T> {
    /// Empties it, and keeps its room.
    pub fn clear(&mut self) {
        let RadixHeap { mut buckets, items, mut links, .. } = std::mem::take(self);
        buckets.clear();
        links.clear();
        (self.buckets, self.items, self.links) = (buckets, items, links);
    }

    #[inline(always)]
    pub fn floor(&self) -> u64 {
        self.floor
    }

    /// `cost` is no less than the floor.
    #[inline(always)]
    pub fn push(&mut self, budget: &mut Budget, cost: u64, item: T) -> Result<(), Error> {
        self.pushed += 1;
        self.file(budget, cost, item)
    }

    #[inline(always)]
    fn file(&mut self, budget: &mut Budget, cost: u64, item: T) -> Result<(), Error> {
        let level = ((cost ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        let digit = (cost >> (level * DIGIT_BITS)) as usize % BUCKETS;
        let index = level as usize * BUCKETS + digit;
        let place = match self.buckets.get(index) {
            Some(bucket) if bucket.end < bucket.limit => bucket.end,
            _ => self.add_block(budget, index)?,
        };
        self.buckets[index].end = place + 1;
        self.items[place] = (cost, item);
        self.occupied[level as usize] |= 1 << digit;
        Ok(())
    }

    /// Adds a block to a bucket, and returns its first place.
    #[cold]
    fn add_block(&mut self, budget: &mut Budget, index: usize) -> Result<usize, Error> {
        if index >= self.buckets.len() {
            self.buckets.resize((index + 1).next_multiple_of(BUCKETS), Bucket::default());
        }
        let block = match self.first_free {
            Some(block) => block,
            None => self.make_block(budget)?,
        };
        self.first_free = Some(self.links[block as usize]).filter(|&next| next != NO_BLOCK);
        let (bucket, place) = (&mut self.buckets[index], (block as usize) << self.block_bits);
        match bucket.limit.checked_sub(1) {
            Some(last_place) => self.links[last_place >> self.block_bits] = block,
            None => bucket.first = place,
        }
        bucket.limit = place + (1 << self.block_bits);
        Ok(place)
    }

    fn make_block(&mut self, budget: &mut Budget) -> Result<u32, Error> {
        let block = self.links.len();
        if block == 0 {
            let has_little_room = budget.spare() < LITTLE_ROOM;
            self.block_bits = if has_little_room { SMALL_BLOCK_BITS } else { BLOCK_BITS };
        }
        if self.items.len() < (block + 1) << self.block_bits {
            self.items.lengthen(budget, 1 << self.block_bits, Default::default())?;
        }
        self.links.try_push(budget, NO_BLOCK)?;
        Ok(block as u32)
    }

    /// Frees the block that begins at `place`, and returns where the next of its bucket begins.
    #[inline(always)]
    fn free_block(&mut self, place: usize) -> usize {
        let block = place >> self.block_bits;
        let next_free = self.first_free.replace(block as u32).unwrap_or(NO_BLOCK);
        (std::mem::replace(&mut self.links[block], next_free) as usize) << self.block_bits
    }

    /// The places of a bucket's items, oldest first.
    fn places(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        let (Bucket { first, end, limit }, bits) = (self.buckets[index], self.block_bits);
        let is_last = move |place: usize| place + (1 << bits) == limit;
        let next = move |&place: &usize| {
            (!is_last(place)).then(|| (self.links[place >> bits] as usize) << bits)
        };
        std::iter::successors(Some(first), next)
            .flat_map(move |place| place..if is_last(place) { end } else { place + (1 << bits) })
    }

    /// Empties a bucket that has items. `take` is shown their places, oldest first, and may file
    /// items in other buckets.
    #[inline(always)]
    fn drain(
        &mut self,
        index: usize,
        mut take: impl FnMut(&mut Self, Range<usize>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.occupied[index / BUCKETS] &= !(1 << (index % BUCKETS));
        let Bucket { mut first, end, limit } = self.buckets[index];
        loop {
            let block_end = first + (1 << self.block_bits);
            take(self, first..if block_end == limit { end } else { block_end })?;
            if block_end == limit {
                break;
            }
            first = self.free_block(first);
        }
        // It keeps its last block, as it is likely to be used again soon.
        self.buckets[index] = Bucket { first, end: first, limit };
        if self.block_bits == SMALL_BLOCK_BITS {
            self.free_block(first);
            self.buckets[index] = Bucket::default();
        }
        Ok(())
    }

    /// Raises the floor to the least cost, and hands `take` the items at that cost, oldest first.
    /// False if there are none. On the way, it may drop items that are no longer `wanted`.
    #[inline(always)]
    pub fn take_cheapest<X>(
        &mut self,
        budget: &mut Budget,
        context: &mut X,
        is_wanted: impl Fn(&X, T) -> bool,
        take: impl Fn(&mut X, &mut Budget, &[(u64, T)]) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        while self.occupied[0] == 0 {
            let Some(level) = self.occupied.iter().position(|&buckets| buckets != 0) else {
                return Ok(false);
            };
            self.refile(budget, level, |item| is_wanted(context, item))?;
        }
        let digit = self.occupied[0].trailing_zeros();
        self.floor = self.floor >> DIGIT_BITS << DIGIT_BITS | u64::from(digit);
        self.drain(digit as usize, |heap, places| take(context, budget, &heap.items[places]))?;
        Ok(true)
    }

    /// Raises the floor into the lowest bucket of a level, which sends its items to lower ones.
    #[inline(always)]
    fn refile(
        &mut self,
        budget: &mut Budget,
        level: usize,
        is_wanted: impl Fn(T) -> bool,
    ) -> Result<(), Error> {
        let index = level * BUCKETS + self.occupied[level].trailing_zeros() as usize;
        self.floor = match level {
            1 => self.items[self.buckets[index].first].0 >> DIGIT_BITS << DIGIT_BITS,
            // The cheapest then skip the levels between.
            _ => self.places(index).map(|place| self.items[place].0).fold(u64::MAX, u64::min),
        };
        self.drain(index, |heap, places| {
            for place in places {
                let (cost, item) = heap.items[place];
                if is_wanted(item) {
                    heap.file(budget, cost, item)?;
                }
            }
            Ok(())
        })
    }

    /// Once it may hold well over `allowed` items, keeps only the first of each state's cheapest.
    /// `state_of` gives `None` for an item that is no longer wanted. So a dense graph takes memory
    /// for its states, and not for its moves.
    #[inline(always)]
    pub fn limit_repeats(
        &mut self,
        budget: &mut Budget,
        allowed: usize,
        state_of: impl Fn(T) -> Option<u32>,
    ) -> Result<(), Error> {
        if self.pushed > allowed.max(self.kept) + budget.tuning.heap_slack {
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
        let buckets = |level: usize| {
            ones(self.occupied[level]).map(move |digit| level * BUCKETS + digit as usize)
        };
        let places = || (0..LEVELS).flat_map(buckets).flat_map(|index| self.places(index));
        let count = places().count();
        // With no room for a table and a copy, the repeats stay.
        if budget.spare() < 24 * count as u64 || self.items.len() >= u32::MAX as usize {
            (self.pushed, self.kept) = (0, count);
            return Ok(());
        }
        let mut cheapest = Index::default();
        cheapest.reset(budget, count + count / 4 + 1, self.items.len())?;
        let probe = |cheapest: &Index, state: u32| {
            cheapest.probe(&state, |place| state_of(self.items[place as usize].1) == Some(state))
        };
        let wanted = || places().filter_map(|place| Some((place, state_of(self.items[place].1)?)));
        for (place, state) in wanted() {
            let (best, slot) = probe(&cheapest, state);
            if best.map_or(true, |best| self.items[place].0 < self.items[best as usize].0) {
                cheapest.fill(slot, place as u32);
            }
        }
        let mut fresh = RadixHeap { floor: self.floor, ..RadixHeap::default() };
        for (place, state) in wanted() {
            if probe(&cheapest, state).0 == Some(place as u32) {
                fresh.file(budget, self.items[place].0, self.items[place].1)?;
                fresh.kept += 1;
            }
        }
        *self = fresh;
        Ok(())
    }
}

#[test]
fn items_come_out_in_order_of_cost_and_then_of_age() {
    for seed in 0..300 {
        let (mut rng, mut heap) = (fastrand::Rng::with_seed(seed), RadixHeap::default());
        let budget = &mut Budget::within([1 << 20, 1 << 30][seed as usize % 2]);
        let (mut expected, widest) = (std::collections::BTreeSet::new(), rng.u32(..64));
        for age in 0..2000 {
            let cost = heap.floor().saturating_add(rng.u64(..) >> rng.u32(widest..64) >> 1);
            heap.push(budget, cost, age).unwrap();
            expected.insert((cost, age));
            while rng.u64(..2 + seed % 90) == 0 || (age == 1999 && !expected.is_empty()) {
                let (mut taken, least) = (Vec::new(), expected.first().map(|it| it.0));
                let take = |taken: &mut Vec<_>, _: &mut Budget, items: &[_]| {
                    taken.extend_from_slice(items);
                    Ok(())
                };
                assert_eq!(
                    heap.take_cheapest(budget, &mut taken, |_, _| true, take),
                    Ok(least.is_some())
                );
                assert!(taken.into_iter().all(|item| Some(item) == expected.pop_first()));
                assert!(least.is_none_or(|least| least == heap.floor()));
                assert!(expected.first().is_none_or(|it| it.0 > heap.floor()));
            }
        }
    }
}
