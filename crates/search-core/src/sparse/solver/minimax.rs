//! Plain minimax, beside the tests, for games in which those go round in circles.
//!
//! Where many lines with different points meet in one position, a test asks about it again and again,
//! each time with another threshold. To work out every position's exact value once is then far less
//! work, if the game is small enough. Nothing tells in advance whether it is. So once most of the
//! tests' work is repeated, minimax gets steps in proportion to that waste, and the first to finish
//! gives the answer. They share the table.

use super::alpha_beta::AlphaBeta;
use super::game::{Game, Scoring, Test};
use super::interval::{Interval, EXACT};
use super::order::Order;
use super::table::Table;
use crate::budget::Budget;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::Error;
use std::hash::Hash;

/// Minimax may expand `(repeated - FREE_REPEATS * fresh) * weight` positions in all, where the tests
/// have searched `fresh` positions once and `repeated` ones again. The weight is `repeated / fresh`.
const FREE_REPEATS: u64 = 2;
const GREATEST_WEIGHT: u64 = 4;
/// It gives up this far beyond twice the depth of the tests. Bounds may keep those out of endless play.
const EXTRA_PLIES: u32 = 256;
const TURN_STEPS: usize = 64;

pub(super) struct Minimax<T, Y: Classify<T>> {
    stage: Stage<T, Y>,
    /// The positions that it has expanded, beside all tests so far.
    spent: u64,
}

/// Beside the current test.
enum Stage<T, Y: Classify<T>> {
    Waiting,
    Running(Box<AlphaBeta<T, Y>>),
    /// It has finished, or a position repeated or was too deep, or memory is short.
    Over,
}

impl<T: Clone + Eq + Hash + Sync, Y: Classify<T>> Minimax<T, Y> {
    pub fn new() -> Self {
        Minimax { stage: Stage::Waiting, spent: 0 }
    }

    /// Between two tests. It frees the line of play.
    pub fn restart(&mut self) {
        self.stage = Stage::Waiting;
    }

    /// Takes the steps that it is owed for the work of `tests`. Returns the exact value of the position
    /// of `test` if it gets that far.
    pub fn take_turn<S: Space<State = T, Move = M>, M: Hash, V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut Table<T>,
        budget: &mut Budget,
        tests: &AlphaBeta<T, Y>,
        test: &Test<T>,
    ) -> Result<Option<Interval>, Error> {
        let fresh = tests.expanded - tests.repeated + 1;
        let waste = tests.repeated.saturating_sub(FREE_REPEATS * fresh);
        let owed = waste * (tests.repeated / fresh).min(GREATEST_WEIGHT);
        if owed <= self.spent || !tests.has_met_points || table.has_dropped {
            return Ok(None);
        }
        match self.run(game, table, budget, test, owed) {
            // The tests may well fit where minimax beside them does not.
            Err(Error::MemoryLimit { .. } | Error::OutOfMemory { .. }) => {
                self.stage = Stage::Over;
                Ok(None)
            }
            outcome => outcome,
        }
    }

    fn run<S: Space<State = T, Move = M>, M: Hash, V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut Table<T>,
        budget: &mut Budget,
        test: &Test<T>,
        owed: u64,
    ) -> Result<Option<Interval>, Error> {
        let (mut answer, deepest) =
            (None, budget.progress().depth.saturating_mul(2).saturating_add(EXTRA_PLIES));
        if let Stage::Waiting = self.stage {
            let mut search = Box::new(AlphaBeta::new(Order::FIRST, budget.max_depth()));
            answer =
                search.begin(game, table, budget, &Test { threshold: EXACT, ..test.clone() })?;
            self.stage = Stage::Running(search);
        }
        while answer.is_none() && self.spent < owed {
            let Stage::Running(search) = &mut self.stage else { break };
            let (before, steps) = (search.expanded, table.make_room(budget)?.min(TURN_STEPS));
            answer = search.run(game, table, budget, steps)?;
            self.spent += search.expanded - before;
            budget.tick(search.expanded - before)?;
            let is_in_vain = search.undecided.len() > 0 || search.depth() > deepest;
            if answer.is_some() || is_in_vain || table.has_dropped {
                self.stage = Stage::Over;
            }
        }
        Ok(answer.filter(|value| value.decides(EXACT)))
    }
}
