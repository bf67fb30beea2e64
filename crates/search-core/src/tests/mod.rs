//! Seeded property tests that force each engine and compare it with a naive search.

mod acyclic;
mod batch;
mod closures;
mod cost_ledgers;
mod cost_tables;
mod engines;
mod games;
mod graph;
mod limits;
mod maps;
mod naive;
mod proportion;
mod reach;
#[cfg(shuttle)]
pub(crate) mod scheduler;
#[cfg(feature = "rayon")]
mod shared_memory;
mod slips;
mod sparse;
#[cfg(feature = "rayon")]
mod threads;
mod wavefronts;
