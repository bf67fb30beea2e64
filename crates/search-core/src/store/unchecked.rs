//! All the `unsafe` code there is. Each item has a safe twin that gives the same results, in
//! `twins/checked.rs`: for those that only threads use, plain reads and writes.
//!
//! Bundles take this file as it is, so what they reach of it uses only std, as of Rust 1.75.

#![allow(unsafe_code)]

#[cfg(feature = "rayon")]
use super::atomic::AtomicU32;

/// Starts to bring `item` into the cache. Unlike a read, it holds up nothing after it.
#[inline(always)]
pub(crate) fn prefetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch has no effect that a program can see.
    unsafe {
        use std::arch::x86_64::*;
        _mm_prefetch::<_MM_HINT_T0>((_item as *const T).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every AArch64 has this instruction, and it has no effect that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _item, options(nostack, preserves_flags, readonly));
    }
}

/// [`prefetch`], and takes the line from other cores too, so that a write need not wait for them.
#[cfg(feature = "rayon")]
#[inline(always)]
pub(crate) fn prefetch_to_write<T>(item: &T) {
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    // SAFETY: a prefetch has no effect that a program can see, and an x86-64 that lacks this one
    // passes over it.
    unsafe {
        std::arch::asm!("prefetchw [{}]", in(reg) item, options(nostack, preserves_flags, readonly));
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: as for `prefetch`.
    unsafe {
        std::arch::asm!("prfm pstl1keep, [{}]", in(reg) item, options(nostack, preserves_flags, readonly));
    }
    #[cfg(any(miri, not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
    prefetch(item);
}

/// A bit for each lane that is `wanted` under `mask`. The compiler does not find these instructions
/// for the plain loop.
#[inline(always)]
pub(crate) fn lanes_equal(lanes: &[u32; 8], mask: u32, wanted: u32) -> u32 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE2, these calls touch no memory, and any bits make a vector.
    unsafe {
        use std::arch::x86_64::*;
        let (mask, wanted) = (_mm_set1_epi32(mask as i32), _mm_set1_epi32(wanted as i32));
        let [low, high] = std::mem::transmute::<[u32; 8], [__m128i; 2]>(*lanes);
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

/// The same for bytes.
pub(crate) fn as_atomic_bytes(bytes: &mut [u8]) -> &[super::atomic::AtomicU8] {
    // SAFETY: the two types have one size and alignment, and the borrow keeps plain accesses away.
    unsafe { &*(bytes as *mut [u8] as *const [_]) }
}

/// Eight relaxed loads, in two instructions. The compiler never merges atomic loads.
#[cfg(feature = "rayon")]
#[inline(always)]
pub(crate) fn load_lanes(lanes: &[AtomicU32; 8]) -> [u32; 8] {
    #[cfg(all(target_arch = "x86_64", not(any(miri, shuttle))))]
    // SAFETY: it reads these 32 bytes and no others. However the processor splits a vector load, it
    // reads each aligned lane whole, which is all that a relaxed load promises.
    unsafe {
        use std::arch::x86_64::__m128i;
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
    #[cfg(any(miri, shuttle, not(target_arch = "x86_64")))]
    lanes.each_ref().map(|lane| lane.load(super::atomic::Ordering::Relaxed))
}

/// Asks for a large list to be given 2 MiB pages, which are cheaper to get and to read at random.
pub(crate) fn prefer_huge_pages<T>(list: &mut Vec<T>) {
    let (start, bytes) = (list.as_mut_ptr() as usize, list.capacity() * std::mem::size_of::<T>());
    if bytes >= 4 << 20 && !cfg!(miri) {
        // From the start of its first page: a mapping that is split in two cannot grow in place.
        advise_huge_pages(start / 4096 * 4096, start % 4096 + bytes);
    }
}

/// Linux's `madvise` with `MADV_HUGEPAGE`. A bundle has no `libc`, and no `extern` block compiles
/// both on Rust 1.75 and in edition 2024.
fn advise_huge_pages(_start: usize, _bytes: usize) {
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    // SAFETY: this advice changes no contents, a refusal does no harm, and every register that the
    // call changes is named.
    unsafe {
        std::arch::asm!(
            "syscall",
            inout("rax") 28usize => _,
            in("rdi") _start,
            in("rsi") _bytes,
            in("rdx") 14usize,
            out("rcx") _,
            out("r11") _,
        );
    }
    #[cfg(all(target_os = "linux", target_arch = "aarch64"))]
    // SAFETY: the same.
    unsafe {
        std::arch::asm!("svc 0", in("x8") 233usize, inout("x0") _start => _, in("x1") _bytes, in("x2") 14usize);
    }
}
