//! Ends a query before the system kills or aborts it.
//!
//! Linux grants memory that it does not have, and kills the program that then touches it. So a query
//! that has grown large asks what is left: before it writes much at once, and at intervals that
//! shorten as the answer shrinks. Memory that is reserved and never touched is not held against it.
//!
//! Under `ulimit`, the library's own allocations simply fail. Those that states make for themselves
//! would abort, so near that limit the allocator is first asked for a margin.

mod system;

use std::time::{Duration, Instant};
use system::Pages;

/// A query that takes less asks nothing.
const LARGE_BYTES: u64 = 16 << 20;
/// Nor does one that expands fewer states, in the buffers of earlier queries.
const LARGE_WORK: u64 = 1 << 20;
/// States may own this much before the limits of `ulimit` are read.
const LARGE_HEAP: u64 = 1 << 20;
/// Faster than any system supplies pages.
const BYTES_PER_NANOSECOND: u64 = 16;
/// With less address space than this, glibc may fail to extend a thread's heap.
const TIGHT_ADDRESSES: u64 = 256 << 20;

#[derive(Clone)]
pub(super) struct Watch {
    reserved: u64,
    /// The bytes that may be written, and that states may allocate, before the system is asked.
    write_allowance: u64,
    heap_allowance: u64,
    next_poll: Option<Instant>,
    is_tight: bool,
    /// Tests make these readings up.
    pages: fn() -> Option<Pages>,
    addresses_left: fn() -> Option<u64>,
}

impl Default for Watch {
    fn default() -> Watch {
        Watch {
            reserved: 0,
            write_allowance: LARGE_BYTES,
            heap_allowance: LARGE_HEAP,
            next_poll: None,
            is_tight: false,
            pages: system::pages,
            addresses_left: system::addresses_left,
        }
    }
}

impl Watch {
    #[inline]
    pub fn restart(&mut self) {
        *self =
            Watch { pages: self.pages, addresses_left: self.addresses_left, ..Watch::default() };
    }

    #[inline]
    pub fn note_reserved(&mut self, bytes: u64) {
        self.reserved = self.reserved.saturating_add(bytes);
    }

    /// Whether so little address space is left that only one thread should make states.
    pub fn is_tight(&self) -> bool {
        self.is_tight
    }

    /// Whether the system can still supply the pages that the search touches as it goes.
    pub fn poll(&mut self, expanded: u64) -> bool {
        let is_large = self.reserved >= LARGE_BYTES || expanded >= LARGE_WORK;
        if !is_large || self.next_poll.is_some_and(|due| Instant::now() < due) {
            return true;
        }
        self.ask_for_pages(0)
    }

    #[inline]
    pub fn has_pages_for(&mut self, bytes: u64) -> bool {
        if bytes > self.write_allowance {
            return self.ask_for_pages(bytes);
        }
        self.write_allowance -= bytes;
        true
    }

    #[cold]
    fn ask_for_pages(&mut self, bytes: u64) -> bool {
        let Some(Pages { left, total }) = (self.pages)() else {
            self.write_allowance = u64::MAX;
            return true;
        };
        let margin = (total / 100).max(8 << 20);
        let Some(spare) = left.checked_sub(bytes.saturating_add(margin)) else { return false };
        self.write_allowance = spare / 16;
        self.next_poll = Some(Instant::now() + Duration::from_nanos(spare / BYTES_PER_NANOSECOND));
        true
    }

    pub fn has_room_for(&self, bytes: u64) -> bool {
        let has_pages = || (self.pages)().is_none_or(|pages| pages.left > bytes);
        bytes < 4 * LARGE_BYTES
            || has_pages() && (self.addresses_left)().is_none_or(|left| left > bytes)
    }

    pub fn has_heap_for(&mut self, bytes: u64) -> bool {
        self.note_reserved(bytes);
        if bytes <= self.heap_allowance {
            self.heap_allowance -= bytes;
            return true;
        }
        if !self.is_tight {
            let left = (self.addresses_left)().unwrap_or(u64::MAX);
            let spare = left.checked_sub(bytes.saturating_mul(2).saturating_add(TIGHT_ADDRESSES));
            // A small part of it, as a `Hash` that skips fields hides what they own.
            self.heap_allowance = spare.unwrap_or(0) / 64;
            self.is_tight = spare.is_none();
        }
        !self.is_tight || allocator_grants(bytes.saturating_mul(2))
    }
}

/// Whether `bytes` and a margin can be had. Unlike a reading, this counts what has been freed.
fn allocator_grants(bytes: u64) -> bool {
    // Once glibc cannot extend another thread's heap, each small block there takes a whole page.
    let is_main = std::thread::current().name() == Some("main");
    let margin = if is_main { 4 << 20 } else { 24 << 20 };
    let wanted = usize::try_from(bytes.saturating_add(margin)).unwrap_or(usize::MAX);
    std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(wanted).is_ok()
}

#[cfg(test)]
impl super::Budget {
    /// Has the system seem to have `LEFT` of its 100 MiB left.
    pub fn pretend_pages_left<const LEFT: u64>(&mut self) {
        self.watch.pages = || Some(Pages { left: LEFT, total: 100 << 20 });
    }
}
