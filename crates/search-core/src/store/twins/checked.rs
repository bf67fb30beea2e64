//! The safe twin of `unchecked`, which only tests use.

#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    std::hint::black_box(item);
}

#[inline(always)]
pub(crate) fn lanes_equal(lanes: &[u32; 8], mask: u32, wanted: u32) -> u32 {
    lanes.iter().rev().fold(0, |bits, lane| bits << 1 | u32::from(lane & mask == wanted))
}

pub(crate) fn prefer_huge_pages<T>(_list: &mut Vec<T>) {}
