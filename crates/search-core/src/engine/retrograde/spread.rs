//! One thread's share of a wide ply: its depths are recorded, and its predecessors found.
//!
//! Whether a predecessor is closed is hard to predict, so neither loop branches on that. Each returns
//! the number of states expanded, and the greatest predecessor that is out of range, or zero.

use super::countdown::{Countdown, Edge, Locks};
use super::counts::Counts;
use super::Ply;
use crate::store::{ones, Bits};
use crate::Predecessors;

/// So many edges are listed, and then their counts lowered, with many reads under way at once.
const EDGES: usize = 2048;

#[derive(Clone, Copy)]
pub(super) struct Spread<'a> {
    pub ply: &'a Ply,
    pub won: &'a Bits,
    pub closed: &'a [u64],
    pub counts: Counts<'a>,
    /// A thread alone needs none.
    pub locks: Option<&'a Locks>,
}

/// Adds every predecessor of the losses to `target`, closed or not.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn spread_losses<S: Predecessors>(
    space: &S,
    spread: Spread,
    blocks: &[u32],
    target: &mut [u64],
) -> (u64, u32) {
    let Spread { ply, won, counts, .. } = spread;
    let (count, mut expanded, mut greatest) = (space.state_count(), 0, 0);
    let (whole, mut partial) = (&mut target[..(count / 64) as usize], 0);
    for &block in blocks {
        let losses = ply.side(won, block, false);
        expanded += u64::from(losses.count_ones());
        for child in ones(losses).map(|bit| block << 6 | bit) {
            counts.record_depth(child, ply.depth);
            space.predecessors(child, |state| match whole.get_mut(state as usize / 64) {
                Some(word) => *word |= 1 << (state % 64),
                None => partial |= past_whole_blocks(state, count, &mut greatest),
            });
        }
    }
    target.iter_mut().skip((count / 64) as usize).take(1).for_each(|word| *word |= partial);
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
    let Spread { ply, won, closed, counts, locks } = spread;
    let (count, mut expanded, mut greatest) = (space.state_count(), 0, 0);
    let (whole, rest) = closed.split_at((count / 64) as usize);
    let partial = rest.first().copied().unwrap_or(!0);
    let (mut edges, mut length) = ([Edge::default(); EDGES], 0);
    let mut countdown = Countdown::new(counts, target, locks);
    for &block in blocks {
        let wins = ply.side(won, block, true);
        expanded += u64::from(wins.count_ones());
        for child in ones(wins).map(|bit| block << 6 | bit) {
            counts.record_depth(child, ply.depth);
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
