//! The states met so far, numbered in that order: one list of them, and a table of their numbers.

pub(super) mod slots;

use crate::budget::{items_in, Budget};
use crate::store::{heap_bytes, spread_hash, HeapCharge, List};
use crate::Error;
use slots::{Probe, Slot, Slots, TableMut, LOOKAHEAD};
use std::hash::Hash;

/// Up to this many slots or states, growing costs more than the room that it wastes.
const SMALL: usize = 1 << 16;
/// A larger table is apt to go back to the system after each query, and be paid for again.
const TINY: u64 = 1 << 13;
/// Up to 16 MiB, speed counts for more than the room of a table.
const MIDDLING: u64 = 1 << 22;

pub(in crate::sparse) struct Numbering<T> {
    states: List<T>,
    slots: Slots,
    heap: HeapCharge,
    /// How many states fit before the list or the table must grow.
    room: usize,
    /// With no limit on memory, a table that is not large is kept emptier, so that most states have their own slot.
    is_roomy: bool,
}

/// An item of a buffer, which holds the hash of its state.
pub(in crate::sparse) trait Hashed {
    fn stored_hash(&self) -> u64;
}

impl Hashed for u64 {
    #[inline(always)]
    fn stored_hash(&self) -> u64 {
        *self
    }
}

impl<T> Hashed for (u64, T) {
    #[inline(always)]
    fn stored_hash(&self) -> u64 {
        self.0
    }
}

/// Where the table has room for a state that it lacks.
pub(in crate::sparse) struct Missing(Slot);

#[inline(always)]
fn number_of(probe: Probe) -> Result<u32, Missing> {
    match probe {
        Probe::Found(number, _) => Ok(number),
        Probe::Vacant(slot) => Err(Missing(slot)),
        // With no table there is no room either, so this slot is not used.
        Probe::NoRoom => Err(Missing(Slot::default())),
    }
}

impl<T: Eq + Hash + Sync> Numbering<T> {
    pub fn new() -> Self {
        Numbering {
            states: List::new(),
            slots: Slots::default(),
            heap: HeapCharge::default(),
            room: 0,
            is_roomy: false,
        }
    }

    #[inline(always)]
    pub fn states(&self) -> &[T] {
        &self.states
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.states.len()
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        self.slots.table().prefetch(hash);
    }

    #[inline(always)]
    pub fn find(&self, hash: u64, state: &T) -> Result<u32, Missing> {
        number_of(self.slots.table().find(hash, |number| self.has_at(number, state)))
    }

    /// The same with less code in line, for a loop that has much else to do.
    #[inline(always)]
    pub fn find_briefly(&self, hash: u64, state: &T) -> Result<u32, Missing> {
        match self.slots.own_slot(hash).filter(|_| self.slots.is_orderly()) {
            Some((slot, None)) => Err(Missing(slot)),
            Some((_, Some(number))) if self.has_at(number, state) => Ok(number),
            _ => self.find_in_bucket(hash, state),
        }
    }

    #[inline(never)]
    fn find_in_bucket(&self, hash: u64, state: &T) -> Result<u32, Missing> {
        number_of(self.slots.table().probe(hash, |number| self.has_at(number, state)))
    }

    #[inline(always)]
    fn has_at(&self, number: u32, state: &T) -> bool {
        self.states.get(number as usize) == Some(state)
    }

    /// The number of the state with this hash, if it has its own slot. Otherwise it may be nobody's.
    #[inline(always)]
    pub fn likely_number(&self, hash: u64) -> usize {
        self.slots.own_slot(hash).and_then(|(_, number)| number).unwrap_or(u32::MAX) as usize
    }

    /// The list and the table, with the number of states that both have room for.
    #[inline(always)]
    pub(super) fn parts(&mut self) -> (&mut Vec<T>, TableMut<'_>, usize) {
        (&mut self.states, self.slots.table_mut(), self.room.min(self.heap.due_at::<T>() - 1))
    }

    /// Fetches the buckets for the first few of a buffer of lookups.
    #[inline(always)]
    pub fn prefetch_first(&self, waiting: &[impl Hashed]) {
        waiting.iter().take(LOOKAHEAD).for_each(|item| self.prefetch(item.stored_hash()));
    }

    /// Takes the next of a buffer of lookups. So that their waits for memory overlap, it fetches the
    /// bucket for a later one, and for one between, the state that `find` will compare.
    #[inline(always)]
    pub fn next_lookup<H: Hashed, I>(&self, waiting: &mut I) -> Option<I::Item>
    where
        I: Iterator + AsRef<[H]>,
    {
        if let Some(later) = waiting.as_ref().get(LOOKAHEAD) {
            self.prefetch(later.stored_hash());
        }
        if let Some(soon) = waiting.as_ref().get(LOOKAHEAD / 3) {
            self.prefetch_state(soon.stored_hash());
        }
        waiting.next()
    }

    /// Whether the first few of a buffer of lookups are all for new states or ones met lately, as on a
    /// grid. The latter are still in the cache, so it does not pay to fetch states ahead. False if it is empty.
    #[inline(always)]
    pub fn finds_only_recent(&self, budget: &Budget, waiting: &[impl Hashed]) -> bool {
        let oldest = self.len().saturating_sub(budget.tuning.prefetch_from);
        let numbers =
            waiting.iter().take(LOOKAHEAD).map(|item| self.likely_number(item.stored_hash()));
        numbers.min().is_some_and(|least| least >= oldest)
    }

    /// Once the bucket of `hash` has come, fetches the state that `find` will compare first, and
    /// returns its number. That may be nobody's.
    #[inline(always)]
    pub fn prefetch_state(&self, hash: u64) -> usize {
        self.slots.table().prefetch_state(hash, &self.states).1
    }

    /// The bytes of the table.
    pub fn table_bytes(&self) -> usize {
        4 * self.slots.len()
    }

    pub fn into_states(self) -> List<T> {
        self.states
    }

    /// Gives back the list's spare room.
    pub fn shrink(&mut self) {
        self.states.shrink();
        self.room = 0;
    }

    #[inline(always)]
    pub fn number(&self, state: &T) -> Option<u32> {
        self.find(spread_hash(state), state).ok()
    }

    /// Adds a state that `find` has just missed. After an error, states may be missed.
    #[inline(always)]
    pub fn add(
        &mut self,
        budget: &mut Budget,
        missing: Missing,
        hash: u64,
        state: T,
    ) -> Result<u32, Error> {
        let number = self.states.len() as u32;
        if self.states.len() < self.room {
            self.slots.fill(missing.0, hash, number);
        } else {
            self.enlarge_for(budget, hash)?;
        }
        self.states.push(state);
        self.cover_heap(budget)?;
        Ok(number)
    }

    /// Pays for what the latest states own on the heap.
    #[inline(always)]
    pub(super) fn cover_heap(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.heap.cover(budget, &self.states, heap_bytes)
    }

    /// Adds `state` unless it is there, and tells whether it was new.
    pub fn insert(&mut self, budget: &mut Budget, state: T) -> Result<bool, Error> {
        let known = self.len();
        Ok(self.number_or_add(budget, state)? as usize == known)
    }

    pub fn number_or_add(&mut self, budget: &mut Budget, state: T) -> Result<u32, Error> {
        let hash = spread_hash(&state);
        self.find(hash, &state).or_else(|missing| self.add(budget, missing, hash, state))
    }

    /// A numbering of the states with these `numbers`, which ascend.
    pub fn keep_only(mut self, budget: &mut Budget, numbers: &[u32]) -> Result<Self, Error> {
        for (place, &number) in numbers.iter().enumerate() {
            self.states.swap(place, number as usize);
        }
        self.states.truncate(numbers.len());
        self.states.shrink();
        self.slots.reset(budget, (2 * numbers.len() as u64).next_power_of_two().max(64))?;
        self.slots.refile(budget, &self.states)?;
        (self.heap, self.room) = (HeapCharge::default(), 0);
        self.cover_heap(budget)?;
        Ok(self)
    }

    #[cold]
    fn enlarge_for(&mut self, budget: &mut Budget, hash: u64) -> Result<(), Error> {
        self.make_room(budget, 1)?;
        self.slots.file(hash, self.states.len() as u32);
        Ok(())
    }

    pub(super) fn has_room(&self, more: usize) -> bool {
        self.states.len() + more <= self.room
    }

    pub(super) fn make_room(&mut self, budget: &mut Budget, more: usize) -> Result<(), Error> {
        let (needed, most) = (self.states.len() as u64 + more as u64, budget.tuning.max_numbered);
        if needed > u64::from(most) {
            return Err(Error::TooManyStates { state_count: u64::from(most) + 1 });
        }
        self.is_roomy = !budget.has_memory_limit();
        let (needed, (capacity, slots)) = (needed as usize, self.sizes_for(needed as usize));
        if needed > self.states.capacity() {
            self.states.make_room(budget, capacity)?;
        }
        if slots > self.slots.len() as u64 {
            self.slots.reset(budget, slots)?;
            self.slots.refile(budget, &self.states)?;
        }
        self.room = self
            .states
            .capacity()
            .min(self.table_room(self.slots.len() as u64) as usize)
            .min(most as usize);
        Ok(())
    }

    /// The capacity of the list and the slots of the table, once they have grown for `needed` states.
    fn sizes_for(&self, needed: usize) -> (usize, u64) {
        let (capacity, mut slots) = (self.states.capacity(), self.slots.len() as u64);
        let step = match capacity < items_in::<T>(16 << 20, SMALL) {
            true => capacity.max(items_in::<T>(64 << 10, 192)),
            false => capacity / 4,
        };
        while needed as u64 > self.table_room(slots) {
            slots = (slots * if slots < TINY { 4 } else { 2 }).max(512);
        }
        (if needed > capacity { needed.max(capacity + step) } else { capacity }, slots)
    }

    /// The states that a table of so many slots takes.
    fn table_room(&self, slots: u64) -> u64 {
        let quarters = match self.is_roomy {
            true if slots <= TINY => 1,
            true if slots <= MIDDLING => 2,
            _ if slots <= SMALL as u64 => 2,
            _ => 3,
        };
        slots / 4 * quarters
    }

    /// What it takes once it has room for `more` states.
    pub(super) fn bytes_with(&self, budget: &Budget, more: usize) -> u64 {
        let (capacity, slots) = self.sizes_for(self.len() + more);
        let heap = (self.len() + more) as u64 * budget.heap_per_state;
        capacity as u64 * std::mem::size_of::<T>() as u64 + (slots + 16) * 4 + heap
    }

    /// For threads, which fill the table and then extend the list, within the room there is.
    #[cfg(feature = "rayon")]
    pub(super) fn shared(&mut self) -> (&mut Vec<T>, slots::SharedTable<'_>) {
        (&mut self.states, self.slots.shared())
    }
}
