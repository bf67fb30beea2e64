//! The search for states that are numbered, and held as bits. Each folder has one engine, and the
//! queries that it answers.

mod between;
mod breadth_first;
#[cfg(not(bundled))]
mod check;
mod cost;
mod game;
mod map;
mod out_of_range;
mod retrace;
mod rules;
mod search;
mod table;
mod words;

#[cfg(test)]
pub(crate) use between::Batch;
pub use breadth_first::{check_reachable, Layers};
pub use map::StateMap;
pub use rules::{
    check_predecessors, check_space, from_fn, FromFn, Predecessors, Space, WithPredecessors,
};
pub use search::Search;
#[cfg(not(bundled))]
pub use table::{replace_file, LoadError};
pub use table::{CostTable, OutcomeTable, Table};
