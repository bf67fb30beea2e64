//! How a search gives way to one that is likely to be less work. That is no failure: it has a type of
//! its own, beside the answer.

use crate::Shortage;

/// What to do instead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum HandOver {
    /// Search again, with only the direct legs as moves.
    DirectLegs,
    /// Search again, with links as moves.
    Links,
    /// Use the method whose work is known in advance, as this one has now done as much.
    Fallback,
}

/// How work that may hand over ends, unless it fails.
#[must_use]
pub(crate) enum Attempt<T> {
    Done(T),
    HandOver(HandOver),
}

impl<T> Attempt<T> {
    /// Where another method stands ready, the memory limit is only this one's allowance: the other
    /// may well fit it.
    pub fn within_allowance(
        attempt: Result<Self, Shortage>,
        fallback_work: Option<u64>,
    ) -> Result<Self, Shortage> {
        match (attempt, fallback_work) {
            (Err(Shortage::PastLimit(_)), Some(_)) => Ok(Attempt::HandOver(HandOver::Fallback)),
            (attempt, _) => attempt,
        }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Attempt<U> {
        match self {
            Attempt::Done(value) => Attempt::Done(change(value)),
            Attempt::HandOver(to) => Attempt::HandOver(to),
        }
    }

    pub fn try_map<U, E>(self, change: impl FnOnce(T) -> Result<U, E>) -> Result<Attempt<U>, E> {
        match self {
            Attempt::Done(value) => change(value).map(Attempt::Done),
            Attempt::HandOver(to) => Ok(Attempt::HandOver(to)),
        }
    }
}
