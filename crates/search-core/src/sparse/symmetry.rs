//! States that count as one.
//!
//! A class is known by its representative, but the rules only ever see real states: the first one
//! met of each class is kept beside the representative. Without symmetry that takes no room.

use std::hash::Hash;

/// What a [`Search`](super::Search) does about symmetry: [`NoSymmetry`], or the function given to
/// [`with_symmetry`](super::Search::with_symmetry). It cannot be implemented for anything else.
pub trait Symmetry<T>: Classify<T> {}

impl<T, Y: Classify<T>> Symmetry<T> for Y {}

/// Every state is a class of its own.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NoSymmetry;

pub trait Classify<T>: Sync {
    /// What is kept beside a representative.
    type Real: Clone + Hash + Send + Sync;

    /// False for [`NoSymmetry`].
    const HAS_CLASSES: bool = true;

    fn split(&self, state: T) -> (T, Self::Real);

    /// The state that was split into these two.
    fn real<'a>(representative: &'a T, real: &'a Self::Real) -> &'a T;

    /// The same from two lists. Without symmetry, the second may be empty.
    #[inline(always)]
    fn real_at<'a>(representatives: &'a [T], reals: &'a [Self::Real], place: usize) -> &'a T {
        match Self::HAS_CLASSES {
            true => Self::real(&representatives[place], &reals[place]),
            false => &representatives[place],
        }
    }
}

impl<T> Classify<T> for NoSymmetry {
    type Real = ();

    const HAS_CLASSES: bool = false;

    #[inline(always)]
    fn split(&self, state: T) -> (T, ()) {
        (state, ())
    }

    #[inline(always)]
    fn real<'a>(state: &'a T, _: &'a ()) -> &'a T {
        state
    }
}

impl<T: Clone + Hash + Send + Sync, F: Fn(&T) -> T + Sync> Classify<T> for F {
    type Real = T;

    #[inline(always)]
    fn split(&self, state: T) -> (T, T) {
        (self(&state), state)
    }

    #[inline(always)]
    fn real<'a>(_: &'a T, real: &'a T) -> &'a T {
        real
    }
}
