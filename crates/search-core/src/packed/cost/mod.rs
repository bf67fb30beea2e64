//! Searches in which moves have costs.

mod astar;
mod dijkstra;
mod levels;
mod numbers;
mod queries;

pub(crate) use dijkstra::Dijkstra;
