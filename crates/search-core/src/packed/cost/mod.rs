//! Searches in which moves have costs.

mod dijkstra;
mod levels;
mod queries;

pub(crate) use dijkstra::Dijkstra;
