//! The rules of a puzzle whose states are not packed.

use crate::budget::Budget;
use crate::check::check_steady;
use crate::store::hash_of;
use crate::{Backwards, Error, Reversible};
use std::hash::Hash;

/// A puzzle's states and moves. For rules that fit in a closure, [`from_fn`](super::from_fn) spares the `impl`.
///
/// ```
/// use search_core::sparse::{Search, Space};
///
/// /// A knight on a board with no edges.
/// struct Knight;
///
/// impl Space for Knight {
///     type State = (i32, i32);
///     type Move = ();
///     fn successors(&self, &(x, y): &(i32, i32), mut emit: impl FnMut((), (i32, i32))) {
///         for (right, up) in [(1, 2), (2, 1), (2, -1), (1, -2)] {
///             emit((), (x + right, y + up));
///             emit((), (x - right, y - up));
///         }
///     }
/// }
///
/// assert_eq!(Search::new(Knight).distance([(0, 0)], |&square| square == (2, 2)), Ok(Some(4)));
/// ```
pub trait Space: Sync {
    /// A position. Small ones that own nothing on the heap are the fastest.
    type State: Clone + Eq + Hash + Send + Sync;

    /// What a [`Path`](crate::Path) records for each step.
    type Move: Copy + Send + Sync;

    /// Emits each move from `state` with the state it leads to, the same on every call.
    ///
    /// Among equally short paths, the one whose move is emitted first wins.
    fn successors(&self, state: &Self::State, emit: impl FnMut(Self::Move, Self::State));

    /// Whether a depth-first search need try the move `next` right after `previous`. On a cube, it need
    /// not turn one face twice, nor try both orders of opposite faces.
    ///
    /// Only [`idastar`](super::Search::idastar) and a [`Perimeter`](super::Perimeter) ask. The caller
    /// promises that from each state to each other, some cheapest path that repeats no state obeys it.
    /// Those queries check that near the start, and [`check_may_follow`](super::check_may_follow) as
    /// deep as you ask.
    #[inline(always)]
    fn may_follow(&self, _previous: Self::Move, _next: Self::Move) -> bool {
        true
    }

    /// Whether these are [`Backwards`](crate::Backwards) rules, whose moves rest on `predecessors`.
    #[doc(hidden)]
    #[cfg(not(bundled))]
    const IS_BACKWARDS: bool = false;

    /// For those, the successors under the rules that were turned round.
    #[doc(hidden)]
    #[cfg(not(bundled))]
    fn forward_successors(&self, _state: &Self::State, _emit: &mut dyn FnMut(Self::State)) {}
}

/// Rules that can also be read backwards. Where every move can be undone, [`Reversible`] supplies
/// them. [`Search::path_between`](super::Search::path_between) has an example.
pub trait Predecessors: Space {
    /// Emits every state that has a move to `state`, in any order. Repeats are harmless.
    fn predecessors(&self, state: &Self::State, emit: impl FnMut(Self::State));
}

impl<S: Space + ?Sized> Space for &S {
    type State = S::State;
    type Move = S::Move;

    #[inline(always)]
    fn successors(&self, state: &S::State, emit: impl FnMut(S::Move, S::State)) {
        (**self).successors(state, emit);
    }

    #[inline(always)]
    fn may_follow(&self, previous: S::Move, next: S::Move) -> bool {
        (**self).may_follow(previous, next)
    }

    #[cfg(not(bundled))]
    const IS_BACKWARDS: bool = S::IS_BACKWARDS;

    #[cfg(not(bundled))]
    fn forward_successors(&self, state: &S::State, emit: &mut dyn FnMut(S::State)) {
        (**self).forward_successors(state, emit);
    }
}

impl<S: Predecessors + ?Sized> Predecessors for &S {
    #[inline(always)]
    fn predecessors(&self, state: &S::State, emit: impl FnMut(S::State)) {
        (**self).predecessors(state, emit);
    }
}

impl<S: Space> Space for Reversible<S> {
    type State = S::State;
    type Move = S::Move;

    #[inline(always)]
    fn successors(&self, state: &S::State, emit: impl FnMut(S::Move, S::State)) {
        self.0.successors(state, emit);
    }

    #[inline(always)]
    fn may_follow(&self, previous: S::Move, next: S::Move) -> bool {
        self.0.may_follow(previous, next)
    }
}

impl<S: Space> Predecessors for Reversible<S> {
    #[inline(always)]
    fn predecessors(&self, state: &S::State, mut emit: impl FnMut(S::State)) {
        self.0.successors(state, |_, previous| emit(previous));
    }
}

impl<S: Predecessors> Space for Backwards<S> {
    type State = S::State;
    type Move = ();

    #[inline(always)]
    fn successors(&self, state: &S::State, mut emit: impl FnMut((), S::State)) {
        self.0.predecessors(state, |previous| emit((), previous));
    }

    #[cfg(not(bundled))]
    const IS_BACKWARDS: bool = true;

    #[cfg(not(bundled))]
    fn forward_successors(&self, state: &S::State, emit: &mut dyn FnMut(S::State)) {
        self.0.successors(state, |_, next| emit(next));
    }
}

impl<S: Predecessors> Predecessors for Backwards<S> {
    #[inline(always)]
    fn predecessors(&self, state: &S::State, mut emit: impl FnMut(S::State)) {
        self.0.successors(state, |_, next| emit(next));
    }
}

/// Asks for the moves of a search's first start twice.
#[inline]
pub(super) fn check_steady_at<S: Space>(
    space: &S,
    budget: &mut Budget,
    start: &S::State,
) -> Result<(), Error> {
    check_steady(budget, 0, &|emit| space.successors(start, |_, next| emit(hash_of(&next))))
}
