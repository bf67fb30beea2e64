//! All the `unsafe` code there is. Each item has a safe twin that gives the same results: for
//! those that only threads use, plain reads and writes.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{
    __m128i, _mm_and_si128, _mm_cmpeq_epi32, _mm_movemask_epi8, _mm_packs_epi16, _mm_packs_epi32,
    _mm_prefetch, _mm_set1_epi32, _mm_setzero_si128, _MM_HINT_T0,
};
#[cfg(feature = "rayon")]
use std::sync::atomic::AtomicU32;

/// Starts to bring `item` into the cache. Unlike a read, it holds up nothing after it.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch has no effect that a program can see.
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(item);
}

/// [`prefetch`], and takes the line from other cores too, so that a write need not wait for them.
#[cfg(feature = "rayon")]
#[inline(always)]
pub(crate) fn prefetch_to_write<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect that a program can see, and an x86-64 that lacks this one
    // passes over it.
    unsafe {
        std::arch::asm!("prefetchw [{}]", in(reg) item, options(nostack, preserves_flags, readonly));
    }
    #[cfg(not(target_arch = "x86_64"))]
    prefetch(item);
}

/// A bit for each lane that is `wanted` under `mask`. The compiler does not find these instructions
/// for the plain loop.
#[inline(always)]
pub(crate) fn lanes_equal(lanes: &[u32; 8], mask: u32, wanted: u32) -> u32 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE2, and these calls touch no memory.
    unsafe {
        let (mask, wanted) = (_mm_set1_epi32(mask as i32), _mm_set1_epi32(wanted as i32));
        let [low, high]: [__m128i; 2] = bytemuck::cast(*lanes);
        let low = _mm_cmpeq_epi32(_mm_and_si128(low, mask), wanted);
        let high = _mm_cmpeq_epi32(_mm_and_si128(high, mask), wanted);
        _mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32(low, high), _mm_setzero_si128())) as u32
    }
    #[cfg(not(target_arch = "x86_64"))]
    lanes.iter().rev().fold(0, |bits, lane| bits << 1 | u32::from(lane & mask == wanted))
}

/// Lends `words` to several threads.
#[cfg(feature = "rayon")]
pub(crate) fn as_atomics(words: &mut [u32]) -> &[AtomicU32] {
    const { assert!(align_of::<AtomicU32>() == align_of::<u32>()) };
    // SAFETY: the two types have one size and alignment, and the borrow keeps plain accesses away.
    unsafe { &*(std::ptr::from_mut(words) as *const [AtomicU32]) }
}

/// Eight relaxed loads, in two instructions. The compiler never merges atomic loads.
#[cfg(feature = "rayon")]
#[inline(always)]
pub(crate) fn load_lanes(lanes: &[AtomicU32; 8]) -> [u32; 8] {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: it reads these 32 bytes and no others. However the processor splits a vector load, it
    // reads each aligned lane whole, which is all that a relaxed load promises.
    unsafe {
        let (low, high): (__m128i, __m128i);
        std::arch::asm!(
            "movdqu {low}, [{lanes}]",
            "movdqu {high}, [{lanes} + 16]",
            lanes = in(reg) lanes.as_ptr(),
            low = out(xmm_reg) low,
            high = out(xmm_reg) high,
            options(nostack, preserves_flags, readonly),
        );
        bytemuck::cast([low, high])
    }
    #[cfg(not(target_arch = "x86_64"))]
    lanes.each_ref().map(|lane| lane.load(std::sync::atomic::Ordering::Relaxed))
}

/// Asks for a large list to be given 2 MiB pages, which are cheaper to get and to read at random.
#[cfg(target_os = "linux")]
pub(crate) fn prefer_huge_pages<T>(list: &mut Vec<T>) {
    const PAGE: usize = 4096;
    let bytes = list.capacity() * size_of::<T>();
    if bytes >= 4 << 20 {
        // From the start of its first page: a mapping that is split in two cannot grow in place.
        let start = list.as_mut_ptr().cast::<u8>();
        let before = start.addr() % PAGE;
        // SAFETY: this advice changes no contents, and a refusal does no harm.
        unsafe {
            libc::madvise(start.wrapping_sub(before).cast(), before + bytes, libc::MADV_HUGEPAGE)
        };
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prefer_huge_pages<T>(_list: &mut Vec<T>) {}

/// A value, and perhaps a function chosen for its type.
///
/// With a plain `fn(&S, ..)` in it, a released `Search<&'long T>` would stop being a
/// `Search<&'short T>`.
pub(crate) struct WithMethod<S> {
    value: S,
    method: Option<Erased>,
}

type Erased = unsafe fn(*const (), usize, &[u64], &mut [u64]) -> u64;

impl<S> WithMethod<S> {
    pub fn new(value: S) -> Self {
        WithMethod { value, method: None }
    }

    #[inline(always)]
    pub fn value(&self) -> &S {
        &self.value
    }

    pub fn set_method(&mut self, method: super::Method<S>) {
        // SAFETY: a reference to a sized type is passed as a thin pointer is.
        self.method = Some(unsafe { std::mem::transmute::<super::Method<S>, Erased>(method) });
    }

    pub fn has_method(&self) -> bool {
        self.method.is_some()
    }

    pub fn call(&self, index: usize, input: &[u64], output: &mut [u64]) -> Option<u64> {
        // SAFETY: `value` is never replaced, so it still has the type that the method was set for.
        Some(unsafe { self.method?(std::ptr::from_ref(&self.value).cast(), index, input, output) })
    }
}
