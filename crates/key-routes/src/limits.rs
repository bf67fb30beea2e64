//! What a plan may spend, and how it fails.

use search_core::Error;
use std::collections::TryReserveError;
use std::sync::Arc;

/// How a route is searched for. One hands over to a later one, once its work shows that to be less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A move is a leg to a new key, measured by a flood of the graph.
    Legs,
    /// The same, but a flood runs from landmark to landmark.
    LegsOverLinks,
    /// A move is a link between two landmarks. It is for one walker.
    Links,
    /// A flood for each set of keys, whatever the number of copies. It is for several walkers.
    Subsets,
}

/// What a plan may spend.
pub struct Limits {
    /// In bytes.
    pub memory: Option<u64>,
    /// What the caller's own method would cost, in places visited. The plan hands over to that once
    /// it has cost as much, or has used its memory.
    pub fallback_work: Option<u64>,
    /// For tests: the only method to use.
    pub method: Option<Method>,
    /// Is told each number of states expanded, with the depth reached.
    pub report: Arc<dyn Fn(u64, u32) + Send + Sync>,
}

/// Why there is no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortage {
    /// It needs at least so many bytes more than its limit.
    PastLimit(u64),
    /// The system refused memory for a list.
    Refused,
    /// A search failed for another reason.
    Search(Error),
}

impl From<Error> for Shortage {
    fn from(error: Error) -> Shortage {
        match error {
            Error::MemoryLimit { limit, needed, .. } => Shortage::PastLimit(needed - limit),
            _ => Shortage::Search(error),
        }
    }
}

impl From<TryReserveError> for Shortage {
    fn from(_: TryReserveError) -> Shortage {
        Shortage::Refused
    }
}
