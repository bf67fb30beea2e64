//! Rules that are given as closures.

use super::{Predecessors, Space};
use std::hash::Hash;
use std::marker::PhantomData;

/// Makes a [`Space`] from a function that calls `emit(move, next state)` for each move.
///
/// ```
/// use search_core::sparse::{from_fn, Search};
///
/// let space = from_fn(|&n: &u64, emit| {
///     emit("add 3", n + 3);
///     emit("square", n * n);
/// });
/// let path = Search::new(space).path([1], |&n| n == 49)?.unwrap();
/// assert_eq!(path.moves(), ["add 3", "add 3", "square"]);
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn from_fn<T, M, F>(successors: F) -> FromFn<T, M, F>
where
    T: Clone + Eq + Hash + Send + Sync,
    M: Copy + Send + Sync,
    F: Fn(&T, &mut dyn FnMut(M, T)) + Sync,
{
    FromFn(successors, PhantomData)
}

/// The [`Space`] that [`from_fn`] returns.
#[derive(Clone, Copy)]
pub struct FromFn<T, M, F>(F, PhantomData<fn() -> (T, M)>);

impl<T, M, F> Space for FromFn<T, M, F>
where
    T: Clone + Eq + Hash + Send + Sync,
    M: Copy + Send + Sync,
    F: Fn(&T, &mut dyn FnMut(M, T)) + Sync,
{
    type State = T;
    type Move = M;

    #[inline(always)]
    fn successors(&self, state: &T, mut emit: impl FnMut(M, T)) {
        (self.0)(state, &mut emit);
    }
}

impl<T, M, F> FromFn<T, M, F> {
    /// Gives these rules [`Predecessors`], from a function that calls `emit(previous state)` for each
    /// state with a move to a state.
    ///
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// let climbs = from_fn(|&n: &i64, emit| [1, 10].into_iter().for_each(|by| emit(by, n + by)))
    ///     .with_predecessors(|&n, emit| [1, 10].into_iter().for_each(|by| emit(n - by)));
    /// assert_eq!(Search::new(climbs).path_between(0, 21)?.unwrap().moves(), [1, 10, 10]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn with_predecessors<P>(self, predecessors: P) -> WithPredecessors<Self, P>
    where
        P: Fn(&T, &mut dyn FnMut(T)) + Sync,
    {
        WithPredecessors(self, predecessors)
    }

    /// Gives these rules a [`may_follow`](Space::may_follow).
    /// [`check_may_follow`](super::check_may_follow) has an example.
    pub fn with_may_follow<P: Fn(M, M) -> bool + Sync>(
        self,
        may_follow: P,
    ) -> WithMayFollow<Self, P> {
        WithMayFollow(self, may_follow)
    }
}

/// The [`Space`] that [`FromFn::with_may_follow`] returns.
#[derive(Clone, Copy)]
pub struct WithMayFollow<S, P>(S, P);

impl<S: Space, P: Fn(S::Move, S::Move) -> bool + Sync> Space for WithMayFollow<S, P> {
    type State = S::State;
    type Move = S::Move;

    #[inline(always)]
    fn successors(&self, state: &S::State, emit: impl FnMut(S::Move, S::State)) {
        self.0.successors(state, emit);
    }

    #[inline(always)]
    fn may_follow(&self, previous: S::Move, next: S::Move) -> bool {
        (self.1)(previous, next)
    }
}

impl<S: Predecessors, P: Fn(S::Move, S::Move) -> bool + Sync> Predecessors for WithMayFollow<S, P> {
    #[inline(always)]
    fn predecessors(&self, state: &S::State, emit: impl FnMut(S::State)) {
        self.0.predecessors(state, emit);
    }
}

impl<T, M, F, Q> WithMayFollow<FromFn<T, M, F>, Q> {
    /// As [`FromFn::with_predecessors`].
    pub fn with_predecessors<P>(self, predecessors: P) -> WithPredecessors<Self, P>
    where
        P: Fn(&T, &mut dyn FnMut(T)) + Sync,
    {
        WithPredecessors(self, predecessors)
    }
}

/// The [`Space`] that [`FromFn::with_predecessors`] returns.
#[derive(Clone, Copy)]
pub struct WithPredecessors<S, P>(S, P);

impl<T, M, F, Q> WithPredecessors<FromFn<T, M, F>, Q> {
    /// As [`FromFn::with_may_follow`].
    pub fn with_may_follow<P>(self, may_follow: P) -> WithMayFollow<Self, P>
    where
        P: Fn(M, M) -> bool + Sync,
    {
        WithMayFollow(self, may_follow)
    }
}

impl<S: Space, P: Sync> Space for WithPredecessors<S, P> {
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

impl<S, P> Predecessors for WithPredecessors<S, P>
where
    S: Space,
    P: Fn(&S::State, &mut dyn FnMut(S::State)) + Sync,
{
    #[inline(always)]
    fn predecessors(&self, state: &S::State, mut emit: impl FnMut(S::State)) {
        (self.1)(state, &mut emit);
    }
}
