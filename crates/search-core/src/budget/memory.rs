//! Every allocation of a query, counted against the limit and allowed to fail.

use super::Budget;
use crate::store::{prefer_huge_pages, Bits, SharedBits, CHUNK_WORDS};
use crate::{Error, Path};
use std::mem::size_of;

#[derive(Default)]
pub(super) struct Memory {
    limit: Option<u64>,
    reserved: u64,
}

impl Memory {
    #[inline]
    pub fn restart(&mut self) {
        self.reserved = 0;
    }
}

impl Budget {
    pub fn limit_memory(&mut self, bytes: u64) {
        self.memory.limit = Some(bytes);
    }

    #[inline]
    pub fn has_memory_limit(&self) -> bool {
        self.memory_limit().is_some()
    }

    /// Runs `make`, which takes `bytes` of memory or returns `None`.
    #[inline]
    pub fn allocate<T>(
        &mut self,
        bytes: u64,
        make: impl FnOnce() -> Option<T>,
    ) -> Result<T, Error> {
        let (needed, progress) = (self.memory.reserved.saturating_add(bytes), self.progress());
        if let Some(limit) = self.memory.limit.filter(|&limit| needed > limit) {
            return Err(Error::MemoryLimit { limit, needed, progress });
        }
        let made = make().ok_or(Error::OutOfMemory { bytes, progress })?;
        self.memory.reserved = needed;
        #[cfg(test)]
        {
            self.peak = self.peak.max(needed);
        }
        Ok(made)
    }

    /// Takes `bytes` off the accounts; the caller drops what they stood for.
    pub fn release(&mut self, bytes: u64) {
        self.memory.reserved -= bytes;
    }

    /// Drops `list`, and takes it off the accounts.
    pub fn free<T>(&mut self, list: Vec<T>) {
        self.release(list.capacity() as u64 * size_of::<T>() as u64);
    }

    /// Gives back the room that `list` does not use.
    pub fn shrink<T>(&mut self, list: &mut Vec<T>) {
        self.release((list.capacity() - list.len()) as u64 * size_of::<T>() as u64);
        list.shrink_to_fit();
    }

    /// A budget with no settings but a limit on memory.
    pub fn within(bytes: u64) -> Budget {
        Budget { memory: Memory { limit: Some(bytes), reserved: 0 }, ..Budget::default() }
    }

    #[inline]
    pub fn memory_limit(&self) -> Option<u64> {
        self.memory.limit
    }

    /// The bytes that are left; without a limit, more than any machine has.
    #[inline]
    pub fn spare(&self) -> u64 {
        self.memory.limit.unwrap_or(u64::MAX).min(1 << 62).saturating_sub(self.memory.reserved)
    }

    /// A copy of `list`.
    pub fn copy_of<T: Clone>(&mut self, list: &[T]) -> Result<Vec<T>, Error> {
        let mut copy = self.empty_list(list.len())?;
        copy.extend_from_slice(list);
        Ok(copy)
    }

    /// The bytes on the accounts.
    pub fn reserved(&self) -> u64 {
        self.memory.reserved
    }

    pub fn bits(&mut self, chunks: usize) -> Result<Bits, Error> {
        let words = chunks * CHUNK_WORDS;
        self.allocate(words as u64 * 8, || Bits::zeroed(words))
    }

    pub fn shared_bits(&mut self, words: usize) -> Result<SharedBits, Error> {
        let mut list = self.empty_list(words)?;
        list.resize_with(words, Default::default);
        Ok(SharedBits(list))
    }

    /// An empty path with room for `distance` moves.
    #[inline]
    pub fn path<M, S>(&mut self, distance: u32) -> Result<Path<M, S>, Error> {
        let bytes = u64::from(distance) * (size_of::<M>() + size_of::<S>()) as u64;
        self.allocate(bytes, || Path::with_room(distance as usize))
    }

    pub fn list<T: Copy>(&mut self, length: usize, filler: T) -> Result<Vec<T>, Error> {
        self.allocate(length as u64 * size_of::<T>() as u64, || filled(length, filler))
    }

    pub fn empty_list<T>(&mut self, capacity: usize) -> Result<Vec<T>, Error> {
        let mut list = Vec::new();
        self.make_room(&mut list, capacity).map(|()| list)
    }

    /// Makes room for `length` items in all.
    #[inline(never)]
    pub fn make_room<T>(&mut self, list: &mut Vec<T>, length: usize) -> Result<(), Error> {
        let more = length.saturating_sub(list.capacity()) as u64 * size_of::<T>() as u64;
        self.allocate(more, || list.try_reserve_exact(length.saturating_sub(list.len())).ok())?;
        prefer_huge_pages(list);
        Ok(())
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
            self.make_room(list, (list.len() * 2).max(items_in::<T>(16 << 10, 16)))?;
        }
        list.push(item);
        Ok(())
    }
}

/// How many items take about `bytes`: at least one, and up to `most`.
pub const fn items_in<T>(bytes: usize, most: usize) -> usize {
    if size_of::<T>() * most <= bytes {
        most
    } else {
        bytes.div_ceil(size_of::<T>())
    }
}

/// `vec![filler; length]`, or `None` if the system refuses the memory.
pub fn filled<T: Copy>(length: usize, filler: T) -> Option<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(length).ok()?;
    list.resize(length, filler);
    Some(list)
}
