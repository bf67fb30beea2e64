//! A `Vec` that pays for its own room, and whose growth can fail.

use super::bits::zeroed;
use super::prefer_huge_pages;
use crate::budget::{items_in, Budget, Charge};
use crate::Error;
use std::mem::size_of;
use std::ops::{Deref, DerefMut};

/// It lends out its `Vec`, whose own methods may fill the room that there is. Only those here add room.
pub(crate) struct List<T> {
    items: Vec<T>,
    charge: Charge,
}

fn bytes_of<T>(count: usize) -> u64 {
    (count as u64).saturating_mul(size_of::<T>() as u64)
}

impl<T> List<T> {
    pub fn new() -> Self {
        List { items: Vec::new(), charge: Charge::default() }
    }

    pub fn with_room(budget: &mut Budget, capacity: usize) -> Result<Self, Error> {
        let mut list = List::new();
        list.make_room(budget, capacity)?;
        Ok(list)
    }

    /// Makes room for `length` items in all.
    #[inline(never)]
    pub fn make_room(&mut self, budget: &mut Budget, length: usize) -> Result<(), Error> {
        let List { items, charge } = self;
        let bytes = bytes_of::<T>(length.saturating_sub(items.capacity()));
        let more = length.saturating_sub(items.len());
        budget.allocate(charge, bytes, || items.try_reserve_exact(more).ok())?;
        prefer_huge_pages(items);
        Ok(())
    }

    /// The same for a buffer in which each item holds a state, with what that owns on the heap.
    pub fn make_room_for_states(
        &mut self,
        budget: &mut Budget,
        length: usize,
    ) -> Result<(), Error> {
        budget.charge_heap(&mut self.charge, length.saturating_sub(self.items.capacity()))?;
        self.make_room(budget, length)
    }

    #[inline]
    pub fn try_push(&mut self, budget: &mut Budget, item: T) -> Result<(), Error> {
        if self.len() == self.capacity() {
            self.grow(budget)?;
        }
        self.items.push(item);
        Ok(())
    }

    /// The same for an item that holds a state; see [`make_room_for_states`](Self::make_room_for_states).
    #[inline]
    pub fn try_push_state(&mut self, budget: &mut Budget, item: T) -> Result<(), Error> {
        if self.len() == self.capacity() {
            self.make_room_for_states(budget, (2 * self.len()).max(2))?;
        }
        self.items.push(item);
        Ok(())
    }

    /// A long list grows by a small part, so that it is not refused for room that it may never use.
    #[cold]
    fn grow(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let more = match bytes_of::<T>(self.len()) < 64 << 20 {
            true => self.len().max(items_in::<T>(16 << 10, 16)),
            false => self.len().div_ceil(8),
        };
        budget.expect_writes(bytes_of::<T>(more))?;
        self.make_room(budget, self.len() + more)
    }

    /// Whether there is room for one more item, in a list that only gains speed and so grows only
    /// where memory is plentiful. Each item holds a state that owns about `heap_bytes`.
    #[inline(always)]
    pub fn has_spare_room(&mut self, budget: &mut Budget, heap_bytes: u64) -> Result<bool, Error> {
        match self.len() < self.capacity() {
            true => Ok(true),
            false => self.grow_into_spare_room(budget, heap_bytes),
        }
    }

    #[cold]
    fn grow_into_spare_room(
        &mut self,
        budget: &mut Budget,
        heap_bytes: u64,
    ) -> Result<bool, Error> {
        budget.heap_per_state = budget.heap_per_state.max(heap_bytes);
        let more = self.next_step(budget);
        let bytes = bytes_of::<T>(more) + budget.heap_per_state * more as u64;
        if !budget.has_room_to_spare(bytes, 4) || self.items.try_reserve_exact(more).is_err() {
            return Ok(false);
        }
        prefer_huge_pages(&mut self.items);
        budget.allocate(&mut self.charge, bytes, || Some(true))
    }

    /// Doubles a list whose items each hold a state. The latest state owns `heap_bytes`.
    #[cold]
    pub fn grow_for_states(&mut self, budget: &mut Budget, heap_bytes: u64) -> Result<(), Error> {
        budget.heap_per_state = heap_bytes;
        self.make_room_for_states(budget, self.capacity() + self.next_step(budget))
    }

    fn next_step(&self, budget: &Budget) -> usize {
        match self.capacity() {
            0 => budget.states_in::<T>(1 << 10, 32),
            capacity => capacity,
        }
    }

    /// Makes room for `more` items, and takes it well ahead unless there is a limit.
    #[inline]
    pub fn reserve_ahead(&mut self, budget: &mut Budget, more: usize) -> Result<(), Error> {
        let length = self.len();
        if length + more <= self.capacity() {
            return Ok(());
        }
        let ahead = match bytes_of::<T>(length) {
            _ if budget.has_memory_limit() => {
                (length as u64 / 8).min(budget.spare() / 4 / bytes_of::<T>(1)) as usize
            }
            bytes if bytes < 16 << 10 => (3 * length).max(256),
            bytes if bytes < 64 << 20 => length,
            _ => length / 8,
        };
        self.make_room(budget, length + more + ahead)
    }

    /// Gives back the room that it does not use.
    pub fn shrink(&mut self) {
        self.charge.reduce(bytes_of::<T>(self.capacity() - self.len()));
        self.items.shrink_to_fit();
    }

    /// For an answer, which no longer counts.
    pub fn into_vec(self) -> Vec<T> {
        self.items
    }
}

impl<T: Clone> List<T> {
    pub fn filled(budget: &mut Budget, length: usize, filler: T) -> Result<Self, Error> {
        let mut list = List::new();
        list.try_resize(budget, length, filler)?;
        Ok(list)
    }

    pub fn try_resize(
        &mut self,
        budget: &mut Budget,
        length: usize,
        filler: T,
    ) -> Result<(), Error> {
        budget.expect_writes(bytes_of::<T>(length.saturating_sub(self.capacity())))?;
        self.make_room(budget, length)?;
        self.items.resize(length, filler);
        Ok(())
    }

    /// Adds at least `more` fillers, to a list whose end is room to write in. It touches only a
    /// little of the room that it takes.
    #[cold]
    pub fn lengthen(&mut self, budget: &mut Budget, more: usize, filler: T) -> Result<(), Error> {
        let (length, needed) = (self.len(), self.len() + more);
        self.reserve_ahead(budget, more)?;
        let filled = self.capacity().min(needed + length.clamp(256, 4096));
        budget.expect_writes(bytes_of::<T>(filled - length))?;
        self.items.resize(filled, filler);
        Ok(())
    }

    pub fn copy_of(budget: &mut Budget, items: &[T]) -> Result<Self, Error> {
        let mut copy = List::with_room(budget, items.len())?;
        copy.extend_from_slice(items);
        Ok(copy)
    }
}

impl<T: super::bits::Zero> List<T> {
    /// The system supplies its pages only as they are touched.
    pub fn zeroed(budget: &mut Budget, length: u64) -> Result<Self, Error> {
        let (mut charge, bytes) = (Charge::default(), length * size_of::<T>() as u64);
        let items = budget.allocate(&mut charge, bytes, || zeroed(length.try_into().ok()?))?;
        Ok(List { items, charge })
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        List::new()
    }
}

impl<T> Deref for List<T> {
    type Target = Vec<T>;

    #[inline(always)]
    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}
