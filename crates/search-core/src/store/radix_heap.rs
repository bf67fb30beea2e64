//! The heap of costs, for searches whose costs never fall below the last one taken.
//!
//! An item waits in the bucket named after the highest bit in which its cost differs from that
//! floor. Emptying the lowest bucket sends each item to a lower one, so an item moves at most
//! log2(its move's cost) times on average. Equal items keep their order.

use super::List;
use crate::budget::Budget;
use crate::Error;

/// So many items are not worth the time that it takes to free them.
const FEW: usize = 1 << 16;

pub(crate) struct RadixHeap<T> {
    buckets: Vec<List<(u64, T)>>,
    /// How many have been taken from the front of the first bucket.
    taken: usize,
    floor: u64,
    /// The items pushed since repeats were last dropped, and those that were left then.
    pushed: usize,
    kept: usize,
}

impl<T> Default for RadixHeap<T> {
    fn default() -> Self {
        RadixHeap { buckets: Vec::new(), taken: 0, floor: 0, pushed: 0, kept: 0 }
    }
}

impl<T: Copy> RadixHeap<T> {
    pub fn clear(&mut self) {
        self.buckets.iter_mut().for_each(|bucket| bucket.clear());
        (self.taken, self.floor, self.pushed, self.kept) = (0, 0, 0, 0);
    }

    /// The cost of the items that can be taken now.
    #[inline]
    pub fn floor(&self) -> u64 {
        self.floor
    }

    /// `cost` is no less than the floor.
    #[inline]
    pub fn push(&mut self, budget: &mut Budget, cost: u64, item: T) -> Result<(), Error> {
        self.pushed += 1;
        self.file(budget, cost, item)
    }

    #[inline]
    fn file(&mut self, budget: &mut Budget, cost: u64, item: T) -> Result<(), Error> {
        let bucket = (u64::BITS - (cost ^ self.floor).leading_zeros()) as usize;
        if bucket >= self.buckets.len() {
            self.buckets.resize_with(bucket + 1, List::new);
        }
        self.buckets[bucket].try_push(budget, (cost, item))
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

    /// Once it may hold well over `allowed` items, keeps only the first of each state's cheapest.
    /// `state_of` gives `None` for an item that is no longer wanted. So a dense graph takes memory
    /// for its states, and not for its moves.
    #[inline]
    pub fn limit_repeats(
        &mut self,
        budget: &mut Budget,
        allowed: usize,
        state_of: impl Fn(T) -> Option<u32>,
    ) {
        if self.pushed > allowed.max(self.kept) + budget.tuning.heap_slack {
            self.drop_repeats(budget, state_of);
        }
    }

    #[cold]
    fn drop_repeats(&mut self, budget: &mut Budget, state_of: impl Fn(T) -> Option<u32>) {
        const VACANT: u64 = u64::MAX;
        const KEPT: u64 = u64::MAX - 1;
        self.buckets[0].drain(..std::mem::take(&mut self.taken));
        (self.pushed, self.kept) = (0, self.buckets.iter().map(|bucket| bucket.len()).sum());
        // Each state's least cost, by linear probing. With no room for that, the repeats stay.
        let Ok(mut least) = List::filled(budget, self.kept * 5 / 4 + 1, (0, VACANT)) else {
            return;
        };
        let place = |least: &[(u32, u64)], state: u32| {
            let hash = u128::from(state.wrapping_mul(0x9E37_79B1));
            let mut place = ((hash * least.len() as u128) >> 32) as usize;
            while least[place].1 != VACANT && least[place].0 != state {
                place = (place + 1) % least.len();
            }
            place
        };
        for &(cost, item) in self.buckets.iter().flat_map(|bucket| bucket.iter()) {
            if let Some(state) = state_of(item) {
                let place = place(&least, state);
                least[place] = (state, cost.min(least[place].1));
            }
        }
        for bucket in &mut self.buckets {
            bucket.retain(|&(cost, item)| {
                let own = state_of(item).map(|state| place(&least, state));
                let own = own.filter(|&own| least[own].1 == cost);
                own.map(|own| least[own].1 = KEPT).is_some()
            });
        }
        self.kept = self.buckets.iter().map(|bucket| bucket.len()).sum();
    }

    /// Once all at the floor are taken, raises it to the cheapest item that is still `wanted`.
    /// False if there is none.
    pub fn raise(
        &mut self,
        budget: &mut Budget,
        wanted: impl Fn(T) -> bool,
    ) -> Result<bool, Error> {
        self.buckets.iter_mut().take(1).for_each(|bucket| bucket.clear());
        self.taken = 0;
        for lowest in 1..self.buckets.len() {
            self.buckets[lowest].retain(|&(_, item)| wanted(item));
            if let Some(floor) = self.buckets[lowest].iter().map(|&(cost, _)| cost).min() {
                self.floor = floor;
                let mut items = std::mem::take(&mut self.buckets[lowest]);
                items.drain(..).try_for_each(|(cost, item)| self.file(budget, cost, item))?;
                // Many items can pass through every bucket in turn, and must not leave room in each.
                let room = || self.buckets.iter().map(|bucket| bucket.capacity()).sum::<usize>();
                if items.capacity() <= FEW || room() <= 3 * items.capacity() {
                    self.buckets[lowest] = items;
                }
                return Ok(true);
            }
        }
        Ok(false)
    }
}
