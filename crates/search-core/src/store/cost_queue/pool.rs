//! The room of many small lists, which are too many to have a charge each.

use crate::budget::{Budget, Charge};
use crate::Error;
use std::mem::size_of;

/// The room of a new list.
const FIRST_ROOM: usize = 32;
/// The same under a limit, or where there are very many lists.
const LEAST_ROOM: usize = 4;

#[derive(Default)]
pub(super) struct Pool<T> {
    /// Empty lists that have room. Under a limit, there are none.
    spare: Vec<Vec<T>>,
    /// The items that all the lists have room for.
    room: usize,
    charge: Charge,
    /// Set where the lists are so many that most hold an item or two.
    pub starts_small: bool,
}

impl<T: Copy> Pool<T> {
    pub fn room(&self) -> usize {
        self.room
    }

    #[inline(always)]
    pub fn push(&mut self, budget: &mut Budget, list: &mut Vec<T>, item: T) -> Result<(), Error> {
        if list.len() == list.capacity() {
            if self.lend_with(list, item) {
                return Ok(());
            }
            self.grow(budget, list)?;
        }
        list.push(item);
        Ok(())
    }

    /// Replaces `list` by a spare one that holds `item`. False unless it has no room and there is one.
    #[inline(always)]
    pub fn lend_with(&mut self, list: &mut Vec<T>, item: T) -> bool {
        match self.spare.last_mut() {
            Some(spare) if list.capacity() == 0 && spare.len() < spare.capacity() => {
                spare.push(item)
            }
            _ => return false,
        }
        *list = self.spare.pop().unwrap_or_default();
        true
    }

    #[inline(never)]
    pub fn grow(&mut self, budget: &mut Budget, list: &mut Vec<T>) -> Result<(), Error> {
        if let Some(larger) = self.spare.last_mut().filter(|spare| spare.capacity() > list.len()) {
            larger.append(list);
            std::mem::swap(list, larger);
        }
        if list.len() < list.capacity() {
            return Ok(());
        }
        let more = match budget.has_memory_limit() {
            true => (list.len() / 2).max(LEAST_ROOM),
            false if list.is_empty() && self.starts_small => LEAST_ROOM,
            false => list.len().max(FIRST_ROOM),
        };
        let bytes = (more * size_of::<T>()) as u64;
        budget.expect_writes(bytes)?;
        budget.allocate(&mut self.charge, bytes, || list.try_reserve_exact(more).ok())?;
        self.room += more;
        Ok(())
    }

    /// Whether an empty list is so small that its bucket may as well keep it.
    #[inline]
    pub fn is_worth_keeping(budget: &Budget, list: &Vec<T>) -> bool {
        list.capacity() <= FIRST_ROOM && !budget.has_memory_limit()
    }

    /// Takes the room of an empty list.
    #[inline(always)]
    pub fn take_back(&mut self, budget: &Budget, list: &mut Vec<T>) {
        let list = std::mem::take(list);
        if budget.has_memory_limit() {
            self.free(list);
        } else if list.capacity() > 0 {
            self.spare.push(list);
        }
    }

    pub fn free_spare(&mut self) {
        while let Some(list) = self.spare.pop() {
            self.free(list);
        }
    }

    #[inline(never)]
    pub fn free(&mut self, list: Vec<T>) {
        self.room -= list.capacity();
        self.charge.reduce((list.capacity() * size_of::<T>()) as u64);
    }
}
