//! The table while threads share it.
//!
//! An entry is read and written under its own lock, and is filled before a slot leads to it. A slot is
//! claimed by compare-and-swap, and never changes afterwards.

use super::access::{Access, Layout, WAYS};
use super::record::Record;
use crate::store::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use crate::store::{load_lanes, prefetch, Mutex};
use std::ops::Range;
use std::sync::PoisonError;

/// A thread takes up to so many free entries at once.
const CLAIM: usize = 128;
/// The places for marks of positions that are being searched.
const MARKS: usize = 2048;

pub(super) struct SharedTable<'a, T> {
    layout: Layout,
    slots: &'a [AtomicU32],
    entries: &'a [Mutex<Option<(T, Record)>>],
    /// The first entry that no thread has claimed. It may run past the last.
    unclaimed: Box<OwnLine>,
    /// The hashes of some positions that are being searched, each in the place that it picks. None is
    /// cleared: a stale one only changes the order of moves.
    marks: Vec<AtomicU64>,
}

#[derive(Default)]
#[repr(align(128))]
struct OwnLine(AtomicU64);

impl<'a, T> SharedTable<'a, T> {
    pub fn new(
        layout: Layout,
        slots: &'a [AtomicU32],
        entries: &'a [Mutex<Option<(T, Record)>>],
        used: usize,
    ) -> Self {
        let unclaimed = Box::<OwnLine>::default();
        unclaimed.0.store(used as u64, Relaxed);
        let marks = Vec::from_iter((0..MARKS).map(|_| AtomicU64::default()));
        SharedTable { layout, slots, entries, unclaimed, marks }
    }

    /// The entries that are used or claimed.
    pub fn claimed(&self) -> usize {
        self.entries.len().min(self.unclaimed.0.load(Relaxed) as usize)
    }

    pub fn is_full(&self) -> bool {
        self.claimed() == self.entries.len()
    }

    /// For one thread.
    pub fn view(&self) -> View<'_, T> {
        View { table: self, free: 0..0 }
    }
}

pub(super) struct View<'a, T> {
    table: &'a SharedTable<'a, T>,
    /// The entries that this thread has claimed, and not yet filled.
    free: Range<usize>,
}

impl<T> View<'_, T> {
    #[inline(always)]
    fn mark(&self, hash: u64) -> &AtomicU64 {
        &self.table.marks[hash as usize % MARKS]
    }
}

impl<T: Clone + Eq> Access<T> for View<'_, T> {
    #[inline(always)]
    fn layout(&self) -> Layout {
        self.table.layout
    }

    #[inline(always)]
    fn bucket(&self, bucket: usize) -> [u32; WAYS] {
        load_lanes(self.table.slots[bucket * WAYS..][..WAYS].try_into().expect("a bucket"))
    }

    #[inline(always)]
    fn slot(&self, bucket: usize, way: usize) -> u32 {
        self.table.slots[bucket * WAYS + way].load(Relaxed)
    }

    #[inline(always)]
    fn prefetch_bucket(&self, hash: u64) {
        prefetch(&self.table.slots[self.table.layout.bucket_of(hash) * WAYS]);
    }

    #[inline(always)]
    fn fill_slot(&mut self, place: usize, slot: u32) -> bool {
        self.table.slots[place].compare_exchange(0, slot, Relaxed, Relaxed).is_ok()
    }

    #[inline(always)]
    fn entry(&self, number: usize) -> &Mutex<Option<(T, Record)>> {
        &self.table.entries[number]
    }

    #[inline(always)]
    fn with_entry<R>(
        &mut self,
        number: usize,
        visit: impl FnOnce(&mut Option<(T, Record)>) -> R,
    ) -> R {
        visit(&mut self.entry(number).lock().unwrap_or_else(PoisonError::into_inner))
    }

    #[inline(always)]
    fn append(&mut self, class: &T, record: Record) -> Option<usize> {
        if self.free.is_empty() {
            let count = self.table.entries.len();
            let claim = CLAIM.min(count / 16 + 1);
            let first = self.table.unclaimed.0.fetch_add(claim as u64, Relaxed) as usize;
            self.free = first..count.min(first + claim);
        }
        let (number, class) = (self.free.next()?, class.clone());
        self.with_entry(number, |entry| *entry = Some((class, record)));
        Some(number)
    }

    #[inline(always)]
    fn is_in_cache(&self) -> bool {
        false
    }

    #[inline(always)]
    fn mark_busy(&self, hash: u64) {
        self.mark(hash).store(hash, Relaxed);
    }

    #[inline(always)]
    fn is_busy(&self, hash: u64) -> bool {
        self.mark(hash).load(Relaxed) == hash
    }
}
