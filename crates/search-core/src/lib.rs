#![doc = include_str!("../README.md")]
// The settings for threads stay, unread, so that `with_threads` compiles either way.
#![cfg_attr(not(feature = "rayon"), allow(dead_code))]

mod answer;
mod budget;
mod check;
mod cost;
mod packed;
mod rank;
pub mod sparse;
mod store;
#[cfg(test)]
mod tests;
mod wrappers;

pub use answer::{Count, Error, Fault, Outcome, Path, Progress, Turn};
pub use cost::Cost;
#[doc(hidden)]
#[cfg(not(bundled))]
pub use packed::replace_file;
#[cfg(not(bundled))]
pub use packed::LoadError;
pub use packed::{
    check_predecessors, check_reachable, check_space, from_fn, CostTable, FromFn, Layers,
    OutcomeTable, Predecessors, Search, Space, StateMap, Table, WithPredecessors,
};
pub use rank::{Arrangement, Combination, DynRadix, Permutation, Radix};
pub use wrappers::{Backwards, Reversible};
