//! The promise that a lower bound is never above the cost that is left.

use crate::cost::clamped;
use crate::{Cost, Error, Fault, Path};

/// For a state from which a goal is known to cost no more than `left`.
#[inline]
pub(crate) fn check_bound(state: u32, bound: u64, left: u64) -> Result<(), Error> {
    if bound > left {
        return Err(Error::BadRules { state, fault: Fault::BoundTooHigh { bound, left } });
    }
    Ok(())
}

/// For each state of a path that ends at a goal. `name` is what an error calls the state at a place.
pub(crate) fn check_bound_along<M: Copy, T, C: Cost>(
    path: &Path<M, T>,
    cost_of: impl Fn(M) -> C,
    lower_bound: impl Fn(&T) -> u64,
    name: impl Fn(usize) -> u32,
) -> Result<(), Error> {
    let mut left = 0u64;
    for (place, state) in path.states().iter().enumerate().rev() {
        let more = path.moves().get(place).map_or(0, |&step| clamped(cost_of(step)));
        left = left.saturating_add(more);
        check_bound(name(place), lower_bound(state), left)?;
    }
    Ok(())
}
