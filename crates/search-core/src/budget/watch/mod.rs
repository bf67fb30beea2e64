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

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: u64 = 1 << 20;

    /// On a system of 2,000 MiB, with so many left of its pages and of the address space.
    fn watch<const PAGES: u64, const ADDRESSES: u64>() -> Watch {
        let pages = || Some(Pages { left: PAGES * MIB, total: 2000 * MIB });
        Watch { pages, addresses_left: || Some(ADDRESSES * MIB), ..Watch::default() }
    }

    #[test]
    fn small_writes_add_up_until_the_system_is_asked() {
        let mut watch = watch::<10, 9999>();
        assert_eq!((0..99).take_while(|_| watch.has_pages_for(MIB)).count(), 16);
        watch.restart();
        assert!(watch.has_pages_for(MIB));
    }

    #[test]
    fn hundredth_of_the_system_is_left_alone() {
        assert!(watch::<100, 9999>().has_pages_for(79 * MIB));
        assert!(!watch::<100, 9999>().has_pages_for(81 * MIB));
    }

    #[test]
    fn system_is_asked_again_long_before_its_last_answer_is_used_up() {
        let mut roomy = watch::<1000, 9999>();
        assert!(roomy.has_pages_for(20 * MIB) && roomy.has_heap_for(2 * MIB));
        let Watch { pages, addresses_left, .. } = watch::<0, 0>();
        let mut drained = Watch { pages, addresses_left, ..roomy };
        assert!((0..100).any(|_| !drained.has_pages_for(MIB)));
        assert!((0..200).any(|_| drained.has_heap_for(MIB) && drained.is_tight()));
    }

    #[test]
    fn only_a_large_query_polls() {
        let mut watch = watch::<1, 9999>();
        assert!(watch.poll(1000) && !watch.poll(LARGE_WORK));
        watch.note_reserved(LARGE_BYTES);
        assert!(!watch.poll(1000));
    }

    #[test]
    fn room_to_spare_takes_both_pages_and_addresses() {
        assert!(watch::<200, 200>().has_room_for(100 * MIB) && watch::<0, 0>().has_room_for(MIB));
        assert!(!watch::<50, 200>().has_room_for(100 * MIB));
        assert!(!watch::<200, 50>().has_room_for(100 * MIB));
    }

    #[test]
    fn allocator_is_asked_once_addresses_are_tight() {
        let mut tight = watch::<999, 100>();
        assert!(tight.has_heap_for(2 * MIB) && tight.is_tight());
        assert!(!tight.has_heap_for(1 << 62));
    }

    #[test]
    #[cfg(all(target_os = "linux", not(miri)))]
    fn linux_tells_what_is_left() {
        assert!(system::pages().is_some_and(|pages| pages.left > 0));
    }
}
