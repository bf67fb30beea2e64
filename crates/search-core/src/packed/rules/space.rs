//! The rules of a puzzle, as the engines see them.

use crate::store::ones;

/// A puzzle's states and moves.
///
/// Moves are pushed into a closure, so that a search compiles to one loop with the rules inlined.
///
/// ```
/// use search_core::{Search, Space};
///
/// /// A clock whose hand moves five hours at a time.
/// struct Clock;
///
/// impl Space for Clock {
///     type Move = ();
///     fn state_count(&self) -> u64 {
///         12
///     }
///     fn successors(&self, hour: u32, mut emit: impl FnMut((), u32)) {
///         emit((), (hour + 5) % 12);
///     }
/// }
///
/// assert_eq!(Search::new(Clock).distance([0], |hour| hour == 1), Ok(Some(5)));
/// ```
pub trait Space: Sync {
    /// What a [`Path`](crate::Path) records for each step.
    type Move: Copy;

    /// States are `0..state_count()`. At most 2^32, so `u32::MAX` is a state like any other.
    fn state_count(&self) -> u64;

    /// Emits each move from `state` with the state it leads to, the same on every call.
    ///
    /// Among equally short paths, the one whose move is emitted first wins.
    fn successors(&self, state: u32, emit: impl FnMut(Self::Move, u32));

    /// Expands up to 64 states at once. Override it when the rules can be applied to whole words.
    ///
    /// Bit `i` of `states` stands for state `64 * block + i`. Emit the successors of all of them in
    /// the same form, in any order; repeats and empty words are harmless. Only wide layers come
    /// this way. A search compares a sample with `successors`, and [`check_space`](crate::check_space)
    /// any states that you name.
    ///
    /// ```
    /// use search_core::{check_space, Space};
    ///
    /// /// Counts upwards round a ring of 128 states.
    /// struct Ring;
    ///
    /// impl Space for Ring {
    ///     type Move = ();
    ///     fn state_count(&self) -> u64 {
    ///         128
    ///     }
    ///     fn successors(&self, state: u32, mut emit: impl FnMut((), u32)) {
    ///         emit((), (state + 1) % 128);
    ///     }
    ///     fn block_successors(&self, block: u32, states: u64, mut emit: impl FnMut(u32, u64)) {
    ///         emit(block, states << 1);
    ///         emit((block + 1) % 2, states >> 63);
    ///     }
    /// }
    ///
    /// assert_eq!(check_space(&Ring, 0..128), Ok(()));
    /// ```
    #[inline(always)]
    fn block_successors(&self, block: u32, states: u64, mut emit: impl FnMut(u32, u64)) {
        #[cfg(not(bundled))]
        if states == 0 {
            super::blocks::note_usual_method();
        }
        for bit in ones(states) {
            self.successors(block << 6 | bit, |_, next| emit(next / 64, 1 << (next % 64)));
        }
    }

    /// Whether these are [`Backwards`](crate::Backwards) rules, whose moves rest on `predecessors`.
    #[doc(hidden)]
    #[cfg(not(bundled))]
    const IS_BACKWARDS: bool = false;

    /// For those, the successors under the rules that were turned round.
    #[doc(hidden)]
    #[cfg(not(bundled))]
    fn forward_successors(&self, _state: u32, _emit: &mut dyn FnMut(u32)) {}
}

/// Rules that can also be read backwards, which searches from a goal need.
///
/// [`check_predecessors`](crate::check_predecessors) tests them, and shows an implementation.
/// Where every move can be undone, [`Reversible`](crate::Reversible) supplies them.
pub trait Predecessors: Space {
    /// Emits every state that has a move to `state`, in any order. Repeats are harmless.
    fn predecessors(&self, state: u32, emit: impl FnMut(u32));
}

impl<S: Space + ?Sized> Space for &S {
    type Move = S::Move;

    fn state_count(&self) -> u64 {
        (**self).state_count()
    }

    #[inline(always)]
    fn successors(&self, state: u32, emit: impl FnMut(S::Move, u32)) {
        (**self).successors(state, emit);
    }

    #[inline(always)]
    fn block_successors(&self, block: u32, states: u64, emit: impl FnMut(u32, u64)) {
        (**self).block_successors(block, states, emit);
    }

    #[cfg(not(bundled))]
    const IS_BACKWARDS: bool = S::IS_BACKWARDS;

    #[cfg(not(bundled))]
    fn forward_successors(&self, state: u32, emit: &mut dyn FnMut(u32)) {
        (**self).forward_successors(state, emit);
    }
}

impl<S: Predecessors + ?Sized> Predecessors for &S {
    #[inline(always)]
    fn predecessors(&self, state: u32, emit: impl FnMut(u32)) {
        (**self).predecessors(state, emit);
    }
}

/// The earliest-emitted move from `state` to a state that `wanted` accepts.
#[inline(always)]
pub(crate) fn first_move<S: Space>(
    space: &S,
    state: u32,
    wanted: impl Fn(u32) -> bool,
) -> Option<(S::Move, u32)> {
    let mut first = None;
    space.successors(state, |step, next| {
        if first.is_none() && wanted(next) {
            first = Some((step, next));
        }
    });
    first
}
