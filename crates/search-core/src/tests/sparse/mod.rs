//! The sparse search on the same random graphs, with states of several kinds.

pub(super) mod costs;
pub(super) mod games;
mod limits;
pub(super) mod perimeter;
mod queries;
#[cfg(feature = "rayon")]
pub(super) mod rounds;
mod solutions;
#[cfg(feature = "rayon")]
pub(super) mod solvers;
mod symmetry;

use super::graph::{Graph, Move};
use crate::sparse::{Predecessors, Search, Space};
use crate::Path;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// A way to write a state of a graph.
pub(super) trait Form: Clone + Eq + Hash + Send + Sync {
    fn of(number: u32) -> Self;
    fn number(&self) -> u32;
}

impl Form for u32 {
    fn of(number: u32) -> u32 {
        number
    }

    fn number(&self) -> u32 {
        *self
    }
}

/// A state that owns memory, and may share its hash. One type serves for both, so that the engines are
/// compiled once.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Text {
    number: u32,
    hashed: String,
}

impl Text {
    /// Up to 700 of these have each hash.
    pub fn colliding(number: u32) -> Text {
        Text { number, hashed: (number / 700).to_string() }
    }
}

impl Hash for Text {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hashed.hash(hasher);
    }
}

impl Form for Text {
    fn of(number: u32) -> Text {
        Text { number, hashed: number.to_string() }
    }

    fn number(&self) -> u32 {
        self.number
    }
}

/// Makes the state with a number: [`Form::of`] or [`Text::colliding`].
pub(super) type StateOf<T> = fn(u32) -> T;

pub(super) struct Unpacked<'a, T> {
    graph: &'a Graph,
    /// Counts the states whose successors are asked for.
    calls: Option<&'a AtomicU32>,
    state_of: StateOf<T>,
}

impl<'a, T: Form> Unpacked<'a, T> {
    pub fn new(graph: &'a Graph) -> Self {
        Unpacked { graph, calls: None, state_of: T::of }
    }
}

impl<T: Form> Space for Unpacked<'_, T> {
    type State = T;
    type Move = Move;

    fn successors(&self, state: &T, mut emit: impl FnMut(Move, T)) {
        if let Some(calls) = self.calls {
            calls.fetch_add(1, Relaxed);
        }
        crate::Space::successors(self.graph, state.number(), |step, next| {
            emit(step, (self.state_of)(next))
        });
    }
}

impl<T: Form> Predecessors for Unpacked<'_, T> {
    fn predecessors(&self, state: &T, mut emit: impl FnMut(T)) {
        crate::Predecessors::predecessors(self.graph, state.number(), |previous| {
            emit((self.state_of)(previous))
        });
    }
}

/// A search for each way through the layers: with and without fetching ahead, and on threads with
/// tasks that often overflow and with tasks that seldom do.
pub(super) fn forced<T: Form>(graph: &Graph) -> [Search<Unpacked<'_, T>>; 4] {
    forced_with(T::of, graph)
}

fn forced_with<T: Form>(state_of: StateOf<T>, graph: &Graph) -> [Search<Unpacked<'_, T>>; 4] {
    [(1, usize::MAX, 64), (1, 0, 64), (3, 100, 64), (2, 0, 512)].map(
        |(threads, prefetch_from, task_length)| {
            let space = Unpacked { state_of, ..Unpacked::new(graph) };
            let mut search = Search::new(space).with_threads(threads);
            let tuning = &mut search.budget.tuning;
            (tuning.prefetch_from, tuning.task_length, tuning.shared_width) =
                (prefetch_from, task_length, 8);
            (tuning.queue_slack, tuning.turn_length) = (0, task_length as u64 / 64);
            search
        },
    )
}

pub(super) fn forms<T>(state_of: StateOf<T>, numbers: &[u32]) -> Vec<T> {
    numbers.iter().copied().map(state_of).collect()
}

fn parts<T: Form>(path: Option<Path<Move, T>>) -> Option<(Vec<u32>, Vec<Move>)> {
    path.map(|path| (path.states().iter().map(T::number).collect(), path.moves().to_vec()))
}

/// Checks that `path` leads from a start to a goal by moves of `graph`, and returns its cost.
pub(super) fn replayed<T: Form>(
    graph: &Graph,
    starts: &[u32],
    goals: &[u32],
    path: Path<Move, T>,
) -> u64 {
    let (states, moves) = parts(Some(path)).unwrap();
    assert!(starts.contains(&states[0]) && goals.contains(&states[moves.len()]));
    for (pair, &(place, cost)) in states.windows(2).zip(&moves) {
        assert_eq!(graph.moves[pair[0] as usize][place], (pair[1], cost));
    }
    moves.iter().map(|&(_, cost)| u64::from(cost)).sum()
}
