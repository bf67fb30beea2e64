#![doc = include_str!("../README.md")]
// The settings for threads stay, unread, so that `with_threads` compiles either way.
#![cfg_attr(not(feature = "rayon"), allow(dead_code))]

mod between;
mod cheapest;
mod check;
mod control;
mod count;
mod dead_ends;
mod engine;
mod error;
mod layers;
mod pack;
mod path;
mod reversible;
mod search;
mod space;
mod store;
mod table;
#[cfg(test)]
mod tests;

pub use check::{check_predecessors, check_space};
pub use control::Progress;
pub use count::Count;
pub use error::{Error, Fault};
pub use layers::Layers;
pub use pack::{Permutation, Radix};
pub use path::Path;
pub use reversible::Reversible;
pub use search::Search;
pub use space::{from_fn, FromFn, Predecessors, Space};
pub use table::{LoadError, Table};
