//! Lower bounds for a travelling salesman's problem: walkers collect keys, each from any of its
//! copies, and some keys must come before others. It knows only distances, and no map.
//!
//! This serves `keymaze`, and is not an interface for others.

mod bound;
mod keys;

pub use bound::{Bound, Walkers};
pub use keys::{Keys, ToKeys, FAR, KEYS};
