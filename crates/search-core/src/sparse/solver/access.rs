//! Finding and adding entries, in the same way whether or not threads share the table.
//!
//! A hash picks a bucket of eight slots, and a full bucket overflows into the next. A slot holds an
//! entry's number in its low bits, and part of the hash in the rest. So most positions
//! that are absent cost one read of the index, and no lock.

use super::record::Record;
use crate::store::{lanes_equal, prefetch, Mutex};

pub(super) const WAYS: usize = 8;
const LEAST_WORK_KEPT: u64 = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    pub buckets: usize,
    /// The bits of a slot that are taken from the hash.
    tag_mask: u32,
}

impl Layout {
    pub fn new(buckets: usize, entries: usize) -> Layout {
        Layout { buckets, tag_mask: !(u32::MAX >> (entries as u32).leading_zeros()) }
    }

    #[inline(always)]
    pub fn bucket_of(self, hash: u64) -> usize {
        (((hash >> 32) * self.buckets as u64) >> 32) as usize
    }

    #[inline(always)]
    fn bucket_after(self, bucket: usize) -> usize {
        if bucket + 1 == self.buckets {
            0
        } else {
            bucket + 1
        }
    }

    /// Never zero, so that it matches no free slot.
    #[inline(always)]
    fn tag_of(self, hash: u64) -> u32 {
        hash as u32 & self.tag_mask | 1 << 31
    }

    /// A bit for each of `slots` that may be for this hash.
    #[inline(always)]
    fn matches(self, slots: &[u32; WAYS], hash: u64) -> u32 {
        lanes_equal(slots, self.tag_mask, self.tag_of(hash))
    }
}

/// What looking for a position came to.
pub(super) enum Lookup<R> {
    Found(R),
    /// With the first bucket on its way that has a free slot.
    Absent(usize),
}

/// A table as one thread sees it.
pub(super) trait Access<T: Eq> {
    fn layout(&self) -> Layout;

    /// Its slots fill from the first.
    fn bucket(&self, bucket: usize) -> [u32; WAYS];

    fn slot(&self, bucket: usize, way: usize) -> u32;

    fn prefetch_bucket(&self, hash: u64);

    /// False if another thread has filled it first.
    fn fill_slot(&mut self, place: usize, slot: u32) -> bool;

    fn entry(&self, number: usize) -> &Mutex<Option<(T, Record)>>;

    fn with_entry<R>(
        &mut self,
        number: usize,
        visit: impl FnOnce(&mut Option<(T, Record)>) -> R,
    ) -> R;

    /// Fills a free entry if there is one, and returns its number.
    fn append(&mut self, class: &T, record: Record) -> Option<usize>;

    /// Whether it is so small that fetching ahead would gain nothing.
    fn is_in_cache(&self) -> bool;

    /// Tells the other threads that this one is about to search the position.
    fn mark_busy(&self, hash: u64);

    /// Whether another thread seems to be searching the position.
    fn is_busy(&self, hash: u64) -> bool;

    /// The number of the entry in the slot of `bucket` that the lowest bit of `matches` stands for.
    #[inline(always)]
    fn number(&self, bucket: usize, matches: u32) -> usize {
        let slot = self.slot(bucket, matches.trailing_zeros() as usize % WAYS);
        (slot & !self.layout().tag_mask) as usize
    }

    /// False if the position surely has no entry. Otherwise that is fetched.
    #[inline(always)]
    fn prefetch_entry(&self, hash: u64) -> bool {
        let layout = self.layout();
        let bucket = layout.bucket_of(hash);
        let slots = self.bucket(bucket);
        let matches = layout.matches(&slots, hash);
        if matches != 0 {
            prefetch(self.entry(self.number(bucket, matches)));
        }
        matches != 0 || slots[WAYS - 1] != 0
    }

    /// Whether to record a search that took so much `work`. A small one that owed nothing to the table
    /// is as quick to repeat as to fetch.
    #[inline(always)]
    fn is_worth_keeping(&self, work: u64, has_used_table: bool) -> bool {
        work >= LEAST_WORK_KEPT || has_used_table || self.is_in_cache()
    }

    /// Shows `visit` the record of `class`, if there is one.
    #[inline(always)]
    fn find<R>(&mut self, hash: u64, class: &T, visit: impl Fn(&mut Record) -> R) -> Lookup<R> {
        let layout = self.layout();
        let mut bucket = layout.bucket_of(hash);
        loop {
            let slots = self.bucket(bucket);
            let mut matches = layout.matches(&slots, hash);
            while matches != 0 {
                let seen = self.with_entry(self.number(bucket, matches), |entry| match entry {
                    Some((state, record)) if state == class => Some(visit(record)),
                    _ => None,
                });
                if let Some(seen) = seen {
                    return Lookup::Found(seen);
                }
                matches &= matches - 1;
            }
            if slots[WAYS - 1] == 0 {
                return Lookup::Absent(bucket);
            }
            bucket = layout.bucket_after(bucket);
        }
    }

    #[inline(always)]
    fn get(&mut self, hash: u64, class: &T) -> Option<Record> {
        match self.find(hash, class, |record| *record) {
            Lookup::Found(record) => Some(record),
            Lookup::Absent(_) => None,
        }
    }

    /// Adds to what is known of `class`, if there is room, and returns the record that it had. Two
    /// threads may each add an entry for one class, and only the first is then used.
    #[inline(always)]
    fn put(&mut self, hash: u64, class: &T, record: Record) -> Option<Record> {
        match self.find(hash, class, |old| std::mem::replace(old, old.and(record))) {
            Lookup::Found(earlier) => Some(earlier),
            Lookup::Absent(bucket) => {
                let number = self.append(class, record)?;
                self.file_from(bucket, hash, number);
                None
            }
        }
    }

    /// Enters an entry in the index, which has more slots than there can be entries.
    #[inline(always)]
    fn file_from(&mut self, mut bucket: usize, hash: u64, number: usize) {
        let layout = self.layout();
        let slot = layout.tag_of(hash) | number as u32;
        loop {
            let free = lanes_equal(&self.bucket(bucket), u32::MAX, 0);
            if free == 0 {
                bucket = layout.bucket_after(bucket);
            } else if self.fill_slot(bucket * WAYS + free.trailing_zeros() as usize, slot) {
                return;
            }
        }
    }
}
