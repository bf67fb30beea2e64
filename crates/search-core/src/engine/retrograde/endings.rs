//! The endings of a block of states, as bits.

use crate::store::ones;
use crate::Outcome;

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
