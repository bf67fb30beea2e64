//! Checks of the caller's promises that both searches make. Each search's own `check` says when.
//!
//! A check refuses only rules that contradict themselves, and shows them only states that the query
//! may. Bundles leave out the ones that take samples.

mod bound;
#[cfg(not(bundled))]
mod predecessors;
#[cfg(not(bundled))]
mod sample;
mod steady;

pub(crate) use bound::{check_bound, check_bound_along};
#[cfg(not(bundled))]
pub(crate) use predecessors::{Origin, TwoWay, Walk};
#[cfg(not(bundled))]
pub(crate) use sample::{scattered, some_ones, states_to_hold};
pub(crate) use steady::check_steady;

/// A query shows its checks up to so many of its starts or goals.
#[cfg(not(bundled))]
pub(crate) const FIRST_STARTS: usize = 16;
