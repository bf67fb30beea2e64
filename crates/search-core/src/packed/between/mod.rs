//! Searches between two known states: one pair from both ends, or many pairs at once.

mod batch;
mod meet;
mod queries;

pub(crate) use meet::Meet;
