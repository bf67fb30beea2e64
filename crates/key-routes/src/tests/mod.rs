//! Seeded tests against naive solvers.

mod bound;
mod network;
mod plans;
mod work;
