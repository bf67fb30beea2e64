//! The rules as the search sees them. Outcomes and scores both become numbers, of which each player
//! wants the greatest.

use super::interval::Interval;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::quick_hash_of;
use crate::{Error, Fault, Turn};

/// A move, with the position after it.
pub(super) type Step<S> = (<S as Space>::Move, <S as Space>::State);

/// How the values of a game follow from each other.
pub(super) trait Scoring<S: Space>: Sync {
    /// As much of a [`Turn`] as need be kept with a move that waits.
    type KeptTurn: Copy + From<Turn> + Into<Turn>;

    /// The value of a position with no ending and no move.
    const NO_MOVE: i64;

    /// The value of a position at which play stops.
    fn ending(&self, state: &S::State) -> Option<i64>;

    /// What is known of any other position without a search.
    fn bounds(&self, state: &S::State) -> Interval;

    /// Whether those are a promise of the caller's.
    fn has_promised_bounds(&self) -> bool;

    fn turn(&self, step: S::Move) -> Turn;

    /// What a move is worth to its player, if the next position's value is `next`.
    fn worth(turn: Turn, next: Interval) -> Interval;

    #[inline(always)]
    fn exact_worth(turn: Turn, next: i64) -> i64 {
        Self::worth(turn, Interval::exactly(next)).low
    }

    /// The test of the next position that tells whether a move is worth `threshold`.
    fn next_threshold(turn: Turn, threshold: i64) -> i64;

    /// Whether a test of `threshold` looks only so many plies ahead, and so ends in any game.
    fn limits_depth(threshold: i64) -> bool;
}

pub(super) struct Game<'a, S, Y, V> {
    pub space: &'a S,
    pub symmetry: &'a Y,
    pub scoring: &'a V,
}

/// A position that has no ending.
pub(super) struct Position<T, Y: Classify<T>> {
    /// Its representative, by which the table knows it.
    pub class: T,
    real: Y::Real,
    pub hash: u64,
}

impl<T: std::hash::Hash, Y: Classify<T>> Position<T, Y> {
    #[inline(always)]
    pub fn new(symmetry: &Y, state: T) -> Self {
        let (class, real) = symmetry.split(state);
        Position { hash: quick_hash_of(&class), class, real }
    }

    /// What the rules are shown.
    #[inline(always)]
    pub fn state(&self) -> &T {
        Y::real(&self.class, &self.real)
    }
}

/// Whether the value of a position with no ending is at least `threshold`.
#[derive(Clone)]
pub(super) struct Test<T> {
    pub state: T,
    pub threshold: i64,
    /// The plies from the position that the caller asked about.
    pub depth: u32,
    pub side: Side,
}

impl<T: Clone> Test<T> {
    /// Of the position that the caller asked about.
    pub fn of(state: &T, threshold: i64) -> Self {
        Test { state: state.clone(), threshold, depth: 0, side: Side::First }
    }
}

/// The player who is to move where the caller asked, or the other.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    First,
    Second,
}

impl Side {
    #[inline(always)]
    pub fn after(self, turn: Turn) -> Side {
        match (self, turn) {
            (_, Turn::Continues(_)) => self,
            (Side::First, _) => Side::Second,
            (Side::Second, _) => Side::First,
        }
    }
}

impl<S: Space, Y, V: Scoring<S>> Game<'_, S, Y, V> {
    /// The error for two proofs that disagree about a position `depth` plies on. It blames the
    /// boldest promise that was made.
    #[cold]
    pub fn contradiction(&self, depth: usize) -> Error
    where
        Y: Classify<S::State>,
    {
        let fault = match (self.scoring.has_promised_bounds(), std::mem::size_of::<Y::Real>()) {
            (true, _) => Fault::ScoreOutOfBounds,
            (false, 0) => Fault::Unsteady,
            (false, _) => Fault::AsymmetricMoves,
        };
        Error::BadRules { state: depth as u32, fault }
    }
}
