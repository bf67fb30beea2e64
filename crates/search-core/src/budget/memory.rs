//! Every allocation of a query, counted against the limit and allowed to fail.

use crate::budget::Budget;
use crate::engine::Target;
use crate::store::{Bits, CHUNK_WORDS};
use crate::Error;

#[derive(Default)]
pub(crate) struct Memory {
    pub limit: Option<u64>,
    reserved: u64,
    /// The targets of helper threads. They are given up when anything else needs the room, so
    /// threads never make a query fail.
    pub spare: Vec<Target>,
    spare_bytes: u64,
}

impl Memory {
    #[inline]
    pub fn reopen(&mut self) {
        self.drop_spare();
        self.reserved = 0;
    }

    #[inline]
    fn drop_spare(&mut self) {
        self.spare.clear();
        self.reserved -= std::mem::take(&mut self.spare_bytes);
    }

    /// Takes `bytes` off the accounts; the caller drops what they stood for.
    pub fn release(&mut self, bytes: u64) {
        self.reserved -= bytes;
    }

    #[inline]
    fn take<T>(&mut self, bytes: u64, make: impl FnOnce() -> Option<T>) -> Option<T> {
        let total = self.reserved + bytes;
        let made = self.limit.is_none_or(|limit| total <= limit).then(make)??;
        self.reserved = total;
        Some(made)
    }

    /// Adds spare targets until there are `wanted`, or there is no more room.
    pub fn add_spare(&mut self, wanted: usize, chunks: usize) {
        let bytes = Target::bytes(chunks);
        while self.spare.len() < wanted {
            let Some(target) = self.take(bytes, || Target::new(chunks)) else { return };
            self.spare.push(target);
            self.spare_bytes += bytes;
        }
    }
}

impl Budget {
    /// Runs `make`, which takes `bytes` of memory or returns `None`.
    #[inline]
    pub fn allocate<T>(
        &mut self,
        bytes: u64,
        mut make: impl FnMut() -> Option<T>,
    ) -> Result<T, Error> {
        loop {
            if let Some(made) = self.memory.take(bytes, &mut make) {
                return Ok(made);
            }
            if self.memory.spare.is_empty() {
                let (needed, progress) = (self.memory.reserved + bytes, self.meter.progress);
                return Err(match self.memory.limit {
                    Some(limit) if needed > limit => Error::MemoryLimit { limit, needed, progress },
                    _ => Error::OutOfMemory { bytes, progress },
                });
            }
            self.memory.drop_spare();
        }
    }

    pub fn bits(&mut self, chunks: usize) -> Result<Bits, Error> {
        let words = chunks * CHUNK_WORDS;
        self.allocate(words as u64 * 8, || Bits::zeroed(words))
    }

    pub fn list<T: Copy>(&mut self, length: usize, filler: T) -> Result<Vec<T>, Error> {
        self.allocate(length as u64 * size_of::<T>() as u64, || filled(length, filler))
    }

    /// Makes room for `length` items in all.
    #[inline(never)]
    pub fn make_room<T>(&mut self, list: &mut Vec<T>, length: usize) -> Result<(), Error> {
        let more = length.saturating_sub(list.capacity()) as u64 * size_of::<T>() as u64;
        self.allocate(more, || list.try_reserve_exact(length.saturating_sub(list.len())).ok())
    }

    pub fn resize<T: Copy>(
        &mut self,
        list: &mut Vec<T>,
        length: usize,
        filler: T,
    ) -> Result<(), Error> {
        self.make_room(list, length)?;
        list.resize(length, filler);
        Ok(())
    }

    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Error> {
        if list.len() == list.capacity() {
            self.make_room(list, (list.len() * 2).max(16))?;
        }
        list.push(item);
        Ok(())
    }
}

/// `vec![filler; length]`, or `None` if the system refuses the memory.
pub fn filled<T: Copy>(length: usize, filler: T) -> Option<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(length).ok()?;
    list.resize(length, filler);
    Some(list)
}
