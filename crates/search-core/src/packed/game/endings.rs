//! Where play stops: found in a first pass over all states, and read again when a ply is due.

use super::counts::Counts;
use crate::store::ones;
use crate::{Outcome, Space};

#[derive(Clone, Copy)]
pub(super) struct Endings {
    /// The states that have none.
    pub in_play: u64,
    /// The wins and the losses at the depth that was asked about.
    pub wins: u64,
    pub losses: u64,
    /// Those at greater depths, and the least of these.
    pub later: u64,
    pub soonest: u32,
}

#[inline]
pub(super) fn read_endings(
    ending: &impl Fn(u32) -> Option<Outcome>,
    block: u32,
    states: u64,
    depth: u64,
) -> Endings {
    let mut found = Endings { in_play: 0, wins: 0, losses: 0, later: 0, soonest: u32::MAX };
    for bit in ones(states) {
        match (*ending)(block << 6 | bit) {
            None => found.in_play |= 1 << bit,
            Some(Outcome::Win(own) | Outcome::Loss(own)) if u64::from(own) > depth => {
                (found.later, found.soonest) = (found.later | 1 << bit, found.soonest.min(own));
            }
            Some(Outcome::Win(_)) => found.wins |= 1 << bit,
            Some(Outcome::Loss(_)) => found.losses |= 1 << bit,
            Some(Outcome::Draw) => {}
        }
    }
    found
}

/// Counts the moves of each state from the block `first` on, or else adds it to `closed`; then also to
/// `stopped` if it has an ending, and to `decided` unless that is a draw.
///
/// Returns the greatest of their children, which shows whether every move is in range.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn find_endings<S: Space, E: Fn(u32) -> Option<Outcome>>(
    space: &S,
    counts: Counts,
    ending: &E,
    first: usize,
    sets: [&mut [u64]; 3],
) -> u32 {
    let mut greatest = 0;
    let [closed, stopped, decided] = sets;
    for (index, block) in (0..closed.len()).zip(first as u64..) {
        let (mut open, mut ended, mut is_decided) = (0, 0, 0);
        for bit in 0..space.state_count().saturating_sub(block * 64).min(64) as u32 {
            let state = (block as u32) << 6 | bit;
            if let Some(outcome) = (*ending)(state) {
                ended |= 1 << bit;
                is_decided |= u64::from(outcome != Outcome::Draw) << bit;
            } else {
                let mut moves = 0;
                space.successors(state, |_, next| {
                    moves += 1;
                    greatest = next.max(greatest);
                });
                counts.set_fresh(state, moves);
                open |= u64::from(moves > 0) << bit;
                is_decided |= u64::from(moves == 0) << bit;
            }
        }
        (closed[index], stopped[index], decided[index]) = (!open, ended, is_decided);
    }
    greatest
}
