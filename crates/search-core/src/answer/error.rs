//! Every way in which a query can fail.

use crate::Progress;
use std::fmt;

/// Why a query gave no answer. An unreachable goal is not an error: it is `Ok(None)`.
///
/// ```
/// use search_core::{from_fn, Error, Search};
///
/// let runs_off_the_end = from_fn(3, |n| [((), n + 1)]);
/// let result = Search::new(runs_off_the_end).layer_sizes([0]);
/// assert!(matches!(result, Err(Error::OutOfRange { state: 3, .. })));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A start, goal, successor or predecessor is not in `0..state_count`.
    #[non_exhaustive]
    OutOfRange {
        /// The offending state.
        state: u32,
        /// The size of the space.
        state_count: u64,
    },
    /// The space has more than 2^32 states, or a sparse search has met that many.
    #[non_exhaustive]
    TooManyStates {
        /// The size asked for, or `u64::MAX` if it is larger still.
        state_count: u64,
    },
    /// No goal lies within the maximum depth, and there are states beyond it.
    #[non_exhaustive]
    DepthLimit {
        /// The maximum depth.
        limit: u32,
        /// How far the search got.
        progress: Progress,
    },
    /// The search needs more than the memory limit.
    #[non_exhaustive]
    MemoryLimit {
        /// The limit, in bytes.
        limit: u64,
        /// The bytes needed to take the next step; later steps may need more.
        needed: u64,
        /// How far the search got.
        progress: Progress,
    },
    /// The system refused memory, or has so little left that it would soon end the program.
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the request, or zero if memory ran short between two.
        bytes: u64,
        /// How far the search got.
        progress: Progress,
    },
    /// The progress callback asked to stop.
    #[non_exhaustive]
    Cancelled {
        /// How far the search got.
        progress: Progress,
    },
    /// The rules break a promise that the answer would rest on. [`Fault`] says which.
    #[non_exhaustive]
    BadRules {
        /// The state at which they do. A sparse state has no number of its own, so this is its place
        /// in the order in which the search or the check met it.
        state: u32,
        /// What is wrong there.
        fault: Fault,
    },
    /// No goal lies within the maximum cost, and there are states beyond it.
    #[non_exhaustive]
    CostLimit {
        /// The maximum cost, or the most that a [`CostTable`](crate::CostTable) holds.
        limit: u64,
        /// How far the search got.
        progress: Progress,
    },
    /// A state's entry in a [`CostTable`](crate::CostTable) is not in `0..entries`.
    #[non_exhaustive]
    EntryOutOfRange {
        /// The offending entry.
        entry: u32,
        /// The size of the table.
        entries: u64,
    },
    /// An optimal solution can go round a cycle that costs nothing, so there is no end to them.
    #[non_exhaustive]
    EndlessSolutions {
        /// How far the search got.
        progress: Progress,
    },
    /// A move costs less than zero.
    #[non_exhaustive]
    NegativeCost {
        /// How far the search got.
        progress: Progress,
    },
    /// The search would have to go past a total cost of `u64::MAX`.
    #[non_exhaustive]
    CostOverflow {
        /// How far the search got.
        progress: Progress,
    },
    /// A state leads back to itself, in a query that needs every sequence of moves to end.
    Cycle,
    /// A score does not fit an `i32`.
    ScoreOverflow,
}

/// Which promise the rules break at a state. In a sparse search, a neighbour is named by its place
/// among those that the rules emitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It has a move to this state, which is out of range.
    SuccessorOutOfRange(u32),
    /// Its successors differ from one call to the next.
    Unsteady,
    /// `block_successors` and `successors` disagree.
    BlockMismatch,
    /// It has a move to this state, which does not list it as a predecessor.
    MissingPredecessor(u32),
    /// It lists this predecessor, which has no move to it.
    FalsePredecessor(u32),
    /// A path was found through it, but `successors` gives no move along that path.
    BrokenPath,
    /// No shortest path to it, or from it to a goal, obeys `may_follow`.
    NoAllowedPath,
    /// Its lower bound is above what a goal is known to cost from it.
    #[non_exhaustive]
    BoundTooHigh {
        /// What the bound gave.
        bound: u64,
        /// The cost from this state along the path found.
        left: u64,
    },
    /// It shares a representative with a state that differs in being a goal, or in its ending.
    AsymmetricGoal,
    /// It shares a representative with a state whose moves lead to other classes, or cost otherwise.
    AsymmetricMoves,
    /// What `predecessors` led the search to conclude about it does not follow from its moves.
    PredecessorMismatch,
    /// Its score is outside the bounds given to a solver, or that of a position after it is.
    ScoreOutOfBounds,
}

impl Error {
    /// `Ok` if `state` is one of `state_count` states.
    #[inline]
    pub(crate) fn check_range(state: u32, state_count: u64) -> Result<(), Error> {
        if u64::from(state) < state_count {
            Ok(())
        } else {
            Err(Error::OutOfRange { state, state_count })
        }
    }

    /// `Ok` if `state_count` states can be numbered by a `u32`.
    #[inline]
    pub(crate) fn check_size(state_count: u64) -> Result<(), Error> {
        if state_count <= 1 << 32 {
            Ok(())
        } else {
            Err(Error::TooManyStates { state_count })
        }
    }

    pub(crate) fn broken_path(state: u32) -> Error {
        Error::BadRules { state, fault: Fault::BrokenPath }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::OutOfRange { state, state_count } => {
                write!(f, "state {state} is outside the space, which is 0..{state_count}")
            }
            Error::EntryOutOfRange { entry, entries } => {
                write!(f, "entry {entry} is outside the table, which is 0..{entries}")
            }
            Error::TooManyStates { state_count: 0x1_0000_0000 } => {
                f.write_str("the search has reached its limit of 2^32 states")
            }
            Error::TooManyStates { state_count } => {
                write!(f, "{state_count} states are more than the limit of 2^32")
            }
            Error::DepthLimit { limit, progress } => {
                write!(f, "stopped by the maximum depth of {limit}, {progress}")
            }
            Error::CostLimit { limit, progress } => {
                write!(f, "stopped by the maximum cost of {limit}, {progress}")
            }
            Error::MemoryLimit { limit, needed, progress } => {
                write!(f, "needs {needed} bytes, past the memory limit of {limit}, {progress}")
            }
            Error::OutOfMemory { bytes: 0, progress } => {
                write!(f, "the system has run out of memory, {progress}")
            }
            Error::OutOfMemory { bytes, progress } => {
                write!(f, "the system refused {bytes} bytes of memory, {progress}")
            }
            Error::EndlessSolutions { .. } => {
                f.write_str("the solutions are endless: they can go round a cycle of free moves")
            }
            Error::NegativeCost { progress } => write!(f, "a move has a negative cost, {progress}"),
            Error::CostOverflow { progress } => {
                write!(f, "a total cost overflows 64 bits, {progress}")
            }
            Error::Cycle => f.write_str(
                "the moves have a cycle: a state leads back to itself. Put a count of moves in the \
                 state, or for who wins a game, use `outcome_table`",
            ),
            Error::ScoreOverflow => f.write_str("the score does not fit an `i32`"),
            Error::Cancelled { progress } => write!(f, "cancelled {progress}"),
            Error::BadRules { fault: fault @ Fault::ScoreOutOfBounds, .. } => {
                write!(f, "a position {fault}")
            }
            Error::BadRules { state, fault } => write!(f, "state {state} {fault}"),
        }
    }
}

const PREDECESSORS: &str = "`predecessors` is wrong, or with `Reversible` a move cannot be undone";
const SYMMETRY: &str = "breaks the symmetry: it has the same representative as";

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fault::SuccessorOutOfRange(to) => write!(f, "moves to {to}, outside the space"),
            Fault::Unsteady => f.write_str(
                "has different successors from call to call: the rules must give the same moves \
                 on every call, and remember nothing",
            ),
            Fault::BlockMismatch => f.write_str("has different successors in `block_successors`"),
            Fault::MissingPredecessor(to) => {
                write!(f, "moves to {to} but is not its predecessor: {PREDECESSORS}")
            }
            Fault::FalsePredecessor(from) => {
                write!(f, "has predecessor {from} but no such move: {PREDECESSORS}")
            }
            Fault::PredecessorMismatch => {
                write!(f, "has a result that its moves contradict: {PREDECESSORS}")
            }
            Fault::NoAllowedPath => f.write_str("has no shortest path that `may_follow` allows"),
            Fault::BoundTooHigh { bound, left } => write!(
                f,
                "has a lower bound of {bound}, but a goal is only {left} away: a bound must never \
                 be above the cost that is left"
            ),
            Fault::ScoreOutOfBounds => f.write_str(
                "has bounds that the play from it contradicts: a position's bounds must hold its \
                 score",
            ),
            Fault::AsymmetricGoal => {
                write!(f, "{SYMMETRY} a state that differs in being a goal, or in its ending")
            }
            Fault::AsymmetricMoves => {
                write!(f, "{SYMMETRY} a state that has other moves, or other costs")
            }
            Fault::BrokenPath => write!(
                f,
                "has no move along the path found: the moves change from call to call, the \
                 symmetry does not hold, or {PREDECESSORS}"
            ),
        }
    }
}

impl std::error::Error for Error {}
