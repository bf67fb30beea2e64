//! Cheapest-first search, with buckets in place of a heap and the visited bitset for settled states.
//!
//! An offer waits in the bucket named after the highest bit in which its cost differs from the cost
//! being settled. Emptying the lowest bucket sends each offer to a lower one, so an offer moves at
//! most log2(its move's cost) times on average. Equal offers keep their order.

use super::{Keep, Queue};
use crate::budget::Budget;
use crate::{Error, Path, Space};
use std::ops::ControlFlow;

#[derive(Clone, Copy)]
struct Offer {
    cost: u64,
    state: u32,
    /// Where the queue lists the state that it comes from.
    parent: u32,
}

#[derive(Default)]
pub(crate) struct Weighted {
    buckets: Vec<Vec<Offer>>,
    /// The parent of each settled state. A start is its own.
    parents: Vec<u32>,
    /// The cost being settled.
    floor: u64,
}

impl Weighted {
    /// Settles states in order of cost until `visit` breaks.
    pub fn settle_all<S: Space>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        queue: &mut Queue,
        starts: impl IntoIterator<Item = u32>,
        cost_of: impl Fn(S::Move) -> u32,
        mut visit: impl FnMut(u32, u64) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let state_count = space.state_count();
        queue.restart(budget, state_count, Keep::Layers, [])?;
        self.buckets.resize_with(65, Vec::new);
        self.buckets.iter_mut().for_each(Vec::clear);
        self.parents.clear();
        self.floor = 0;
        for state in starts {
            Error::check_range(state, state_count)?;
            self.offer(budget, Offer { cost: 0, state, parent: u32::MAX })?;
        }
        let mut taken = 0;
        loop {
            let Some(&Offer { cost, state, parent }) = self.buckets[0].get(taken) else {
                taken = 0;
                if self.refill(budget, queue)? {
                    continue;
                }
                return Ok(());
            };
            taken += 1;
            if queue.seen().contains(state) {
                continue;
            }
            if let Some(limit) = budget.max_depth().filter(|&limit| cost > u64::from(limit)) {
                return Err(budget.depth_error(limit));
            }
            budget.progress_mut().depth = u32::try_from(cost).unwrap_or(u32::MAX);
            let index = self.parents.len() as u32;
            budget.push(&mut self.parents, parent.min(index))?;
            queue.append(budget, state)?;
            if visit(state, cost).is_break() {
                return Ok(());
            }
            let mut outcome = budget.tick(1);
            space.successors(state, |step, next| {
                if outcome.is_ok()
                    && (u64::from(next) >= state_count || !queue.seen().contains(next))
                {
                    let offer =
                        Offer { cost: cost + u64::from(cost_of(step)), state: next, parent: index };
                    outcome = Error::check_range(next, state_count)
                        .and_then(|()| self.offer(budget, offer));
                }
            });
            outcome?;
        }
    }

    #[inline]
    fn offer(&mut self, budget: &mut Budget, offer: Offer) -> Result<(), Error> {
        let bucket = u64::BITS - (offer.cost ^ self.floor).leading_zeros();
        budget.push(&mut self.buckets[bucket as usize], offer)
    }

    /// Raises the floor to the cheapest offer. False if there is none.
    fn refill(&mut self, budget: &mut Budget, queue: &Queue) -> Result<bool, Error> {
        self.buckets[0].clear();
        let Some(lowest) = self.buckets.iter().position(|bucket| !bucket.is_empty()) else {
            return Ok(false);
        };
        let mut offers = std::mem::take(&mut self.buckets[lowest]);
        offers.retain(|offer| !queue.seen().contains(offer.state));
        self.floor = offers.iter().map(|offer| offer.cost).min().unwrap_or(self.floor);
        offers.drain(..).try_for_each(|offer| self.offer(budget, offer))?;
        self.buckets[lowest] = offers;
        Ok(true)
    }

    /// The path to the state settled last.
    pub fn last_path<S: Space>(
        &self,
        space: &S,
        budget: &mut Budget,
        queue: &Queue,
        cost_of: impl Fn(S::Move) -> u32,
    ) -> Result<Path<S::Move>, Error> {
        let indices = std::iter::successors(self.parents.len().checked_sub(1), |&index| {
            Some(self.parents[index] as usize).filter(|&parent| parent != index)
        });
        let distance = (indices.clone().count() - 1) as u32;
        let mut path = budget.path(distance)?;
        path.link(indices.map(|index| queue.listed()[index]), |from, to| {
            let mut cheapest = None;
            space.successors(from, |step, next| {
                if next == to && cheapest.map_or(true, |best| cost_of(step) < cost_of(best)) {
                    cheapest = Some(step);
                }
            });
            cheapest
        })?;
        Ok(path)
    }
}
