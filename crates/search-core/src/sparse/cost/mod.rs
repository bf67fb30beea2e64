//! Searches in which moves have costs, with a lower bound or without.

mod best_first;
mod cheapest;
mod deepening;
mod optimal;
mod queries;
mod solutions;
mod stack;

pub use solutions::Solutions;

use crate::sparse::replay::PathIn;
use crate::Error;

/// What a search by cost gives.
type Cheapest<S> = Result<Option<(u64, PathIn<S>)>, Error>;
