//! States back into moves. No engine records a move: the rules are asked again along the path.

use crate::budget::Budget;
use crate::cost::clamped;
use crate::packed::rules::first_move;
use crate::store::List;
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

/// The path to `last` by way of each state's parent, along the earliest-emitted of the cheapest moves.
pub(crate) fn retraced_by_cost<S: Space, C: Cost>(
    space: &S,
    budget: &mut Budget,
    mut last: u32,
    cost_of: impl Fn(S::Move) -> C,
    mut parent_of: impl FnMut(u32) -> Option<u32>,
) -> Result<Path<S::Move>, Error> {
    let (mut states, mut moves) = (List::copy_of(budget, &[last])?, List::new());
    while let Some(parent) = parent_of(last) {
        let (mut cheapest, cost) = (None, |step| clamped(cost_of(step)));
        space.successors(parent, |step, next| {
            if next == last && cheapest.map_or(true, |best| cost(step) < cost(best)) {
                cheapest = Some(step);
            }
        });
        let Some(step) = cheapest else { return Err(Error::broken_path(parent)) };
        states.reserve_ahead(budget, 1)?;
        states.push(parent);
        moves.reserve_ahead(budget, 1)?;
        moves.push(step);
        last = parent;
    }
    states.reverse();
    moves.reverse();
    states.shrink();
    moves.shrink();
    Ok(Path::from_parts(states.into_vec(), moves.into_vec()))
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
