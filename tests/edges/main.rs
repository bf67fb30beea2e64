//! The library on broken rules and at its limits. These tests have many kinds of rules and little work
//! for each, so they are a package that is not optimised.

mod compatibility;
mod contract;
mod deep_searches;
mod heap;
#[path = "../../crates/search-core/tests/api/hypercube.rs"]
mod hypercube;
mod packed_limits;
mod promises;
mod saved_tables;
mod single_checks;
mod solutions;
mod solver_limits;
mod solver_work;
mod sparse_limits;
mod wide_costs;
