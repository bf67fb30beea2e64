//! The transposition table: what is known of the positions that have been searched.
//!
//! Entries lie in the order in which they were added. So adding one waits for no memory, and those of
//! the subtree at hand are still in the cache. An index of 32-bit slots finds them. It only says where
//! to look: an entry counts if its whole state is equal. When the table can grow no more, the half of
//! the entries that took least work are dropped.

use super::access::{Access, Layout, WAYS};
use super::record::Record;
use crate::budget::{Budget, Charge};
use crate::store::{heap_bytes, prefetch, quick_hash_of, List, Mutex};
use crate::Error;
use std::hash::Hash;
use std::mem::size_of;
use std::sync::PoisonError;

/// The most that it takes where no limit is set.
const DEFAULT_BYTES: u64 = 1 << 30;
/// It begins with about this much, and grows fourfold while it is small.
const FIRST_BYTES: u64 = 32 << 10;
const SMALL_BYTES: u64 = 16 << 20;
/// So few entries, and their index, stay in the cache.
const CACHED_ENTRIES: usize = 1 << 16;
/// The index has a bucket for so many entries.
const PER_BUCKET: usize = 5;
/// So many hashes are worked out, and their buckets fetched, before the first is filed.
const BATCH: usize = 32;

/// Each has a lock of its own, which only threads take.
pub(super) type Entry<T> = Mutex<Option<(T, Record)>>;

pub(super) struct Table<T> {
    entries: List<Entry<T>>,
    /// The entries that are in use come first. Threads may leave gaps among them.
    used: usize,
    /// The buckets start at `first_slot`, so that none lies across two cache lines.
    slots: List<u32>,
    first_slot: usize,
    layout: Layout,
    /// How many entries the index has room for.
    capacity: usize,
    /// For what their states own.
    heap: Charge,
    /// Whether it has dropped entries in the current query.
    pub has_dropped: bool,
}

#[inline(always)]
fn unlocked<T>(entry: &mut Mutex<T>) -> &mut T {
    entry.get_mut().unwrap_or_else(PoisonError::into_inner)
}

impl<T: Clone + Eq + Hash> Table<T> {
    /// It cannot be read until it has made room once.
    pub fn new() -> Self {
        let (entries, slots, heap, layout) = Default::default();
        Table {
            entries,
            used: 0,
            slots,
            first_slot: 0,
            layout,
            capacity: 0,
            heap,
            has_dropped: false,
        }
    }

    /// Makes room for more entries, and returns for how many: at least one. Only the want of the
    /// first is an error.
    #[inline]
    pub fn make_room(&mut self, budget: &mut Budget) -> Result<usize, Error> {
        if self.used == self.capacity {
            self.grow_or_drop(budget)?;
        }
        Ok(self.capacity - self.used)
    }

    #[cold]
    fn grow_or_drop(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.measure_states(budget);
        let index_bytes = (size_of::<u32>() * WAYS).div_ceil(PER_BUCKET) as u64;
        let each = size_of::<Entry<T>>() as u64 + index_bytes + budget.heap_per_state;
        let old = self.capacity as u64;
        let most = match budget.memory_limit() {
            // The rest is left for the line of play.
            Some(limit) => old + budget.spare().saturating_sub(limit / 4) / each,
            None => DEFAULT_BYTES / each,
        };
        let first = FIRST_BYTES.min(budget.spare() / 8) / each;
        let factor = if old * each < SMALL_BYTES { 4 } else { 2 };
        let capacity = (factor * old).max(first).min(most).clamp(2, budget.tuning.max_entries);
        if capacity <= old + old / 16 {
            self.drop_cheapest();
        } else if let Err(error) = self.grow(budget, capacity as usize) {
            // The system's limit is one more at which the table is full.
            if old == 0 {
                return Err(error);
            }
            self.drop_cheapest();
        }
        self.file_entries();
        Ok(())
    }

    /// Brings the estimate of what a state owns up to date.
    fn measure_states(&mut self, budget: &mut Budget) {
        if !std::mem::needs_drop::<T>() {
            return;
        }
        let (mut bytes, mut count) = (0, 0);
        for entry in self.entries.iter_mut().step_by(self.used / 32 + 1) {
            if let Some((state, _)) = unlocked(entry) {
                bytes += heap_bytes(state);
                count += 1;
            }
        }
        budget.heap_per_state = bytes.checked_div(count).unwrap_or(budget.heap_per_state);
    }

    fn grow(&mut self, budget: &mut Budget, capacity: usize) -> Result<(), Error> {
        let (layout, more) =
            (Layout::new(capacity / PER_BUCKET + 1, capacity), capacity - self.capacity);
        let slots = (layout.buckets + 1) * WAYS;
        budget.charge_heap(&mut self.heap, more)?;
        budget.expect_writes(more as u64 * size_of::<Entry<T>>() as u64)?;
        self.entries.make_room(budget, capacity)?;
        self.slots.try_resize(budget, slots, 0)?;
        let bucket_bytes = size_of::<u32>() * WAYS;
        self.first_slot = self.slots.as_ptr().align_offset(bucket_bytes).min(WAYS);
        (self.layout, self.capacity) = (layout, capacity);
        Ok(())
    }

    /// Keeps the half of the entries that took most work, and of equals the latest.
    fn drop_cheapest(&mut self) {
        self.has_dropped = true;
        let mut counts = [0; Record::MOST_WORK + 1];
        let work_of = |entry: &mut Entry<T>| unlocked(entry).as_ref().map_or(0, |it| it.1.work());
        for entry in &mut self.entries[..self.used] {
            counts[work_of(entry)] += 1;
        }
        let (mut least, mut to_drop) = (0, self.used.div_ceil(2));
        while counts[least] < to_drop {
            to_drop -= counts[least];
            least += 1;
        }
        self.entries.truncate(self.used);
        self.entries.retain_mut(|entry| {
            let work = work_of(entry);
            if work == least && to_drop > 0 {
                to_drop -= 1;
                return false;
            }
            work >= least
        });
        self.used = self.entries.len();
    }

    /// Builds the index afresh.
    fn file_entries(&mut self) {
        self.slots.fill(0);
        let mut hashes = [None; BATCH];
        for first in (0..self.used).step_by(BATCH) {
            let count = BATCH.min(self.used - first);
            for (place, hash) in hashes[..count].iter_mut().enumerate() {
                *hash = unlocked(&mut self.entries[first + place])
                    .as_ref()
                    .map(|it| quick_hash_of(&it.0));
                self.prefetch_bucket(hash.unwrap_or(0));
            }
            for (place, &hash) in hashes[..count].iter().enumerate() {
                if let Some(hash) = hash {
                    self.file_from(self.layout.bucket_of(hash), hash, first + place);
                }
            }
        }
    }

    /// Lends it to threads, with up to `most` free entries. All of those count as used until the
    /// [true count](Self::count_as_used) is given, which an error or a panic may prevent.
    #[cfg(feature = "rayon")]
    pub fn lend(&mut self, most: usize) -> super::shared::SharedTable<'_, T> {
        let end = self.capacity.min(self.used + most).max(self.entries.len());
        self.entries.resize_with(end, Default::default);
        let used = std::mem::replace(&mut self.used, end);
        let slots = crate::store::as_atomics(&mut self.slots[self.first_slot..]);
        super::shared::SharedTable::new(self.layout, slots, &self.entries, used)
    }

    #[cfg(feature = "rayon")]
    pub fn count_as_used(&mut self, used: usize) {
        self.used = used;
    }
}

impl<T: Clone + Eq + Hash> Access<T> for Table<T> {
    #[inline(always)]
    fn layout(&self) -> Layout {
        self.layout
    }

    #[inline(always)]
    fn bucket(&self, bucket: usize) -> [u32; WAYS] {
        self.slots[self.first_slot + bucket * WAYS..][..WAYS].try_into().expect("a bucket")
    }

    #[inline(always)]
    fn slot(&self, bucket: usize, way: usize) -> u32 {
        self.slots[self.first_slot + bucket * WAYS..][..WAYS][way]
    }

    #[inline(always)]
    fn prefetch_bucket(&self, hash: u64) {
        prefetch(&self.slots[self.first_slot + self.layout.bucket_of(hash) * WAYS]);
    }

    #[inline(always)]
    fn fill_slot(&mut self, place: usize, slot: u32) -> bool {
        self.slots[self.first_slot + place] = slot;
        true
    }

    #[inline(always)]
    fn entry(&self, number: usize) -> &Entry<T> {
        &self.entries[number]
    }

    #[inline(always)]
    fn with_entry<R>(
        &mut self,
        number: usize,
        visit: impl FnOnce(&mut Option<(T, Record)>) -> R,
    ) -> R {
        visit(unlocked(&mut self.entries[number]))
    }

    #[inline(always)]
    fn append(&mut self, class: &T, record: Record) -> Option<usize> {
        let number = self.used;
        if number == self.capacity {
            return None;
        }
        let entry = Mutex::new(Some((class.clone(), record)));
        match self.entries.get_mut(number) {
            Some(free) => *free = entry,
            None => self.entries.push(entry),
        }
        self.used += 1;
        Some(number)
    }

    #[inline(always)]
    fn is_in_cache(&self) -> bool {
        self.used < CACHED_ENTRIES
    }

    #[inline(always)]
    fn mark_busy(&self, _hash: u64) {}

    #[inline(always)]
    fn is_busy(&self, _hash: u64) -> bool {
        false
    }
}

#[cfg(all(feature = "rayon", not(shuttle)))]
#[test]
fn entries_that_threads_filled_before_a_panic_are_not_handed_out_again() {
    use super::{interval::Interval, record::Stamp};
    let (mut table, budget) = (Table::new(), &mut Budget::default());
    let record = Record::new(Interval::exactly(7), 0, Stamp::default(), 1);
    for state in 0..100u32 {
        table.make_room(budget).unwrap();
        table.lend(16).view().put(quick_hash_of(&state), &state, record);
    }
    assert!((0..100u32).all(|state| table.get(quick_hash_of(&state), &state).is_some()));
}

#[test]
fn full_table_is_on_the_accounts_and_leaves_room_for_the_line_of_play() {
    use super::{interval::Interval, record::Stamp};
    let (mut table, budget) = (Table::new(), &mut Budget::within(1 << 20));
    let record = Record::new(Interval::exactly(7), 0, Stamp::default(), 1);
    for state in 0..100_000u32 {
        table.make_room(budget).unwrap();
        table.put(quick_hash_of(&state), &state, record);
    }
    let held = table.entries.capacity() * size_of::<Entry<u32>>() + table.slots.capacity() * 4;
    assert_eq!(budget.reserved(), held as u64);
    assert!(table.has_dropped && (1 << 19..=3 << 18).contains(&held), "{held}");
}
