//! One thread's share of a wide ply: its depths are recorded, and its predecessors found.
//!
//! Whether a predecessor is closed is hard to predict, so neither loop branches on that. Each returns
//! the number of states expanded, and the greatest predecessor that is out of range, or zero.

use super::countdown::{Countdown, Edge, Locks};
use super::counts::Counts;
use super::Ply;
use crate::store::{Bits, Side};
use crate::Predecessors;

/// So many edges are listed, and then their counts lowered, with many reads under way at once.
const EDGES: usize = 2048;
/// About so many states are listed, and then expanded.
const CHILDREN: usize = 512;

#[derive(Clone, Copy)]
pub(super) struct Spread<'a> {
    pub ply: &'a Ply,
    pub won: &'a Bits,
    pub closed: &'a [u64],
    pub counts: Counts<'a>,
    /// A thread alone needs none.
    pub locks: Option<&'a Locks>,
}

impl Spread<'_> {
    /// Takes some blocks off the front of `blocks`, lists their wins or losses, and records their depths.
    #[inline(always)]
    fn take_children<'a>(
        self,
        blocks: &mut &[u32],
        side: Side,
        list: &'a mut [u32; CHILDREN + 64],
    ) -> &'a [u32] {
        let mut length = 0;
        while let (Some((&block, rest)), true) = (blocks.split_first(), length < CHILDREN) {
            let mut states = self.ply.side(self.won, block, side);
            let count = states.count_ones() as usize;
            // Most blocks have few, so one round leaves no branch to guess. What is past `count` is unused.
            for four in list[length..][..64].chunks_exact_mut(4) {
                for child in four {
                    *child = block << 6 | states.trailing_zeros();
                    states &= states.wrapping_sub(1);
                }
                if states == 0 {
                    break;
                }
            }
            (*blocks, length) = (rest, length + count);
        }
        list[..length].iter().for_each(|&child| self.counts.record_depth(child, self.ply.depth));
        &list[..length]
    }
}

/// Adds every predecessor of the losses to `target`, closed or not.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn spread_losses<S: Predecessors>(
    space: &S,
    spread: Spread,
    blocks: &[u32],
    target: &mut [u64],
) -> (u64, u32) {
    let (count, mut expanded, mut greatest) = (space.state_count(), 0, 0);
    let (whole, mut partial) = (&mut target[..(count / 64) as usize], 0);
    let (mut blocks, mut list) = (blocks, [0; CHILDREN + 64]);
    while !blocks.is_empty() {
        let children = spread.take_children(&mut blocks, Side::Losses, &mut list);
        expanded += children.len() as u64;
        for &child in children {
            space.predecessors(child, |state| match whole.get_mut(state as usize / 64) {
                Some(word) => *word |= 1 << (state % 64),
                None => partial |= past_whole_blocks(state, count, &mut greatest),
            });
        }
    }
    if let Some(word) = target.get_mut((count / 64) as usize) {
        *word |= partial;
    }
    (expanded, greatest)
}

/// Lowers the count of each open predecessor of the wins, and adds the suspects to `target`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn spread_wins<S: Predecessors>(
    space: &S,
    spread: Spread,
    blocks: &[u32],
    target: &mut [u64],
) -> (u64, u32) {
    let Spread { closed, counts, locks, .. } = spread;
    let (count, mut expanded, mut greatest) = (space.state_count(), 0, 0);
    let (whole, rest) = closed.split_at((count / 64) as usize);
    let partial = rest.first().copied().unwrap_or(!0);
    let (mut edges, mut length) = ([Edge::default(); EDGES], 0);
    let mut countdown = Countdown::new(counts, target, locks);
    let (mut blocks, mut list) = (blocks, [0; CHILDREN + 64]);
    while !blocks.is_empty() {
        let children = spread.take_children(&mut blocks, Side::Wins, &mut list);
        expanded += children.len() as u64;
        for &child in children {
            space.predecessors(child, |parent| {
                let open = match whole.get(parent as usize / 64) {
                    Some(word) => !word,
                    None => past_whole_blocks(parent, count, &mut greatest) & !partial,
                };
                if length >= EDGES {
                    countdown.add(&mut edges);
                    length = 0;
                }
                edges[length] = Edge { parent, child };
                length += (open >> (parent % 64) & 1) as usize;
            });
        }
    }
    countdown.add(&mut edges[..length]);
    countdown.finish();
    (expanded, greatest)
}

/// The bit of `state` in the last block; or none if it is out of range, and then it is noted. So one
/// comparison does for all the other states.
#[inline(always)]
fn past_whole_blocks(state: u32, count: u64, greatest: &mut u32) -> u64 {
    #[cold]
    fn unlikely() {}
    unlikely();
    if u64::from(state) < count {
        return 1 << (state % 64);
    }
    *greatest = state.max(*greatest);
    0
}
