//! A search from both ends, which grows the smaller side a layer at a time.
//!
//! The sides first touch in their last layers. The earliest forward state there is on the one
//! answer, and from it the earliest move into each next backward layer stays on it.

use super::{BreadthFirst, Step};
use crate::budget::Budget;
use crate::sparse::replay::advance;
use crate::sparse::replay::PathIn;
use crate::sparse::{NoSymmetry, Predecessors};
use crate::store::List;
use crate::{Backwards, Error};
#[cfg(not(bundled))]
use {
    crate::check::{Origin, Walk},
    crate::sparse::check::{both_ways, check_reached},
};

pub(in crate::sparse) fn search_both_ends<S: Predecessors>(
    space: &S,
    budget: &mut Budget,
    start: S::State,
    goal: S::State,
) -> Result<Option<PathIn<S>>, Error> {
    let reversed = Backwards(space);
    let mut forward = BreadthFirst::start((space, &NoSymmetry), budget, [start])?;
    let mut backward = BreadthFirst::start((&reversed, &NoSymmetry), budget, [goal])?;
    // Where each backward layer ends, apart from the last.
    let mut layer_ends = List::new();
    let mut step = forward.first_step(|state| backward.seen().number(state).is_some());
    let meeting = loop {
        match step {
            Step::Layer => {}
            Step::Goal(number) => break Some(number),
            Step::End => break None,
        }
        step = if budget.grows_forwards(
            forward.layer().len(),
            backward.layer().len(),
            backward.depth(),
        ) {
            // The block lets the closure be inlined, which spares a copy of each state.
            let is_met = {
                #[inline(always)]
                |state: &S::State| backward.seen().number(state).is_some()
            };
            forward.step(budget, &is_met)?
        } else {
            layer_ends.try_push(budget, backward.layer().end as u32)?;
            let step = backward.advance(budget)?;
            let fresh =
                backward.layer().filter_map(|number| forward.seen().number(backward.real(number)));
            fresh.min().map_or(step, Step::Goal)
        };
    };
    #[cfg(not(bundled))]
    if meeting != Some(0) || backward.depth() > 0 {
        let walks = Walk::from_both_ends(meeting.map(|_| forward.depth() + backward.depth()));
        let ends = [&backward.seen().states()[..1], &forward.seen().states()[..1]];
        let sides = [
            (backward.expanded_states(), Origin::Goal),
            (forward.expanded_states(), Origin::Start),
        ];
        both_ways(space, |rules| {
            ends.into_iter()
                .zip(walks)
                .try_for_each(|(end, walk)| rules.check_round(budget, end, walk))?;
            sides.into_iter().try_for_each(|(side, origin)| {
                check_reached(rules, budget, side, side.len() as u64, origin)
            })
        })?;
    }
    let Some(meeting) = meeting else { return Ok(None) };
    if (meeting as usize) < forward.layer().start {
        // It has been expanded, so with a real move to the goal's side they would have met sooner.
        return Err(Error::broken_path(meeting));
    }
    let distance = forward.depth() + backward.depth();
    budget.check_depth(distance)?;
    let mut path = forward.path_to(budget, meeting, distance)?;
    for &end in layer_ends.iter().rev() {
        // A move goes at most one layer nearer the goal.
        let is_nearer =
            |next: &S::State| backward.seen().number(next).is_some_and(|number| number < end);
        advance((space, &NoSymmetry), &mut path, meeting, |_| 0, is_nearer)?;
    }
    Ok(Some(path))
}
