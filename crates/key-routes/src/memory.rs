//! The memory that a plan has left.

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
        let mut list = Vec::new();
        list.try_reserve_exact(length).map_err(|_| Shortage::Refused)?;
        list.extend(items);
        Ok(list)
    }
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
