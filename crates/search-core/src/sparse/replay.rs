//! Numbers back into moves and real states. No engine records a move: the rules are asked again.

use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::{Error, Path};

/// A path through the space `S`.
pub(super) type PathIn<S> = Path<<S as Space>::Move, <S as Space>::State>;

/// Extends `path` by the earliest of the cheapest moves into a class that `wanted` accepts. `number`
/// names the path's last state in an error.
pub(super) fn advance<S: Space, Y: Classify<S::State>>(
    (space, symmetry): (&S, &Y),
    path: &mut PathIn<S>,
    number: u32,
    cost_of: impl Fn(S::Move) -> u64,
    wanted: impl Fn(&S::State) -> bool,
) -> Result<(), Error> {
    let mut best: Option<(S::Move, S::State)> = None;
    space.successors(path.end(), |step, next| {
        if best.as_ref().map_or(true, |best| cost_of(step) < cost_of(best.0)) {
            let (representative, real) = symmetry.split(next);
            if wanted(&representative) {
                best = Some((step, Y::real(&representative, &real).clone()));
            }
        }
    });
    let (step, next) = best.ok_or(Error::broken_path(number))?;
    path.extend_by(step, next);
    Ok(())
}

/// Extends `path`, which ends in the last class of `backwards`, through the others in reverse.
pub(super) fn follow<S: Space, Y: Classify<S::State>>(
    rules: (&S, &Y),
    path: &mut PathIn<S>,
    representatives: &[S::State],
    backwards: &[u32],
    cost_of: impl Fn(S::Move) -> u64,
) -> Result<(), Error> {
    backwards.windows(2).rev().try_for_each(|pair| {
        advance(rules, path, pair[1], &cost_of, |next| *next == representatives[pair[0] as usize])
    })
}
