//! The loop of Dijkstra's search, over either kind of [`Ledger`].
//!
//! It works a stride of offers at a time. Progress and room are seen to between two strides, which
//! leaves the inner loop as short as one written by hand.

use super::ledger::{Ledger, Offer, Verdict};
use crate::budget::Budget;
use crate::cost::{clamped, Totals};
use crate::packed::rules::check_steady_at;
use crate::store::{Batch, CostQueue};
use crate::{Cost, Error, Space};
use std::ops::ControlFlow;

/// With fewer offers than this for each settled state, looking for repeats does not pay.
pub(super) const OFFERS_PER_STATE: usize = 32;
const STRIDE: usize = 512;

/// The offers that wait.
#[derive(Default)]
pub(super) struct Offers {
    pub queue: CostQueue<Offer>,
    pub batch: Batch<Offer>,
}

/// One query, and how far it has got.
pub(super) struct Question<'a, S, F, V> {
    pub space: &'a S,
    cost_of: F,
    /// It is shown each state as that is settled, with its cost.
    visit: V,
    /// The search ends before any state that costs more.
    highest: u64,
    totals: Totals,
    expanded: u64,
    is_at_first: bool,
}

/// Why a search over one ledger ended.
pub(super) enum End {
    Exhausted,
    BrokenAt(u32),
    /// It has expanded as many states as it was given.
    HandOver,
}

impl<'a, S, C, F, V> Question<'a, S, F, V>
where
    S: Space,
    C: Cost,
    F: Fn(S::Move) -> C,
    V: FnMut(&mut Budget, u32, u64) -> Result<ControlFlow<()>, Error>,
{
    pub fn new(space: &'a S, cost_of: F, visit: V, highest: u64) -> Self {
        let (totals, expanded) = Default::default();
        Question { space, cost_of, visit, highest, totals, expanded, is_at_first: true }
    }

    /// Settles states, at most until it has expanded more than `until`.
    pub fn run<L: Ledger + ?Sized>(
        &mut self,
        budget: &mut Budget,
        ledger: &mut L,
        offers: &mut Offers,
        until: u64,
    ) -> Result<End, Error> {
        while self.expanded <= until {
            self.report(budget)?;
            let allowed = OFFERS_PER_STATE.saturating_mul(self.expanded as usize);
            let wanted = |Offer { state, .. }| (!ledger.is_settled(state)).then_some(state);
            offers.queue.limit_repeats(budget, allowed, wanted)?;
            // A few states may have very many moves, so the first strides are short.
            let stride = STRIDE.min(4 + 2 * self.expanded as usize);
            ledger.make_room(budget, stride)?;
            let (cost, waiting) = (offers.queue.floor(), &offers.batch.items[offers.batch.taken..]);
            if waiting.iter().take(stride).any(|offer| !ledger.is_settled(offer.state)) {
                if cost > self.highest {
                    return Ok(End::Exhausted);
                }
                budget.reach_cost(cost)?;
                self.totals.check_total(budget, cost)?;
            }
            let end = self.settle_stride(self.space, budget, ledger, offers, stride);
            offers.queue.check()?;
            self.totals.check_signs::<C>(budget)?;
            if let Some(end) = end? {
                return Ok(end);
            }
        }
        Ok(End::HandOver)
    }

    /// Takes `count` offers, unless the search ends first. What goes wrong with a move is left for the
    /// caller to find, before any dearer state is settled.
    #[inline(never)]
    fn settle_stride<L: Ledger + ?Sized>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        ledger: &mut L,
        offers: &mut Offers,
        count: usize,
    ) -> Result<Option<End>, Error> {
        // Up to this cost, no limit is near.
        let plain_cost = budget.highest_cost().min(self.highest).min(u64::MAX - 1);
        // As a local, it stays in registers.
        let (queue, mut batch) = (&mut offers.queue, std::mem::take(&mut offers.batch));
        let (mut cost, mut taken) = (queue.floor(), &batch.items[batch.taken..]);
        taken = &taken[..count.min(taken.len())];
        let (mut left, mut stale) = (count - taken.len(), 0);
        let mut next = batch.taken + taken.len();
        let end = 'stride: loop {
            let mut waiting = taken.iter();
            while let Some(&offer) = waiting.next() {
                let parent = offer.state;
                if ledger.is_settled(parent) {
                    stale += 1;
                    continue;
                }
                match (self.visit)(budget, parent, cost) {
                    Ok(ControlFlow::Continue(())) => {}
                    broken => {
                        ledger.settle(offer);
                        left += waiting.len() + 1;
                        break 'stride broken.map(|_| Some(End::BrokenAt(parent)));
                    }
                }
                if L::IS_FIRST && std::mem::take(&mut self.is_at_first) {
                    if let Err(error) = check_steady_at(space, budget, parent) {
                        queue.fail(error);
                    }
                }
                space.successors(
                    parent,
                    #[inline(always)]
                    |step, state| {
                        let more = (self.cost_of)(step);
                        let total = self.totals.add(cost, more);
                        match ledger.judge::<C>(state, total) {
                            Verdict::Queue => {
                                queue.offer(budget, total, clamped(more), Offer { state, parent })
                            }
                            Verdict::Drop => {}
                            Verdict::OutOfRange => note_out_of_range(queue, space, state),
                        }
                    },
                );
                ledger.settle(offer);
            }
            if left == 0 || queue.check().is_err() || self.totals.check_signs::<C>(budget).is_err()
            {
                break Ok(None);
            }
            next = 0;
            cost = match queue.batch_at_hand(budget, cost, &mut batch) {
                Some(cost) => cost,
                None => match queue.distant_batch(budget, &mut batch) {
                    Ok(true) => queue.floor(),
                    ended => break ended.map(|_| Some(End::Exhausted)),
                },
            };
            taken = &batch.items;
            if taken.len() >= left || cost > plain_cost {
                break Ok(None);
            }
            left -= taken.len();
        };
        batch.taken = next;
        self.expanded += (count - left - stale) as u64;
        offers.batch = batch;
        end
    }

    #[inline(always)]
    pub fn report(&self, budget: &mut Budget) -> Result<(), Error> {
        let unreported = self.expanded - budget.progress().expanded;

        budget.tick(unreported)
    }
}

#[cold]
#[inline(never)]
fn note_out_of_range(queue: &mut CostQueue<Offer>, space: &impl Space, state: u32) {
    queue.fail(Error::OutOfRange { state, state_count: space.state_count() });
}
