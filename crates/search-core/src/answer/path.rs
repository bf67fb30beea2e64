//! A solution: its states, and the moves between them.

use super::Inline;
use crate::Error;

/// A way from a start to a goal.
///
/// ```
/// use search_core::{from_fn, Search};
///
/// let space = from_fn(8, |n| [('a', (n + 1) % 8), ('b', (n + 3) % 8)]);
/// let path = Search::new(space).path([0], |n| n == 4)?.unwrap();
/// assert_eq!(path.distance(), 2);
/// assert_eq!(path.moves(), ['a', 'b']);
/// assert_eq!(path.states(), [0, 1, 4]);
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<M, S = u32> {
    moves: Inline<M>,
    /// Never inline: a state may be as large as a good part of the stack.
    states: Vec<S>,
}

impl<M, S> Path<M, S> {
    /// The moves, first to last. Empty when the start is a goal.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The start, then the state after each move.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The number of moves.
    pub fn distance(&self) -> u32 {
        self.moves.len() as u32
    }

    /// A path with room for `distance` moves, or `None` if the system refuses the memory.
    #[inline]
    pub(crate) fn with_room(distance: usize) -> Option<Self> {
        let mut path = Path { moves: Inline::new(), states: Vec::new() };
        path.moves.try_reserve_exact(distance).ok()?;
        path.states.try_reserve_exact(distance + 1).ok()?;
        Some(path)
    }

    /// There is one more of `states` than of `moves`.
    pub(crate) fn from_parts(states: Vec<S>, moves: Vec<M>) -> Self {
        Path { moves: Inline::from(moves), states }
    }

    pub(crate) fn at(start: S) -> Self {
        Path { moves: Inline::new(), states: vec![start] }
    }

    /// Gives an empty path its first state.
    pub(crate) fn begin_at(&mut self, start: S) {
        self.states.push(start);
    }

    #[inline]
    pub(crate) fn end(&self) -> &S {
        &self.states[self.states.len() - 1]
    }

    #[inline]
    pub(crate) fn extend_by(&mut self, step: M, next: S) {
        self.moves.push(step);
        self.states.push(next);
    }

    /// Keeps only the first `distance` moves.
    pub(crate) fn shorten_to(&mut self, distance: usize) {
        self.moves.truncate(distance);
        self.states.truncate(distance + 1);
    }
}

impl<M> Path<M> {
    /// Makes an empty path visit the states of `backwards` in reverse. `link` names the move
    /// between two of them.
    #[inline]
    pub(crate) fn link(
        &mut self,
        backwards: impl Iterator<Item = u32>,
        link: impl Fn(u32, u32) -> Option<M>,
    ) -> Result<(), Error> {
        self.states.extend(backwards);
        self.states.reverse();
        for pair in self.states.windows(2) {
            let Some(step) = link(pair[0], pair[1]) else {
                return Err(Error::broken_path(pair[0]));
            };
            self.moves.push(step);
        }
        Ok(())
    }

    /// Becomes the empty path at `start`, keeping its memory.
    #[inline]
    pub(crate) fn rewind_to(&mut self, start: u32) {
        self.shorten_to(0);
        self.states[0] = start;
    }
}
