//! The library on broken rules and at its limits. These tests have many kinds of rules and little work
//! for each, so they are a package that is not optimised.

mod contract;
mod promises;
mod solver_limits;
