//! One query of Dijkstra's search, and what its two loops share.

use super::ledger::{Ledger, Offer, Verdict};
use crate::budget::Budget;
use crate::cost::{clamped, Totals};
use crate::store::{Batch, CostQueue};
use crate::{Cost, Error, Space};

const LONGEST_STRIDE: u64 = 512;

/// The offers that wait.
#[derive(Default)]
pub(super) struct Offers {
    pub queue: CostQueue<Offer>,
    pub batch: Batch<Offer>,
}

pub(super) struct Question<'a, S, F, V> {
    pub space: &'a S,
    pub cost_of: F,
    /// It is shown each state as that is settled, with its cost.
    pub visit: V,
    /// The search ends before any state that costs more.
    pub highest: u64,
    pub totals: Totals,
    pub expanded: u64,
    /// Whether the rules are still to be asked twice at the first state.
    pub is_unchecked: bool,
    /// Whether a move made over the first ledger has cost more than 1.
    pub has_dear_moves: bool,
}

/// Why a loop ended.
pub(super) enum End {
    Exhausted,
    BrokenAt {
        state: u32,
        cost: u64,
    },
    /// Another loop, or another ledger, is to go on.
    HandOver,
}

impl<'a, S: Space, C: Cost, F: Fn(S::Move) -> C, V> Question<'a, S, F, V> {
    pub fn new(space: &'a S, cost_of: F, visit: V, highest: u64) -> Self {
        let (totals, expanded, has_dear_moves) = Default::default();
        Question {
            space,
            cost_of,
            visit,
            highest,
            totals,
            expanded,
            is_unchecked: true,
            has_dear_moves,
        }
    }

    /// The offers to take before progress and room are seen to again. A few states may have very many
    /// moves, so the first strides are short.
    #[inline]
    pub fn stride(&self) -> usize {
        LONGEST_STRIDE.min(4 + self.expanded) as usize
    }

    /// Up to this cost, no limit is near.
    #[inline]
    pub fn plain_cost(&self, budget: &Budget) -> u64 {
        budget.highest_cost().min(self.highest).min(u64::MAX - 1)
    }

    /// Makes the moves of the state that `offer` reaches at `cost`, and settles it.
    #[inline(always)]
    pub fn expand<L: Ledger + ?Sized>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        ledger: &mut L,
        queue: &mut CostQueue<Offer>,
        offer: Offer,
        cost: u64,
    ) {
        space.successors(
            offer.state,
            #[inline(always)]
            |step, state| {
                let more = (self.cost_of)(step);
                let total = self.totals.add(cost, more);
                self.has_dear_moves |= L::IS_FIRST && clamped(more) > 1;
                match ledger.judge::<C>(state, total) {
                    Verdict::Queue => queue.offer(
                        budget,
                        total,
                        clamped(more),
                        Offer { state, parent: offer.state },
                    ),
                    Verdict::Drop => {}
                    Verdict::OutOfRange => note_out_of_range(queue, space, state),
                }
            },
        );
        ledger.settle(offer);
    }

    /// Fails if anything has gone wrong in [`expand`](Self::expand).
    #[inline]
    pub fn check_moves(&self, budget: &Budget, queue: &CostQueue<Offer>) -> Result<(), Error> {
        queue.check()?;
        self.totals.check_signs::<C>(budget)
    }

    #[inline]
    pub fn report(&self, budget: &mut Budget) -> Result<(), Error> {
        let unreported = self.expanded - budget.progress().expanded;
        budget.tick(unreported)
    }
}

#[cold]
fn note_out_of_range(queue: &mut CostQueue<Offer>, space: &impl Space, state: u32) {
    queue.fail(Error::OutOfRange { state, state_count: space.state_count() });
}
