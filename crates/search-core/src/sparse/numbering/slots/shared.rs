//! The table while several threads fill it.
//!
//! A slot only goes from empty to filled, and every thread tries a hash's slots in one order. So of
//! two that file one state at once, one takes the slot and the other then meets its number. No
//! thread learns anything but that number from a slot, so no access need be ordered.

use super::{Probe, Slot, Slots, Table, Word, LANES};
use crate::store::atomic::{AtomicU32, Ordering::Relaxed};
use crate::store::{as_atomics, load_lanes, prefetch_to_write};

pub(in crate::sparse) type SharedTable<'a> = Table<'a, AtomicU32>;

impl Word for AtomicU32 {
    #[inline(always)]
    fn get(&self) -> u32 {
        self.load(Relaxed)
    }

    #[inline(always)]
    fn get_all(bucket: &[Self; LANES]) -> [u32; LANES] {
        load_lanes(bucket)
    }

    #[inline(always)]
    fn prefetch(&self) {
        prefetch_to_write(self);
    }
}

impl Slots {
    pub fn shared(&mut self) -> SharedTable<'_> {
        Table { slots: as_atomics(&mut self.words[self.padding..]), layout: self.layout }
    }
}

impl SharedTable<'_> {
    /// Fills an empty slot, unless another thread has just done so.
    #[inline(always)]
    pub fn claim(&self, Slot(index): Slot, hash: u64, number: u32) -> bool {
        let word = self.layout.word(hash, number);
        self.slots[index].compare_exchange(0, word, Relaxed, Relaxed).is_ok()
    }

    /// Files `number` and returns its slot, or fails with the slot of one that `is_it` accepts.
    #[inline(always)]
    pub fn file(&self, hash: u64, number: u32, is_it: impl Fn(u32) -> bool) -> Result<Slot, Slot> {
        loop {
            match self.probe(hash, &is_it) {
                Probe::Found(_, slot) => return Err(slot),
                Probe::Vacant(slot) if self.claim(slot, hash, number) => return Ok(slot),
                Probe::Vacant(_) => {}
                Probe::NoRoom => unreachable!("room is made before threads fill it"),
            }
        }
    }

    /// Keeps the lesser of `number` and the one in `slot`, and returns the greater.
    pub fn keep_least(&self, Slot(index): Slot, hash: u64, number: u32) -> u32 {
        let word = self.layout.word(hash, number);
        self.layout.number(self.slots[index].fetch_min(word, Relaxed).max(word), hash)
    }

    #[inline(always)]
    pub fn prefetch_slot(&self, Slot(index): Slot) {
        self.slots[index].prefetch();
    }

    /// Gives a slot that this thread has filled another number.
    #[inline(always)]
    pub fn renumber(&self, Slot(index): Slot, number: u32) {
        let slot = &self.slots[index];
        slot.store(self.layout.tag(slot.get()) | (number + 1), Relaxed);
    }

    /// Undoes `claim`. That is sound once every later one is undone too.
    pub fn vacate(&self, Slot(index): Slot) {
        self.slots[index].store(0, Relaxed);
    }
}
