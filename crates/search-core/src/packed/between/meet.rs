//! A search from both ends, which grows the smaller side a layer at a time.
//!
//! The sides first touch in their last layers. The earliest forward state there is on the one
//! answer, and from it the earliest move into each next backward layer stays on it.

use crate::budget::Budget;
use crate::packed::breadth_first::{Growth, Keep, Queue, Tally};
use crate::packed::retrace::{advance, retraced};
use crate::packed::rules::check_steady_at;
use crate::store::{has_bit, List};
use crate::{Backwards, Count, Error, Path, Predecessors};
use std::ops::Range;
#[cfg(not(bundled))]
use {
    crate::check::{Origin, Walk},
    crate::packed::check::BothWays,
};

pub(crate) enum Meeting {
    /// The sides meet at this index of the forward queue.
    At(usize),
    Never,
    /// The lists have outgrown the bitsets of a one-way search, which should take over.
    TooLong,
}

#[derive(Default)]
pub(crate) struct Meet {
    backward: Queue,
    /// Where each side's layers are listed, apart from its last.
    forward_layers: List<Range<usize>>,
    backward_layers: List<Range<usize>>,
}

impl Meet {
    pub fn search_both_ends<S: Predecessors>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        forward: &mut Queue,
        (start, goal): (u32, u32),
    ) -> Result<Meeting, Error> {
        let state_count = space.state_count();
        if budget.has_memory_limit() {
            (self.forward_layers, self.backward_layers) = (List::new(), List::new());
        }
        self.forward_layers.clear();
        self.backward_layers.clear();
        forward.restart(budget, state_count, Keep::Trail, [start])?;
        self.backward.restart(budget, state_count, Keep::Layers, [goal])?;
        if start == goal {
            return Ok(Meeting::At(0));
        }
        check_steady_at(space, budget, start)?;
        let meeting = self.grow_until_met(space, budget, forward)?;
        #[cfg(not(bundled))]
        {
            let rules = BothWays::of(space);
            let distance = matches!(meeting, Meeting::At(_)).then(|| budget.progress().depth);
            for (first, walk) in [goal, start].into_iter().zip(Walk::from_both_ends(distance)) {
                rules.check_round(budget, &[first], walk)?;
            }
            for (side, origin) in [(&self.backward, Origin::Goal), (&*forward, Origin::Start)] {
                let count = side.layer().start as u64;
                rules.check_reached(budget, count, origin, |most| side.sample(count, most))?;
            }
        }
        Ok(meeting)
    }

    #[inline(always)]
    fn grow_until_met<S: Predecessors>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        forward: &mut Queue,
    ) -> Result<Meeting, Error> {
        let state_count = space.state_count();
        let max_length = budget.tuning.meet_length.max((state_count / 16) as usize);
        let mut meeting = None;
        loop {
            let depth = self.forward_layers.len() + self.backward_layers.len();
            budget.progress_mut().depth = depth as u32;
            if let Some(index) = meeting {
                return budget.check_depth(depth as u32).map(|()| Meeting::At(index));
            }
            budget.check_depth(self.forward_layers.len() as u32)?;
            let room = max_length.saturating_sub(forward.layer().end + self.backward.layer().end);
            let behind = self.backward_layers.len() as u32;
            let growth = if budget.grows_forwards(
                forward.layer().len(),
                self.backward.layer().len(),
                behind,
            ) {
                self.forward_layers.try_push(budget, forward.layer())?;
                let words = self.backward.seen().words();
                forward.grow(space, budget, room, |state| has_bit(words, state))?
            } else {
                self.backward_layers.try_push(budget, self.backward.layer())?;
                let growth = self.backward.grow(&Backwards(space), budget, room, |_| false)?;
                let words = self.backward.seen().words();
                let offset = forward.current().iter().position(|&state| has_bit(words, state));
                offset.map_or(growth, |offset| Growth::Goal(forward.layer().start + offset))
            };
            match growth {
                Growth::Grown => {}
                Growth::Goal(index) => meeting = Some(index),
                Growth::Ended => return Ok(Meeting::Never),
                Growth::TooWide(_) => return Ok(Meeting::TooLong),
            }
        }
    }

    /// The one answer, after a meeting at `index`.
    pub fn join<S: Predecessors>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        forward: &Queue,
        index: usize,
    ) -> Result<Path<S::Move>, Error> {
        let depth = self.forward_layers.len() as u32;
        let backwards = forward.ancestry(index, forward.layer().start, depth);
        let distance = depth + self.backward_layers.len() as u32;
        let mut path = retraced(space, budget, distance, backwards)?;
        // A move goes at most one layer nearer the goal, so with the path's own layer unmarked,
        // any marked successor is in the next one.
        let mut behind = self.backward.layer();
        for layer in self.backward_layers.iter().rev() {
            self.backward.unmark(std::mem::replace(&mut behind, layer.clone()));
            advance(space, &mut path, |next| self.backward.seen().contains(next))?;
        }
        Ok(path)
    }

    /// The number of shortest paths, after a meeting.
    pub fn count_ways<S: Predecessors>(
        &self,
        space: &S,
        budget: &mut Budget,
        forward: &Queue,
    ) -> Result<Count, Error> {
        // The last forward layer may be incomplete, so the last backward one stands in for it.
        let outward = self.forward_layers.iter().map(|layer| &forward.listed()[layer.clone()]);
        let inward = self.backward_layers.iter().cloned().chain([self.backward.layer()]).rev();
        let mut layers = outward.chain(inward.map(|layer| &self.backward.listed()[layer]));
        layers.next();
        let mut tally = Tally::new(budget, forward.listed()[..1].iter().copied())?;
        for layer in layers {
            tally.carry(space, budget, layer.iter().copied())?;
        }
        let count = tally.total(|_| true);
        if count == Count::from(0) {
            return Err(Error::broken_path(forward.listed()[0]));
        }
        Ok(count)
    }
}
