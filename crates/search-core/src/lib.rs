#![doc = include_str!("../README.md")]
// The settings for threads stay, unread, so that `with_threads` compiles either way.
#![cfg_attr(not(feature = "rayon"), allow(dead_code))]

mod answer;
mod budget;
mod engine;
mod pack;
mod query;
mod rules;
pub mod sparse;
mod store;
mod table;
#[cfg(test)]
mod tests;

pub use answer::{Count, Error, Fault, Outcome, Path, Progress};
pub use pack::{Arrangement, Combination, DynRadix, Permutation, Radix};
pub use query::{check_reachable, Layers, Search};
pub use rules::{
    check_predecessors, check_space, from_fn, Backwards, FromFn, Predecessors, Reversible, Space,
};
#[doc(hidden)]
pub use table::replace_file;
pub use table::{CostTable, LoadError, OutcomeTable, Table};
