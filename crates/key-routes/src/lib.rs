//! Shortest routes among keys and doors, on any graph with lengths: to an exit, or to every key.
//!
//! A key is picked up by stepping on it, is never used up, and is shared by all the walkers. The
//! caller describes its map as a [`Graph`], and [`plan`] answers with the [`Leg`]s of a route.
//!
//! This is an internal crate, and not an interface for others.

mod bound;
mod calls;
mod delayed;
mod door_order;
mod flood;
mod flooder;
mod hand_over;
mod keys;
mod legs;
mod limits;
mod links;
mod memory;
mod plan;
mod precedence;
mod puzzle;
mod routes;
mod rows;
mod search;
mod state;
mod stops;
mod subsets;
mod team;
#[cfg(test)]
mod tests;
mod walkers;

pub use keys::{Features, Keys};
pub use limits::{Limits, Method, Shortage};
pub use plan::{plan, Outcome, Plan, Question};
pub use puzzle::{Graph, Leg, Length, Place, Puzzle, Ways};
