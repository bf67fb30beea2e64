//! States back into moves. No engine records a move: the rules are asked again along the path.

use crate::budget::Budget;
use crate::cost::clamped;
use crate::packed::rules::first_move;
use crate::{Cost, Error, Path, Space};

/// The states of `backwards` in reverse, linked by the earliest-emitted moves, with room for
/// `distance` moves in all.
#[inline]
pub(crate) fn retraced<S: Space>(
    space: &S,
    budget: &mut Budget,
    distance: u32,
    backwards: impl Iterator<Item = u32>,
) -> Result<Path<S::Move>, Error> {
    let mut path = budget.path(distance)?;
    path.link(backwards, |from, to| {
        first_move(space, from, |next| next == to).map(|(step, _)| step)
    })?;
    Ok(path)
}

/// The states of `backwards` in reverse, linked by the earliest-emitted of the cheapest moves.
pub(crate) fn retraced_by_cost<S: Space, C: Cost>(
    space: &S,
    budget: &mut Budget,
    backwards: impl Iterator<Item = u32> + Clone,
    cost_of: impl Fn(S::Move) -> C,
) -> Result<Path<S::Move>, Error> {
    let mut path = budget.path((backwards.clone().count() - 1) as u32)?;
    path.link(backwards, |from, to| {
        let (mut cheapest, cost) = (None, |step| clamped(cost_of(step)));
        space.successors(from, |step, next| {
            if next == to && cheapest.map_or(true, |best| cost(step) < cost(best)) {
                cheapest = Some(step);
            }
        });
        cheapest
    })?;
    Ok(path)
}

/// Appends to `path` the earliest-emitted move to a state that `wanted` accepts.
#[inline]
pub(crate) fn advance<S: Space>(
    space: &S,
    path: &mut Path<S::Move>,
    wanted: impl Fn(u32) -> bool,
) -> Result<(), Error> {
    let last = *path.end();
    let (step, next) = first_move(space, last, wanted).ok_or(Error::broken_path(last))?;
    path.extend_by(step, next);
    Ok(())
}
