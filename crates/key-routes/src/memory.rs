//! The memory that a plan has left, and lists that may fail to grow.
//!
//! A plain `Vec` aborts the program when the system refuses memory. So every list whose size the
//! puzzle decides is made here, or after `try_reserve`.

use crate::Shortage;
use std::mem::size_of;

/// A number of bytes, or no limit. A copy is a separate account, for memory that is soon given back.
#[derive(Clone, Copy)]
pub(crate) struct Memory {
    pub left: Option<u64>,
}

impl Memory {
    /// Takes `bytes` if they are there.
    pub fn try_take(&mut self, bytes: u64) -> bool {
        match &mut self.left {
            Some(left) if *left < bytes => return false,
            Some(left) => *left -= bytes,
            None => {}
        }
        true
    }

    /// Takes up to `bytes`, and no more than a third, for work that runs beside this.
    pub fn set_aside(&mut self, bytes: u64) -> Memory {
        let Some(left) = &mut self.left else { return *self };
        let share = bytes.min(*left / 3);
        *left -= share;
        Memory { left: Some(share) }
    }

    /// Collects `items`, and takes their memory.
    pub fn list<T>(&mut self, items: impl Iterator<Item = T> + Clone) -> Result<Vec<T>, Shortage> {
        let length = items.clone().count();
        let bytes = length as u64 * size_of::<T>() as u64;
        if !self.try_take(bytes) {
            return Err(Shortage::PastLimit(bytes - self.left.unwrap_or(0)));
        }
        let mut list = with_capacity(length)?;
        list.extend(items);
        Ok(list)
    }
}

pub(crate) fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, Shortage> {
    let mut list = Vec::new();
    list.try_reserve_exact(capacity)?;
    Ok(list)
}

/// For a list that no limit counts, or that is counted elsewhere.
pub(crate) fn collect<T>(items: impl Iterator<Item = T> + Clone) -> Result<Vec<T>, Shortage> {
    Memory { left: None }.list(items)
}

#[inline]
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Shortage> {
    list.try_reserve(1)?;
    list.push(item);
    Ok(())
}

#[test]
fn memory_is_taken_by_the_byte() {
    let mut memory = Memory { left: Some(100) };
    assert!(memory.try_take(10) && !memory.try_take(91) && memory.list(0..3u32).is_ok());
    assert_eq!(memory.set_aside(6).left, Some(6));
    assert_eq!(memory.set_aside(99).left, Some(24));
    assert_eq!(memory.left, Some(48));
    assert_eq!(memory.list(0..13u32), Err(Shortage::PastLimit(4)));
}
