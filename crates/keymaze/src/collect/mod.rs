//! The guided search: robots that go from key to key, under one lower bound for every goal.

mod robots;
mod ties;

pub(crate) use robots::{shortest_legs, Leg};
pub(crate) use ties::ShortestRoutes;
