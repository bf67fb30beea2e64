//! The loop of Dijkstra's search, over either kind of [`Ledger`].
//!
//! It works a stride of offers at a time. Progress and room are seen to between two strides, which
//! leaves the inner loop as short as one written by hand.

use super::ledger::{Ledger, Offer};
use super::question::{End, Offers, Question};
use crate::budget::Budget;
use crate::packed::rules::check_steady_at;
use crate::{Cost, Error, Space};
use std::mem::take;
use std::ops::ControlFlow;

/// With fewer offers than this for each settled state, looking for repeats does not pay.
pub(super) const OFFERS_PER_STATE: usize = 32;

impl<S, C, F, V> Question<'_, S, F, V>
where
    S: Space,
    C: Cost,
    F: Fn(S::Move) -> C,
    V: FnMut(&mut Budget, u32, u64) -> Result<ControlFlow<()>, Error>,
{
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
            ledger.make_room(budget, self.stride())?;
            let (cost, first) = (offers.queue.floor(), offers.batch.peek(self.stride()));
            if first.iter().any(|offer| !ledger.is_settled(offer.state)) {
                if cost > self.highest {
                    return Ok(End::Exhausted);
                }
                budget.reach_cost(cost)?;
                self.totals.check_total(budget, cost)?;
            }
            let end = self.settle_stride(self.space, budget, ledger, offers);
            self.check_moves(budget, &offers.queue)?;
            if let Some(end) = end? {
                return Ok(end);
            }
        }
        Ok(End::HandOver)
    }

    /// Goes on with the batch in hand, and then takes whole batches while they fit the stride. It
    /// stops short of a limit, and at the end of a batch in which a move has gone wrong.
    #[inline(never)]
    fn settle_stride<L: Ledger + ?Sized>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        ledger: &mut L,
        offers: &mut Offers,
    ) -> Result<Option<End>, Error> {
        let (stride, plain_cost) = (self.stride(), self.plain_cost(budget));
        // As a local, the batch stays in registers.
        let (queue, mut batch) = (&mut offers.queue, take(&mut offers.batch));
        let (mut cost, mut waiting) = (queue.floor(), batch.peek(stride).iter());
        let mut taken = batch.taken + waiting.len();
        let (mut left, mut stale) = (stride - waiting.len(), 0);
        let end = 'stride: loop {
            while let Some(&offer @ Offer { state, .. }) = waiting.next() {
                if ledger.is_settled(state) {
                    stale += 1;
                    continue;
                }
                let flow = (self.visit)(budget, state, cost);
                if !matches!(flow, Ok(ControlFlow::Continue(()))) {
                    ledger.settle(offer);
                    left += waiting.len() + 1;
                    break 'stride flow.map(|_| Some(End::BrokenAt { state, cost }));
                }
                if L::IS_FIRST && take(&mut self.is_unchecked) {
                    check_steady_at(space, budget, state).unwrap_or_else(|error| queue.fail(error));
                }
                self.expand(space, budget, ledger, queue, offer, cost);
            }
            if left == 0 || self.check_moves(budget, queue).is_err() {
                break Ok(None);
            }
            taken = 0;
            cost = match queue.batch_at_hand(budget, cost, &mut batch) {
                Some(cost) => cost,
                None => match queue
                    .distant_batch(budget, &mut batch, &|it| ledger.is_settled(it.state))
                {
                    Ok(true) => queue.floor(),
                    ended => break ended.map(|_| Some(End::Exhausted)),
                },
            };
            waiting = batch.items.iter();
            if waiting.len() >= left || cost > plain_cost {
                break Ok(None);
            }
            left -= waiting.len();
        };
        batch.taken = taken;
        offers.batch = batch;
        self.expanded += (stride - left - stale) as u64;
        end
    }
}
