//! The order in which moves are tried. It decides the time that a search takes, and never its answer.

use super::game::Side;
use crate::budget::Budget;
use crate::store::{hash_of, List};
use crate::{Error, Turn};
use std::hash::Hash;

/// What may put a move early. The earlier of these outweigh the later.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Criterion {
    /// An extra turn, and then points.
    Points,
    /// Leaving the other player few moves. It takes a call of the rules for each move.
    Replies,
    /// Having cut off elsewhere.
    History,
}

impl Criterion {
    /// In the order in which they are put on trial.
    pub const ALL: [Criterion; 3] = [Criterion::History, Criterion::Replies, Criterion::Points];

    /// It is used if the logarithm of what it multiplies the cost by is below this. A steady order
    /// meets more transpositions than a changing one, which a small trial does not show.
    pub fn handicap(self) -> f64 {
        match self {
            Criterion::Points => 0.3,
            Criterion::Replies => -0.25,
            Criterion::History => -0.3,
        }
    }
}

/// The criteria in use. The move that cut off last time comes before all, and ties go to the earliest
/// emitted.
#[derive(Clone, Copy)]
pub(super) struct Order(u8);

impl Order {
    pub const FIRST: Order = Order(1 << Criterion::Points as u8);

    #[inline(always)]
    pub fn has(self, criterion: Criterion) -> bool {
        self.0 & 1 << criterion as u8 != 0
    }

    pub fn toggled(self, criterion: Criterion) -> Order {
        Order(self.0 ^ 1 << criterion as u8)
    }
}

/// A move's place in an [`Order`]; the greatest goes first. From the top, its bits are: the hint (1),
/// an extra turn (1), points (16), replies (10), history (24) and the place as emitted (12).
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority(u64);

impl Priority {
    /// Of a move that has been tried.
    pub const TAKEN: Priority = Priority(0);
    pub const LAST: Priority = Priority(1);

    #[inline(always)]
    pub fn as_emitted(place: usize) -> Priority {
        Priority(4095 - place.min(4093) as u64)
    }

    #[inline(always)]
    pub fn add_history(&mut self, merit: i32) {
        self.0 |= ((i64::from(merit) + (1 << 23)) as u64) << 12;
    }

    #[inline(always)]
    pub fn add_replies(&mut self, replies: usize) {
        self.0 |= (1023 - replies.min(1023) as u64) << 36;
    }

    #[inline(always)]
    pub fn add_points(&mut self, turn: Turn) {
        let (Turn::Ends(points) | Turn::Continues(points)) = turn;
        let points = points.clamp(-1 << 15, (1 << 15) - 1) + (1 << 15);
        self.0 |= u64::from(matches!(turn, Turn::Continues(_))) << 62 | (points as u64) << 46;
    }

    #[inline(always)]
    pub fn add_hint(&mut self, is_hinted: bool) {
        self.0 |= u64::from(is_hinted) << 63;
    }
}

/// The part of a position's hash by which the move to it is remembered.
#[inline(always)]
pub(super) fn hint_of(hash: u64) -> u16 {
    (hash >> 16) as u16
}

/// How often a move that was searched has cut off, and how often it was not the first.
#[derive(Default)]
pub(super) struct CutOffs {
    pub all: u64,
    pub late: u64,
}

const SLOTS: usize = 2048;

/// Where a [`History`] keeps one player's move. Moves may share one.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot(u16);

impl Slot {
    #[inline(always)]
    pub fn of<M: Hash>(step: &M, side: Side) -> Slot {
        Slot((hash_of(step) as usize % (SLOTS / 2) * 2 + side as usize) as u16)
    }
}

/// The history heuristic: how well each move has done, in whatever position.
#[derive(Default)]
pub(super) struct History {
    /// Empty until the search is large enough to pay for it.
    merits: List<i32>,
}

impl History {
    pub const BYTES: u64 = 4 * SLOTS as u64;

    pub fn begin(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.merits.try_resize(budget, SLOTS, 0)
    }

    pub fn copy(&self, budget: &mut Budget) -> Result<History, Error> {
        Ok(History { merits: List::copy_of(budget, &self.merits)? })
    }

    #[inline(always)]
    pub fn merit(&self, slot: Slot) -> i32 {
        self.merits.get(usize::from(slot.0)).copied().unwrap_or(0)
    }

    /// A move gains what the moves that were tried in vain before it lose, so the order follows the
    /// search closely. The more `work` the position took, the more it counts.
    #[inline(always)]
    pub fn promote(&mut self, cut_off: Slot, in_vain: impl Iterator<Item = Slot>, work: u64) {
        let weight = 64 - work.leading_zeros() as i32;
        for slot in in_vain {
            self.add(slot, -weight);
            self.add(cut_off, weight);
        }
    }

    /// A move gains wherever it stood, so the order soon settles. That suits games with points, in
    /// which history only breaks ties, and a changing order would miss transpositions.
    #[inline(always)]
    pub fn reward(&mut self, cut_off: Slot, work: u64) {
        let weight = 64 - work.leading_zeros() as i32;
        self.add(cut_off, weight * weight);
    }

    #[inline(always)]
    fn add(&mut self, slot: Slot, change: i32) {
        let Some(merit) = self.merits.get_mut(usize::from(slot.0)) else { return };
        *merit += change;
        if merit.abs() >= 1 << 23 {
            self.merits.iter_mut().for_each(|merit| *merit /= 2);
        }
    }
}
