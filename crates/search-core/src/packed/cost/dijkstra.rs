//! Cheapest-first search. The visited bitset holds the settled states, and every move to another
//! state waits in the heap as an offer.

use crate::budget::Budget;
use crate::packed::breadth_first::{Keep, Queue};
use crate::store::{List, RadixHeap};
use crate::{Error, Path, Space};
use std::ops::ControlFlow;

/// With fewer offers than this for each settled state, looking for repeats does not pay.
pub(super) const OFFERS_PER_STATE: usize = 32;

#[derive(Clone, Copy)]
struct Offer {
    state: u32,
    /// Where the queue lists the state that it comes from.
    parent: u32,
}

#[derive(Default)]
pub(crate) struct Dijkstra {
    offers: RadixHeap<Offer>,
    /// The parent of each settled state. A start is its own.
    parents: List<u32>,
}

impl Dijkstra {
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
        self.offers.clear();
        self.parents.clear();
        for state in starts {
            Error::check_range(state, state_count)?;
            self.offers.push(budget, 0, Offer { state, parent: u32::MAX })?;
        }
        loop {
            let Some(Offer { state, parent }) = self.offers.take_oldest() else {
                if self.offers.raise(budget, |offer| !queue.seen().contains(offer.state))? {
                    continue;
                }
                return Ok(());
            };
            if queue.seen().contains(state) {
                continue;
            }
            let cost = self.offers.floor();
            budget.reach_cost(cost)?;
            let index = self.parents.len() as u32;
            self.parents.try_push(budget, parent.min(index))?;
            queue.append(budget, state)?;
            if visit(state, cost).is_break() {
                return Ok(());
            }
            if index == 0 {
                crate::packed::rules::check_steady_at(space, budget, state)?;
            }
            let mut outcome = budget.tick(1);
            space.successors(state, |step, next| {
                if outcome.is_ok()
                    && (u64::from(next) >= state_count || !queue.seen().contains(next))
                {
                    let (cost, offer) =
                        (cost + u64::from(cost_of(step)), Offer { state: next, parent: index });
                    outcome = Error::check_range(next, state_count)
                        .and_then(|()| self.offers.push(budget, cost, offer));
                }
            });
            outcome?;
            let waiting = |offer: Offer| Some(offer.state).filter(|&to| !queue.seen().contains(to));
            self.offers.limit_repeats(budget, OFFERS_PER_STATE * self.parents.len(), waiting);
        }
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
