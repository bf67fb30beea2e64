//! What Dijkstra's search records of the states that it has met. The two kinds give the same answers.

use crate::budget::Budget;
use crate::store::{has_bit, set_bit, List};
use crate::{Cost, Error};

/// A move to a state. A start is its own parent.
#[derive(Clone, Copy, Default)]
pub(super) struct Offer {
    pub state: u32,
    pub parent: u32,
}

pub(super) enum Verdict {
    Queue,
    /// The state is settled, or has an earlier offer that is as cheap.
    Drop,
    OutOfRange,
}

pub(super) trait Ledger {
    /// Whether a search begins with this kind.
    const IS_FIRST: bool;

    fn is_settled(&self, state: u32) -> bool;

    fn settle(&mut self, offer: Offer);

    /// What to do with an offer of `total` for `state`.
    fn judge<C: Cost>(&mut self, state: u32, total: u64) -> Verdict;

    /// Gets ready to settle so many more.
    fn make_room(&mut self, _budget: &mut Budget, _more: usize) -> Result<(), Error> {
        Ok(())
    }
}

/// A bit for each state of the space, and a list of the offers that have settled one. Every move to
/// any other is queued.
pub(super) struct Trail<'a> {
    pub words: &'a mut [u64],
    pub offers: &'a mut List<Offer>,
    pub state_count: u64,
}

impl Ledger for Trail<'_> {
    const IS_FIRST: bool = true;

    #[inline]
    fn is_settled(&self, state: u32) -> bool {
        has_bit(self.words, state)
    }

    #[inline]
    fn settle(&mut self, offer: Offer) {
        set_bit(self.words, offer.state);
        self.offers.push(offer);
    }

    #[inline(always)]
    fn judge<C: Cost>(&mut self, state: u32, _: u64) -> Verdict {
        if u64::from(state) >= self.state_count {
            Verdict::OutOfRange
        } else if self.is_settled(state) {
            Verdict::Drop
        } else {
            Verdict::Queue
        }
    }

    fn make_room(&mut self, budget: &mut Budget, more: usize) -> Result<(), Error> {
        self.offers.reserve_ahead(budget, more)
    }
}

/// What an array holds for each state, in a space of less than 2^32.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Record {
    /// Only a cheaper offer is queued. That just spares work, so a cost that does not fit is left out.
    ceiling: i32,
    pub parent: u32,
}

/// Widened with its sign, it is the largest cost.
const NO_CEILING: i32 = -1;

impl Record {
    pub const UNMET: Record = Record { ceiling: NO_CEILING, parent: u32::MAX };

    /// Whether an offer of `total`, which is no more than `i32::MAX`, is to be queued.
    #[inline]
    pub fn admits(self, total: u32) -> bool {
        total < self.ceiling as u32
    }

    #[inline]
    pub fn lower_ceiling(&mut self, total: u32) {
        self.ceiling = total as i32;
    }

    #[inline]
    pub fn is_settled(self) -> bool {
        self.parent != Record::UNMET.parent
    }
}

impl Ledger for [Record] {
    const IS_FIRST: bool = false;

    #[inline]
    fn is_settled(&self, state: u32) -> bool {
        self[state as usize].is_settled()
    }

    #[inline]
    fn settle(&mut self, Offer { state, parent }: Offer) {
        self[state as usize] = Record { ceiling: 0, parent };
    }

    #[inline(always)]
    fn judge<C: Cost>(&mut self, state: u32, total: u64) -> Verdict {
        let Some(Record { ceiling, .. }) = self.get_mut(state as usize) else {
            return Verdict::OutOfRange;
        };
        // Only wide costs can come to the largest.
        if total < i64::from(*ceiling) as u64 || C::IS_WIDE && *ceiling == NO_CEILING {
            *ceiling = total.try_into().unwrap_or(NO_CEILING);
            return Verdict::Queue;
        }
        Verdict::Drop
    }
}
