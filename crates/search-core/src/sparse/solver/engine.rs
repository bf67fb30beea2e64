//! A solver's memory, and the running of one test: in turns, between which the table grows, progress
//! is reported, trials are held and promises are checked.

use super::alpha_beta::AlphaBeta;
use super::game::{Game, Scoring, Side, Step, Test};
use super::interval::Interval;
use super::order::Order;
use super::plain::{allowance, Minimax};
use super::table::Table;
use super::trials::Trials;
use crate::budget::Budget;
use crate::sparse::rules::check_steady_at;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{heap_bytes, List};
use crate::Error;
use std::hash::Hash;

/// The most steps in a turn.
const TURN_STEPS: usize = 1024;

pub(super) struct Engine<'a, S: Space, Y: Classify<S::State>> {
    space: &'a S,
    symmetry: &'a Y,
    pub budget: &'a mut Budget,
    pub table: Table<S::State>,
    pub search: AlphaBeta<S, Y>,
    pub trials: Trials,
    minimax: Minimax<S::State, Y>,
    #[cfg(feature = "rayon")]
    pub helpers: Vec<super::threads::Helper<S, Y>>,
}

impl<'a, S: Space, Y: Classify<S::State>> Engine<'a, S, Y>
where
    S::Move: Hash,
{
    pub fn new((space, symmetry): (&'a S, &'a Y), budget: &'a mut Budget) -> Self {
        Engine {
            space,
            symmetry,
            table: Table::new(),
            search: AlphaBeta::new(Order::FIRST, budget.max_depth()),
            trials: Trials::new(),
            minimax: Minimax::new(),
            #[cfg(feature = "rayon")]
            helpers: Vec::new(),
            budget,
        }
    }

    pub fn game<'b, V>(&self, scoring: &'b V) -> Game<'b, S, Y, V>
    where
        'a: 'b,
    {
        Game { space: self.space, symmetry: self.symmetry, scoring }
    }

    /// Forgets all that rests on the rules' promises.
    pub fn forget(&mut self) {
        self.table = Table::new();
    }

    /// Begins a query about `state`. Returns its value if it has an ending.
    pub fn begin_query(
        &mut self,
        scoring: &impl Scoring<S>,
        state: &S::State,
    ) -> Result<Option<i64>, Error> {
        self.budget.resume();
        if let Some(value) = scoring.ending(state) {
            return Ok(Some(value));
        }
        self.budget.tick(0)?;
        self.budget.heap_per_state = self.budget.heap_per_state.max(heap_bytes(state));
        self.table.make_room(self.budget)?;
        check_steady_at(self.space, self.budget, state)?;
        #[cfg(not(bundled))]
        super::check::check_round(&self.game(scoring), self.budget, state)?;
        Ok(None)
    }

    /// Finds out whether the value of `state`, which has no ending, is at least `threshold`.
    pub fn test(
        &mut self,
        scoring: &impl Scoring<S>,
        state: &S::State,
        threshold: i64,
    ) -> Result<Interval, Error> {
        self.decide(scoring, &Test { state: state.clone(), threshold, depth: 0, side: Side::First })
    }

    /// The earliest emitted of the moves from `state` that are worth its `value`.
    pub fn best_move<V: Scoring<S>>(
        &mut self,
        scoring: &V,
        state: &S::State,
        value: i64,
    ) -> Result<Option<Step<S>>, Error> {
        let (mut moves, mut outcome) = (List::new(), Ok(()));
        self.space.successors(state, |step, next| {
            outcome = outcome.and_then(|()| moves.try_push_state(self.budget, (step, next)));
        });
        outcome?;
        let has_moves = !moves.is_empty();
        for (step, next) in moves.drain(..) {
            let turn = scoring.turn(step);
            let (threshold, side) = (V::next_threshold(turn, value), Side::First.after(turn));
            let known = match scoring.ending(&next) {
                Some(ending) => Interval::exactly(ending),
                None => {
                    self.decide(scoring, &Test { state: next.clone(), threshold, depth: 1, side })?
                }
            };
            if V::worth(turn, known).low >= value {
                return Ok(Some((step, next)));
            }
        }
        match has_moves {
            true => Err(self.game(scoring).contradiction(0)),
            false => Ok(None),
        }
    }

    /// A position may be left undecided for the sake of one that is decided later. So the test is run
    /// again for as long as that leaves fewer undecided.
    fn decide(
        &mut self,
        scoring: &impl Scoring<S>,
        test: &Test<S::State>,
    ) -> Result<Interval, Error> {
        let mut undecided = usize::MAX;
        loop {
            let outcome = self.run(&self.game(scoring), test);
            self.minimax.restart();
            let value = outcome?;
            if value.decides(test.threshold) {
                return Ok(value);
            }
            if self.search.undecided.len() >= undecided {
                return Err(
                    match self.search.max_depth.filter(|_| self.search.has_met_max_depth) {
                        Some(limit) => self.budget.depth_error(limit),
                        None => Error::Cycle,
                    },
                );
            }
            undecided = self.search.undecided.len();
        }
    }

    fn run<V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        test: &Test<S::State>,
    ) -> Result<Interval, Error> {
        let mut counted = self.search.expanded;
        #[cfg(feature = "rayon")]
        let began = counted;
        #[cfg(feature = "rayon")]
        self.helpers.iter_mut().for_each(super::threads::Helper::dismiss);
        self.search.stamp = self.search.stamp.next();
        let mut answer = self.search.begin(game, &mut self.table, self.budget, test)?;
        loop {
            self.between_turns(game, self.search.expanded - counted)?;
            counted = self.search.expanded;
            if let Some(value) = answer {
                return Ok(value);
            }
            if self.search.has_met_points {
                let allowance = allowance(self.search.expanded, self.search.repeated);
                let table = &mut self.table;
                if let Some(value) =
                    self.minimax.take_turn(game, table, self.budget, test, allowance)?
                {
                    return Ok(value);
                }
            }
            #[cfg(feature = "rayon")]
            if self.has_helpers_for(counted - began) {
                answer = self.run_with_helpers(game, test)?;
                counted = self.search.expanded;
                continue;
            }
            let until_trials = self.trials.due.saturating_sub(counted).min(TURN_STEPS as u64);
            let steps = self.table.make_room(self.budget)?.min(until_trials as usize + 16);
            answer = self.search.run(game, &mut self.table, self.budget, steps)?;
        }
    }

    fn between_turns<V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        expanded: u64,
    ) -> Result<(), Error> {
        let progress = self.budget.progress_mut();
        progress.depth = progress.depth.max(self.search.depth());
        self.budget.tick(expanded)?;
        if self.search.expanded >= self.trials.due {
            #[cfg(not(bundled))]
            super::check::check_sample(game, self.budget, &self.search.sample)?;
            self.trials.hold(game, self.budget, &mut self.search)?;
        }
        Ok(())
    }
}
