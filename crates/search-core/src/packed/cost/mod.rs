//! Searches in which moves have costs.

mod astar;
mod dijkstra;
mod ledger;
mod levels;
mod numbers;
mod queries;
mod question;
mod settle;
mod zero_one;

pub(crate) use dijkstra::Dijkstra;

/// What a search by cost gives.
type Cheapest<M> = Result<Option<(u64, crate::Path<M>)>, crate::Error>;
