//! Searches between two known states: one pair from both ends, or many pairs at once.

mod batch;
mod meet;
mod queries;

#[cfg(test)]
pub(crate) use batch::Batch;
pub(crate) use meet::Meet;
