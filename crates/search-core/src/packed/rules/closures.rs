//! Rules that are given as closures.

use crate::{Predecessors, Space};

/// Makes a [`Space`] of `state_count` states from a function that lists `(move, next state)` pairs.
///
/// Return an array or an iterator: a `Vec` costs an allocation for every state.
///
/// ```
/// use search_core::{from_fn, Search};
///
/// let space = from_fn(10, |n| [("add 3", (n + 3) % 10), ("double", n * 2 % 10)]);
/// let path = Search::new(space).path([1], |n| n == 8)?.unwrap();
/// assert_eq!(path.moves(), ["add 3", "double"]);
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn from_fn<M, I, F>(state_count: u64, successors: F) -> FromFn<F>
where
    M: Copy,
    I: IntoIterator<Item = (M, u32)>,
    F: Fn(u32) -> I + Sync,
{
    FromFn { state_count, successors }
}

/// The [`Space`] that [`from_fn`] returns.
#[derive(Clone, Copy)]
pub struct FromFn<F> {
    state_count: u64,
    successors: F,
}

impl<M, I, F> Space for FromFn<F>
where
    M: Copy,
    I: IntoIterator<Item = (M, u32)>,
    F: Fn(u32) -> I + Sync,
{
    type Move = M;

    fn state_count(&self) -> u64 {
        self.state_count
    }

    #[inline(always)]
    fn successors(&self, state: u32, mut emit: impl FnMut(M, u32)) {
        // `for_each` may be left out of line, and then an engine's counters cannot stay in registers.
        for (step, next) in (self.successors)(state) {
            emit(step, next);
        }
    }
}

impl<F> FromFn<F> {
    /// Gives these rules [`Predecessors`], from a function that lists the states with a move to a state.
    ///
    /// ```
    /// use search_core::{from_fn, Search};
    ///
    /// let dial = from_fn(100, |n| [1, 10].map(|turn| (turn, (n + turn) % 100)))
    ///     .with_predecessors(|n| [(n + 99) % 100, (n + 90) % 100]);
    /// assert_eq!(Search::new(dial).path_between(0, 21)?.unwrap().moves(), [1, 10, 10]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn with_predecessors<I, P>(self, predecessors: P) -> WithPredecessors<Self, P>
    where
        I: IntoIterator<Item = u32>,
        P: Fn(u32) -> I + Sync,
    {
        WithPredecessors(self, predecessors)
    }
}

/// The [`Space`] that [`FromFn::with_predecessors`] returns.
#[derive(Clone, Copy)]
pub struct WithPredecessors<S, P>(S, P);

impl<S: Space, P: Sync> Space for WithPredecessors<S, P> {
    type Move = S::Move;

    fn state_count(&self) -> u64 {
        self.0.state_count()
    }

    #[inline(always)]
    fn successors(&self, state: u32, emit: impl FnMut(S::Move, u32)) {
        self.0.successors(state, emit);
    }
}

impl<S, I, P> Predecessors for WithPredecessors<S, P>
where
    S: Space,
    I: IntoIterator<Item = u32>,
    P: Fn(u32) -> I + Sync,
{
    #[inline(always)]
    fn predecessors(&self, state: u32, emit: impl FnMut(u32)) {
        (self.1)(state).into_iter().for_each(emit);
    }
}
