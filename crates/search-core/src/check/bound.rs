//! The promise that a lower bound is never above the cost that is left.

use crate::{Error, Fault, Path};

/// For a state from which a goal is known to cost no more than `left`.
#[inline]
pub(crate) fn check_bound(state: u32, bound: u64, left: u64) -> Result<(), Error> {
    if bound > left {
        return Err(Error::BadRules { state, fault: Fault::BoundTooHigh { bound, left } });
    }
    Ok(())
}

/// For each state of a path that ends at a goal. An error names the state by its place on the path.
pub(crate) fn check_bound_along<M: Copy, T>(
    path: &Path<M, T>,
    cost_of: impl Fn(M) -> u64,
    lower_bound: impl Fn(&T) -> u64,
) -> Result<(), Error> {
    let mut left = 0u64;
    for (place, state) in path.states().iter().enumerate().rev() {
        left = left.saturating_add(path.moves().get(place).map_or(0, |&step| cost_of(step)));
        check_bound(place as u32, lower_bound(state), left)?;
    }
    Ok(())
}
