//! The search for states of any hashable type, which need no packing.
//!
//! It mirrors the crate's root: the same names, settings, errors and contract. States are numbered
//! as they are met, so a query costs only what it reaches, and the space may be endless.
//!
//! ```
//! use search_core::sparse::{from_fn, Search};
//!
//! // Sort a stack of pancakes by turning over the top few.
//! let flips = from_fn(|stack: &Vec<u8>, emit| {
//!     for count in 2..=stack.len() {
//!         let mut next = stack.clone();
//!         next[..count].reverse();
//!         emit(count, next);
//!     }
//! });
//! let path = Search::new(flips).path([vec![3, 1, 4, 2]], |stack| stack.is_sorted())?.unwrap();
//! assert_eq!(path.moves(), [2, 3, 4, 2]);
//! # Ok::<(), search_core::Error>(())
//! ```
//!
//! [`Search::graph`] leads back to the packed search, for dead ends and tables.

mod acyclic;
mod breadth_first;
#[cfg(not(bundled))]
mod check;
mod closures;
mod cost;
mod dot;
mod game;
mod graph;
mod map;
mod numbering;
mod perimeter;
mod replay;
mod rules;
mod search;
mod solver;
mod subtrees;
mod symmetry;

pub use crate::{Backwards, Error, Outcome, Path, Reversible};
pub use breadth_first::{check_may_follow, Layers};
pub use closures::{from_fn, FromFn, WithMayFollow, WithPredecessors};
pub use cost::Solutions;
pub use game::OutcomeTable;
pub use graph::Graph;
pub use map::StateMap;
pub use perimeter::Perimeter;
pub use rules::{Predecessors, Space};
pub use search::Search;
pub use solver::{OutcomeSolver, ScoreSolver};
pub use symmetry::{NoSymmetry, Symmetry};
