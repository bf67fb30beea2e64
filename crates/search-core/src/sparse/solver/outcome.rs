//! Who wins from one position, and how soon.

use super::engine::Engine;
use super::game::{Scoring, Step};
use super::interval::Interval;
use super::window::Window;
use crate::sparse::{Search, Space, Symmetry};
use crate::{Error, Outcome, Progress, Turn};
use std::fmt;
use std::hash::Hash;

/// The value of `Win(0)`. A win is worth one less for each ply, a loss is its opposite and a draw is 0.
const WIN: i64 = 1 << 40;
/// Wins and losses are first sought within these depths. That is cheap, and finds a short win in a
/// game that is too large to search to its end.
const FIRST_DEPTHS: [i64; 4] = [2, 4, 8, 16];

struct Outcomes<E>(E);

/// Every move ends the turn, and gains nothing.
#[derive(Clone, Copy)]
struct PlainTurn;

impl From<Turn> for PlainTurn {
    fn from(_: Turn) -> PlainTurn {
        PlainTurn
    }
}

impl From<PlainTurn> for Turn {
    fn from(_: PlainTurn) -> Turn {
        Turn::Ends(0)
    }
}

impl<S: Space, E: Fn(&S::State) -> Option<Outcome> + Sync> Scoring<S> for Outcomes<E> {
    type KeptTurn = PlainTurn;

    const NO_MOVE: i64 = -WIN;

    #[inline(always)]
    fn ending(&self, state: &S::State) -> Option<i64> {
        (self.0)(state).map(|outcome| match outcome {
            Outcome::Win(depth) => WIN - i64::from(depth),
            Outcome::Loss(depth) => i64::from(depth) - WIN,
            Outcome::Draw => 0,
        })
    }

    #[inline(always)]
    fn bounds(&self, _: &S::State) -> Interval {
        Interval { low: -WIN, high: WIN - 1 }
    }

    fn has_promised_bounds(&self) -> bool {
        false
    }

    #[inline(always)]
    fn turn(&self, _: S::Move) -> Turn {
        Turn::Ends(0)
    }

    #[inline(always)]
    fn worth(_: Turn, next: Interval) -> Interval {
        Interval { low: next.high.signum() - next.high, high: next.low.signum() - next.low }
    }

    #[inline(always)]
    fn next_threshold(_: Turn, threshold: i64) -> i64 {
        match threshold {
            2.. => -threshold,
            0 | 1 => 1 - threshold,
            _ => 2 - threshold,
        }
    }

    #[inline(always)]
    fn limits_depth(threshold: i64) -> bool {
        !matches!(threshold, 0 | 1)
    }
}

impl<S: Space, Y: Symmetry<S::State>> Search<S, Y> {
    /// Makes a solver for single positions of a two-player game, from the same rules and `ending` as
    /// [`outcome_table`](Self::outcome_table). It searches only what an answer needs, by alpha-beta,
    /// and finds a good order of moves by itself.
    ///
    /// Its table grows as needed, up to the memory limit or else 1 GiB, and serves every later query.
    /// A full table is no error. The rules are never shown a representative.
    ///
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    /// use search_core::Outcome;
    ///
    /// // Take one to three coins. Whoever cannot move loses.
    /// let coins = from_fn(|&left: &u32, emit| (1..=left.min(3)).for_each(|n| emit(n, left - n)));
    /// let mut search = Search::new(coins);
    /// let mut solver = search.outcome_solver(|_| None);
    /// assert_eq!(solver.outcome(&22)?, Outcome::Win(11));
    /// assert_eq!(solver.best_move(&22)?, Some((2, 20)));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn outcome_solver<E>(&mut self, ending: E) -> OutcomeSolver<'_, S, Y, E>
    where
        S::Move: Eq + Hash,
        E: Fn(&S::State) -> Option<Outcome> + Sync,
    {
        let (rules, budget) = self.begin_query();
        OutcomeSolver { engine: Engine::new(rules, budget), scoring: Outcomes(ending) }
    }
}

/// Tells who wins from a position; see [`Search::outcome_solver`]. `E` is its `ending`.
pub struct OutcomeSolver<'a, S: Space, Y: Symmetry<S::State>, E> {
    engine: Engine<'a, S, Y>,
    scoring: Outcomes<E>,
}

impl<S: Space, Y: Symmetry<S::State>, E> OutcomeSolver<'_, S, Y, E>
where
    S::Move: Eq + Hash,
    E: Fn(&S::State) -> Option<Outcome> + Sync,
{
    /// The outcome for the player to move, with its depth: what the table would say.
    ///
    /// # Errors
    /// - [`Error::Cycle`] if a position repeats in play, and the answer is not proven without it.
    /// - [`Error::DepthLimit`] if the outcome, or a position that it rests on, is past the maximum depth.
    /// - [`Error::MemoryLimit`] or [`Error::OutOfMemory`] if the line of play does not fit.
    /// - [`Error::BadRules`] if the rules are seen to break a promise, and [`Error::Cancelled`].
    ///
    /// The solver can be used again after any of them.
    ///
    /// ```
    /// # use search_core::{sparse::{from_fn, Search}, Outcome};
    /// let coins = from_fn(|&left: &u32, emit| (1..=left.min(3)).for_each(|n| emit(n, left - n)));
    /// assert_eq!(Search::new(coins).outcome_solver(|_| None).outcome(&8), Ok(Outcome::Loss(4)));
    /// ```
    pub fn outcome(&mut self, state: &S::State) -> Result<Outcome, Error> {
        let value = match self.engine.begin_query(&self.scoring, state)? {
            Some(ending) => ending,
            None => self.value(state)?,
        };
        let depth = (WIN - value.abs()) as u32;
        Ok(match value {
            0 => Outcome::Draw,
            1.. => Outcome::Win(depth),
            _ => Outcome::Loss(depth),
        })
    }

    /// Whether the player to move can force a win. That is far cheaper to know than how soon.
    ///
    /// # Errors
    /// As for [`outcome`](Self::outcome).
    ///
    /// ```
    /// # use search_core::sparse::{from_fn, Search};
    /// let coins = from_fn(|&left: &u32, emit| (1..=left.min(3)).for_each(|n| emit(n, left - n)));
    /// assert_eq!(Search::new(coins).outcome_solver(|_| None).wins(&1001), Ok(true));
    /// ```
    pub fn wins(&mut self, state: &S::State) -> Result<bool, Error> {
        Ok(match self.engine.begin_query(&self.scoring, state)? {
            Some(ending) => ending > 0,
            None => self.engine.test(&self.scoring, state, 1)?.low > 0,
        })
    }

    /// The move that wins soonest, else draws, else loses latest, with the position after it. Of
    /// equals, it is the earliest emitted. There is none where play has stopped.
    ///
    /// # Errors
    /// As for [`outcome`](Self::outcome).
    ///
    /// ```
    /// # use search_core::sparse::{from_fn, Search};
    /// let coins = from_fn(|&left: &u32, emit| (1..=left.min(3)).for_each(|n| emit(n, left - n)));
    /// assert_eq!(Search::new(coins).outcome_solver(|_| None).best_move(&7), Ok(Some((3, 4))));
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
    /// # use search_core::sparse::{from_fn, Search};
    /// let mut search = Search::new(from_fn(|&left: &u32, emit| (0..left).for_each(|n| emit(n, n))));
    /// let mut solver = search.outcome_solver(|_| None);
    /// solver.wins(&5)?;
    /// assert!(solver.progress().expanded > 0);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn progress(&self) -> Progress {
        self.engine.budget.progress()
    }

    /// The value of a position with no ending.
    fn value(&mut self, state: &S::State) -> Result<i64, Error> {
        let max_depth = self.engine.budget.max_depth();
        let limit = max_depth.unwrap_or(u32::MAX);
        let mut known = Interval { low: -WIN, high: WIN - 1 };
        let depths = FIRST_DEPTHS.into_iter().filter(|&depth| depth < limit.into());
        let within = depths.chain(max_depth.map(i64::from)).map(|it| [WIN - it, it + 1 - WIN]);
        for threshold in within.chain([[1, 0]]).flatten() {
            known = self.narrow(state, known, threshold)?;
        }
        // Who wins is known. If the proof ends too late to tell, this asks whether the depth fits.
        for threshold in [WIN - i64::from(limit), i64::from(limit) + 1 - WIN] {
            known = self.narrow(state, known, threshold)?;
        }
        let nearest_end = known.low.abs().max(known.high.abs());
        if nearest_end != 0 && WIN - nearest_end > limit.into() {
            return Err(self.engine.budget.depth_error(limit));
        }
        while known.low < known.high {
            let threshold = known.high - (known.high - known.low) / 2;
            let window = Window::ANY.within(known);
            let found = self.engine.test_towards_value(&self.scoring, state, threshold, window)?;
            known = self.consistent(known.and(found))?;
        }
        Ok(known.low)
    }

    /// Adds to what is `known` whether the value is at least `threshold`.
    fn narrow(
        &mut self,
        state: &S::State,
        known: Interval,
        threshold: i64,
    ) -> Result<Interval, Error> {
        if known.decides(threshold) {
            return Ok(known);
        }
        let found = self.engine.test(&self.scoring, state, threshold)?;
        self.consistent(known.and(found))
    }

    /// Fails if the proofs that add up to `known` disagree.
    fn consistent(&self, known: Interval) -> Result<Interval, Error> {
        match known.is_empty() {
            true => Err(self.engine.game(&self.scoring).contradiction(0)),
            false => Ok(known),
        }
    }
}

impl<S: Space, Y: Symmetry<S::State>, E> fmt::Debug for OutcomeSolver<'_, S, Y, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OutcomeSolver").finish_non_exhaustive()
    }
}
