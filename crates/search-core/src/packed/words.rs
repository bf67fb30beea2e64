//! The word loops of wide layers, compiled for several instruction sets and chosen at run time.

use crate::packed::out_of_range::OutOfRange;
use crate::store::{ones, Chunk, CHUNK_WORDS};
use crate::Space;

/// ORs the successors of a run of chunks into `target`, with no test of whether they are new.
/// With `MARK`, it also flags the chunks written to. Returns the number of states expanded.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn spread<S: Space, const MARK: bool>(
    space: &S,
    first_chunk: usize,
    layer: &[u64],
    summary: &[u64],
    target: &mut [u64],
    dirty: &mut [bool],
    outside: &mut OutOfRange,
) -> u64 {
    // The last word lies beyond the space, and catches whatever would fall off the end. With no
    // branch for that, the rules' own loops unroll into straight code.
    let (Some(sink), Some(last_flag)) = (target.len().checked_sub(1), dirty.len().checked_sub(1))
    else {
        return 0;
    };
    let mut expanded = 0;
    for (index, (chunk, &occupied)) in layer.chunks_exact(CHUNK_WORDS).zip(summary).enumerate() {
        let first_block = (first_chunk + index) * CHUNK_WORDS;
        if MARK && occupied != 0 {
            // Moves often stay in their chunk. Reading its cache lines at once overlaps the misses.
            let lines = chunk.iter().zip(&target[first_block..]).step_by(8);
            std::hint::black_box(lines.fold(0, |any, (own, next)| any | own | next));
        }
        for offset in ones(occupied) {
            let states = chunk[offset as usize % CHUNK_WORDS];
            expanded += u64::from(states.count_ones());
            space.block_successors(first_block as u32 + offset, states, |block, bits| {
                target[sink.min(block as usize)] |= bits;
                if MARK {
                    dirty[last_flag.min(block as usize / CHUNK_WORDS)] = true;
                }
            });
        }
    }
    if std::mem::take(&mut target[sink]) != 0 {
        for state in states_in(first_chunk, layer, summary) {
            space.block_successors(state / 64, 1 << (state % 64), |block, bits| {
                note_outside(outside, block, if block as usize >= sink { bits } else { 0 });
            });
        }
    }
    expanded
}

#[cold]
fn note_outside(outside: &mut OutOfRange, block: u32, bits: u64) {
    if bits != 0 {
        outside.note(block.saturating_mul(64) | bits.trailing_zeros());
    }
}

/// Moves the bits of `from` into `into`.
#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(super) fn drain(from: &mut Chunk, into: &mut Chunk) {
    for (from, into) in from.iter_mut().zip(into) {
        *into |= std::mem::take(from);
    }
}

/// Empties `target`, and moves its unseen states into `seen` and `layer`. Returns their summary
/// and their number. If there are none, `layer` is left alone.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512vpopcntdq", "x86_64+avx2+popcnt"))]
pub(super) fn settle(target: &mut Chunk, seen: &mut Chunk, layer: &mut Chunk) -> (u64, u64) {
    let (mut occupied, mut count) = (0, 0);
    for (offset, (&found, &seen)) in target.iter().zip(&*seen).enumerate() {
        occupied |= u64::from(found & !seen != 0) << offset;
        count += u64::from((found & !seen).count_ones());
    }
    if occupied != 0 {
        for ((&found, seen), layer) in target.iter().zip(seen).zip(layer) {
            *layer = found & !*seen;
            *seen |= found;
        }
    }
    *target = [0; CHUNK_WORDS];
    (occupied, count)
}

/// A bit for each word of `chunk` that is not empty.
#[inline]
pub(super) fn summarize(chunk: &Chunk) -> u64 {
    chunk.iter().enumerate().fold(0, |sum, (offset, &word)| sum | u64::from(word != 0) << offset)
}

/// The states of a run of chunks, in ascending order.
#[inline]
pub(super) fn states_in<'a>(
    first_chunk: usize,
    layer: &'a [u64],
    summary: &'a [u64],
) -> impl Iterator<Item = u32> + 'a {
    layer.chunks_exact(CHUNK_WORDS).zip(summary).zip(first_chunk as u32..).flat_map(
        |((chunk, &occupied), index)| {
            ones(occupied).flat_map(move |offset| {
                ones(chunk[offset as usize]).map(move |bit| index << 12 | offset << 6 | bit)
            })
        },
    )
}
