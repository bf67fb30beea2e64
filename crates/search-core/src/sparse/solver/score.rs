//! The score of one position, in a game with points and extra turns.

use super::engine::Engine;
use super::game::{Scoring, Step};
use super::guesses::Guesses;
use super::interval::Interval;
use super::window::Window;
use crate::sparse::{Search, Space, Symmetry};
use crate::{Error, Progress, Turn};
use std::fmt;
use std::hash::Hash;
use std::ops::RangeInclusive;

struct Scores<T, E, B> {
    turn_of: T,
    ending: E,
    bounds: Option<B>,
}

impl<S: Space, T, E, B> Scoring<S> for Scores<T, E, B>
where
    T: Fn(S::Move) -> Turn + Sync,
    E: Fn(&S::State) -> Option<i32> + Sync,
    B: Fn(&S::State) -> RangeInclusive<i32> + Sync,
{
    type KeptTurn = Turn;

    const NO_MOVE: i64 = 0;

    #[inline(always)]
    fn ending(&self, state: &S::State) -> Option<i64> {
        (self.ending)(state).map(i64::from)
    }

    #[inline(always)]
    fn bounds(&self, state: &S::State) -> Interval {
        let Some(bounds) = &self.bounds else { return Interval::ANY };
        let (low, high) = bounds(state).into_inner();
        // The ends of `i32` stand for no bound, and must not hide an overflow.
        Interval {
            low: if low == i32::MIN { Interval::ANY.low } else { low.into() },
            high: if high == i32::MAX { Interval::ANY.high } else { high.into() },
        }
    }

    fn has_promised_bounds(&self) -> bool {
        self.bounds.is_some()
    }

    #[inline(always)]
    fn turn(&self, step: S::Move) -> Turn {
        (self.turn_of)(step)
    }

    #[inline(always)]
    fn worth(turn: Turn, Interval { low, high }: Interval) -> Interval {
        let (points, low, high) = match turn {
            Turn::Ends(points) => (i64::from(points), -high, -low),
            Turn::Continues(points) => (i64::from(points), low, high),
        };
        Interval { low: points + low, high: points + high }
    }

    #[inline(always)]
    fn next_threshold(turn: Turn, threshold: i64) -> i64 {
        match turn {
            Turn::Ends(points) => i64::from(points) - threshold + 1,
            Turn::Continues(points) => threshold - i64::from(points),
        }
    }

    #[inline(always)]
    fn limits_depth(_: i64) -> bool {
        false
    }
}

impl<S: Space, Y: Symmetry<S::State>> Search<S, Y> {
    /// Makes a solver for single positions of a game with points. It searches as
    /// [`outcome_solver`](Self::outcome_solver) does, and has such a table.
    ///
    /// A score is what the player to move will gain from here on, less what the other will, so points
    /// need be no part of a state. `turn_of` gives a move's points and who moves next. `ending` says
    /// that play stops at a position, and with what score. With no ending and no move, that is 0.
    ///
    /// A game whose turn never ends is a search for one player's best score.
    ///
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    /// use search_core::Turn;
    ///
    /// // Take a coin from either end of the row.
    /// let row = [8, 15, 3, 7];
    /// let game = from_fn(|&(first, end): &(usize, usize), emit| {
    ///     if first < end {
    ///         emit(first, (first + 1, end));
    ///         emit(end - 1, (first, end - 1));
    ///     }
    /// });
    /// let mut search = Search::new(game);
    /// let mut solver = search.score_solver(|coin| Turn::Ends(row[coin]), |_| None);
    /// assert_eq!(solver.score(&(0, 4))?, (7 + 15) - (8 + 3));
    /// assert_eq!(solver.best_move(&(0, 4))?, Some((3, (0, 3))));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn score_solver<T, E>(&mut self, turn_of: T, ending: E) -> ScoreSolver<'_, S, Y, T, E>
    where
        S::Move: Eq + Hash,
        T: Fn(S::Move) -> Turn + Sync,
        E: Fn(&S::State) -> Option<i32> + Sync,
    {
        let (rules, budget) = self.begin_query();
        let scoring = Scores { turn_of, ending, bounds: None };
        ScoreSolver { engine: Engine::new(rules, budget), scoring }
    }
}

/// Tells the score of a position; see [`Search::score_solver`]. `T` is its `turn_of`, `E` its `ending`
/// and `B` its bounds.
pub struct ScoreSolver<
    'a,
    S: Space,
    Y: Symmetry<S::State>,
    T,
    E,
    B = fn(&<S as Space>::State) -> RangeInclusive<i32>,
> {
    engine: Engine<'a, S, Y>,
    scoring: Scores<T, E, B>,
}

impl<'a, S: Space, Y: Symmetry<S::State>, T, E, B> ScoreSolver<'a, S, Y, T, E, B>
where
    S::Move: Eq + Hash,
    T: Fn(S::Move) -> Turn + Sync,
    E: Fn(&S::State) -> Option<i32> + Sync,
    B: Fn(&S::State) -> RangeInclusive<i32> + Sync,
{
    /// Spares the search of any position whose `bounds` are enough. The caller promises that they hold
    /// its score. They are never asked about a position that has an ending.
    ///
    /// A query fails with [`Error::BadRules`] if it sees that promise broken, but it only samples.
    ///
    /// ```
    /// # use search_core::{sparse::{from_fn, Search}, Turn};
    /// // One player climbs one stair for 2 points, or two for 5.
    /// let stairs = from_fn(|&left: &i32, emit| (1..=left.min(2)).for_each(|n| emit(n, left - n)));
    /// let mut search = Search::new(stairs);
    /// let solver = search.score_solver(|n| Turn::Continues(3 * n - 1), |_| None);
    /// assert_eq!(solver.with_bounds(|&left| 2 * left..=5 * left / 2).score(&9), Ok(22));
    /// ```
    #[must_use]
    pub fn with_bounds<C>(mut self, bounds: C) -> ScoreSolver<'a, S, Y, T, E, C>
    where
        C: Fn(&S::State) -> RangeInclusive<i32> + Sync,
    {
        if self.scoring.bounds.is_some() {
            self.engine.forget();
        }
        let Scores { turn_of, ending, .. } = self.scoring;
        let scoring = Scores { turn_of, ending, bounds: Some(bounds) };
        ScoreSolver { engine: self.engine, scoring }
    }

    /// The score for the player to move, under best play.
    ///
    /// # Errors
    /// - [`Error::ScoreOverflow`] if it does not fit an `i32`. Later positions' scores need not.
    /// - [`Error::Cycle`] if a position repeats in play, and the answer is not proven without it.
    /// - [`Error::DepthLimit`] if the answer rests on a position past the maximum depth.
    /// - [`Error::MemoryLimit`] or [`Error::OutOfMemory`] if the line of play does not fit.
    /// - [`Error::BadRules`] if the rules are seen to break a promise, and [`Error::Cancelled`].
    ///
    /// The solver can be used again after any of them.
    ///
    /// ```
    /// # use search_core::{sparse::{from_fn, Search}, Turn};
    /// // Take one or two coins, and score them.
    /// let coins = from_fn(|&left: &i32, emit| (1..=left.min(2)).for_each(|n| emit(n, left - n)));
    /// assert_eq!(Search::new(coins).score_solver(Turn::Ends, |_| None).score(&6), Ok(2));
    /// ```
    pub fn score(&mut self, state: &S::State) -> Result<i32, Error> {
        let value = match self.engine.begin_query(&self.scoring, state)? {
            Some(ending) => ending,
            None => self.value(state)?,
        };
        Ok(value as i32)
    }

    /// Whether the score is at least `score`. That is cheaper to know than the score.
    ///
    /// # Errors
    /// As for [`score`](Self::score), but for the overflow: a score of any size is compared rightly.
    ///
    /// ```
    /// # use search_core::{sparse::{from_fn, Search}, Turn};
    /// let coins = from_fn(|&left: &i32, emit| (1..=left.min(2)).for_each(|n| emit(n, left - n)));
    /// assert_eq!(Search::new(coins).score_solver(Turn::Ends, |_| None).reaches(&6, 3), Ok(false));
    /// ```
    pub fn reaches(&mut self, state: &S::State, score: i32) -> Result<bool, Error> {
        let threshold = i64::from(score);
        Ok(match self.engine.begin_query(&self.scoring, state)? {
            Some(ending) => ending >= threshold,
            None => self.engine.test(&self.scoring, state, threshold)?.low >= threshold,
        })
    }

    /// The earliest emitted of the best moves, with the position after it. There is none where play
    /// has stopped.
    ///
    /// # Errors
    /// As for [`score`](Self::score).
    ///
    /// ```
    /// # use search_core::{sparse::{from_fn, Search}, Turn};
    /// let coins = from_fn(|&left: &i32, emit| (1..=left.min(2)).for_each(|n| emit(n, left - n)));
    /// let mut search = Search::new(coins);
    /// assert_eq!(search.score_solver(Turn::Ends, |_| None).best_move(&6), Ok(Some((2, 4))));
    /// ```
    pub fn best_move(&mut self, state: &S::State) -> Result<Option<Step<S>>, Error> {
        if self.engine.begin_query(&self.scoring, state)?.is_some() {
            return Ok(None);
        }
        let value = self.value(state)?;
        self.engine.best_move(&self.scoring, state, value)
    }

    /// How far the latest query got.
    ///
    /// ```
    /// # use search_core::{sparse::{from_fn, Search}, Turn};
    /// let mut search = Search::new(from_fn(|&left: &i32, emit| (0..left).for_each(|n| emit(n, n))));
    /// let mut solver = search.score_solver(Turn::Ends, |_| None);
    /// solver.score(&5)?;
    /// assert!(solver.progress().expanded > 0);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn progress(&self) -> Progress {
        self.engine.budget.progress()
    }

    /// The score of a position with no ending, which fits an `i32`.
    fn value(&mut self, state: &S::State) -> Result<i64, Error> {
        let (least, most) = (i64::from(i32::MIN), i64::from(i32::MAX));
        let mut known = Scoring::<S>::bounds(&self.scoring, state);
        let mut guesses = Guesses::new(known);
        while known.low < known.high && known.low <= most && known.high >= least {
            let threshold = guesses.next(known).clamp(least, most + 1);
            let found =
                self.engine.test_towards_value(&self.scoring, state, threshold, Window::ANY);
            known = known.and(found?);
            guesses.record(known.low >= threshold);
        }
        let game = self.engine.game(&self.scoring);
        if known.is_empty() {
            return Err(game.contradiction(0));
        } else if known.low > most || known.high < least {
            return Err(Error::ScoreOverflow);
        }
        #[cfg(not(bundled))]
        if self.scoring.bounds.is_some() {
            let most = self.engine.budget.max_depth().map_or(u64::MAX, |it| u64::from(it) + 1);
            let plies = most.min(self.progress().expanded + 64);
            super::check::check_best_line(
                &game,
                &mut self.engine.table,
                (state, known.low),
                plies,
            )?;
        }
        Ok(known.low)
    }
}

impl<S: Space, Y: Symmetry<S::State>, T, E, B> fmt::Debug for ScoreSolver<'_, S, Y, T, E, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScoreSolver").finish_non_exhaustive()
    }
}
