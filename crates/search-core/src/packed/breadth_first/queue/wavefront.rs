//! Many layers of a small space, with a byte for each state in place of a bit.
//!
//! Neighbours on a grid share a word of the bitset, so each move waits for the last one's write. A byte
//! is written whole, and waits for nothing. So a search may have one *run* of layers on bytes. Turning the
//! bits into bytes and back takes a pass over the space, for which a second run might not pay.
//!
//! As in a corridor, a layer with a goal or any other event is undone and left to [`Queue::grow`]. To keep
//! that cheap, a run begins only at a *wavefront*: a layer that is a small part of the search so far.

use super::{Queue, NARROW};
use crate::budget::Budget;
use crate::store::List;
use crate::{Error, Space};
use std::ops::Range;

/// In a larger space, bytes gain a sixth at most, and can lose as much. They take eight times the memory.
const MOST_STATES: u64 = 1 << 20;
/// The bytes are made once a search has expanded one state in so many of the space, which pays for them.
const EXPANDED_SHARE: u64 = 8;
/// A wavefront has at most one state for every so many that have been expanded.
const EXPANDED_PER_STATE: u64 = 8;
/// A layer of fewer states ends the run: it is the last, or is quicker as part of a corridor.
const LEAST_WIDTH: usize = 3;
/// A layer of more states ends it too, as progress is reported only between layers. Such a width is far
/// from what the dense engine would take.
const MOST_WIDTH: usize = 2048;
/// After the layer in which it has expanded so many states, a run pauses to report its progress.
const STRETCH: usize = 512;

/// The lowest bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// What a stretch of a run works on.
struct Lists<'a> {
    states: &'a mut [u32],
    last_child: &'a mut [u32],
    /// 1 for each state of the space that is not seen, and 0 for the rest.
    unseen: &'a mut [u8],
}

/// How a stretch ended.
struct Stretch {
    /// The last layer that it kept.
    layer: Range<usize>,
    layers: u32,
    is_last: bool,
}

impl Queue {
    /// Whether a search that has `expanded` so many states is ready for its run.
    #[inline(always)]
    pub fn is_wavefront(&self, budget: &Budget, state_count: u64, expanded: u64) -> bool {
        state_count <= MOST_STATES.min(expanded * EXPANDED_SHARE)
            && !self.forecast.has_had_wavefront
            && !budget.has_memory_limit()
            && (NARROW / 2 + 1..=MOST_WIDTH).contains(&self.layer.len())
            && self.layer.len() as u64 <= expanded / EXPANDED_PER_STATE
    }

    /// Runs through up to `most` layers, for as long as it `accepts` each new one. It counts them in
    /// the progress.
    #[inline(always)]
    pub fn skip_wavefronts<S: Space>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        mut most: u32,
        mut accepts: impl FnMut(&[u32]) -> bool,
    ) -> Result<(), Error> {
        self.run_on_bytes(budget, space.state_count(), &mut |lists, layer| {
            let Lists { states, last_child, unseen } = lists;
            let stretch = run_stretch(space, states, last_child, unseen, layer, most, &mut accepts);
            most -= stretch.layers;
            stretch
        })
    }

    /// The part that is compiled once, whatever the rules.
    fn run_on_bytes(
        &mut self,
        budget: &mut Budget,
        state_count: u64,
        run_stretch: &mut dyn FnMut(Lists, Range<usize>) -> Stretch,
    ) -> Result<(), Error> {
        self.forecast.has_had_wavefront = true;
        if !budget.has_room_to_spare(state_count, 1) {
            return Ok(());
        }
        let state_count = state_count as usize;
        let mut unseen = List::with_room(budget, state_count.div_ceil(64))?;
        let words = &self.seen.words()[..state_count.div_ceil(64)];
        unseen.extend(words.iter().map(|&seen| bytes_of(!seen)));
        loop {
            self.drop_past_layers();
            while self.states.len() <= room_after(&self.layer).min(state_count) {
                self.enlarge(budget)?;
            }
            let lists = Lists {
                states: &mut self.states,
                last_child: &mut self.last_child,
                unseen: &mut unseen.as_flattened_mut()[..state_count],
            };
            let Stretch { layer, layers, is_last } = run_stretch(lists, self.layer.clone());
            let expanded = layer.start - self.layer.start;
            (self.tail, self.layer) = (layer.end, layer);
            budget.progress_mut().depth += layers;
            budget.tick(expanded as u64)?;
            if is_last {
                break;
            }
        }
        for (seen, bytes) in self.seen.words_mut().iter_mut().zip(unseen.iter()) {
            *seen = !bits_of(bytes);
        }
        Ok(())
    }
}

/// The length of list in which the next layer is likely to fit. A layer that does not fit ends the run.
#[inline(always)]
fn room_after(layer: &Range<usize>) -> usize {
    layer.end + 2 * layer.len() + NARROW
}

/// As a function of plain slices, it keeps them in registers.
#[inline(never)]
fn run_stretch<S: Space>(
    space: &S,
    states: &mut [u32],
    last_child: &mut [u32],
    unseen: &mut [u8],
    mut layer: Range<usize>,
    most: u32,
    mut accepts: impl FnMut(&[u32]) -> bool,
) -> Stretch {
    let (pause, mut layers) = (layer.start + STRETCH, 0);
    while layers < most {
        let (mut tail, mut is_whole) = (layer.end, true);
        for head in layer.clone() {
            space.successors(
                states[head],
                #[inline(always)]
                |_, next| {
                    let Some(is_new) = unseen.get_mut(next as usize) else {
                        return leave_out(&mut is_whole);
                    };
                    let Some(slot) = states.get_mut(tail) else { return leave_out(&mut is_whole) };
                    *slot = next;
                    tail += usize::from(std::mem::take(is_new));
                },
            );
            if let Some(last) = last_child.get_mut(head) {
                *last = (tail - 1) as u32;
            }
        }
        let next = &states[layer.end..tail];
        if !is_whole || !(LEAST_WIDTH..=MOST_WIDTH).contains(&next.len()) || !accepts(next) {
            next.iter().for_each(|&state| unseen[state as usize] = 1);
            break;
        }
        (layer, layers) = (layer.end..tail, layers + 1);
        if layer.start >= pause || room_after(&layer) >= states.len() {
            return Stretch { layer, layers, is_last: false };
        }
    }
    Stretch { layer, layers, is_last: true }
}

/// For a state that is out of range, or finds no room.
#[cold]
fn leave_out(is_whole: &mut bool) {
    *is_whole = false;
}

/// A byte for each bit, 0 or 1.
fn bytes_of(bits: u64) -> [u8; 64] {
    let mut bytes = [0; 64];
    for (eight, bits) in bytes.as_chunks_mut().0.iter_mut().zip(bits.to_le_bytes()) {
        // Byte n keeps bit n, and the sum carries that to its top.
        let own_bits = (u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201;
        *eight = ((own_bits + 0x7f * LOW_BITS) >> 7 & LOW_BITS).to_le_bytes();
    }
    bytes
}

/// The inverse of [`bytes_of`].
fn bits_of(bytes: &[u8; 64]) -> u64 {
    bytes.as_chunks().0.iter().rev().fold(0, |bits, &eight| {
        // The product brings the low bit of byte n to bit 56 + n.
        bits << 8 | u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}
