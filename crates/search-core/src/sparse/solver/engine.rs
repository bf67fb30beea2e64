//! A solver's memory, and the running of one test: in turns, between which the table grows, progress
//! is reported, trials are held and promises are checked.

use super::allowance::{plies_beside, Allowance};
use super::alpha_beta::AlphaBeta;
use super::game::{Game, Scoring, Side, Step, Test};
use super::interval::Interval;
use super::order::Order;
use super::plain::{PlainSearch, Stage, Tally};
use super::table::Table;
use super::trials::Trials;
use super::window::Window;
use crate::budget::Budget;
use crate::sparse::rules::check_steady_at;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{heap_bytes, List};
use crate::Error;
use std::hash::Hash;

/// The most steps in a turn.
const TURN_STEPS: usize = 1024;
const FEWEST_STEPS: usize = 16;

pub(super) struct Engine<'a, S: Space, Y: Classify<S::State>> {
    space: &'a S,
    symmetry: &'a Y,
    pub budget: &'a mut Budget,
    pub table: Table<S::State>,
    pub search: AlphaBeta<S, Y>,
    pub trials: Trials,
    tally: Tally,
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
            tally: Tally::default(),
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
        self.table.has_dropped = false;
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
        self.decide(scoring, &Test::of(state, threshold), Window::null(threshold))
    }

    /// The same, as a step towards the exact value. If that is in `window`, it may be found at once.
    /// `threshold` must lie in `window`, or a finished plain search might not decide the test.
    pub fn test_towards_value(
        &mut self,
        scoring: &impl Scoring<S>,
        state: &S::State,
        threshold: i64,
        window: Window,
    ) -> Result<Interval, Error> {
        self.decide(scoring, &Test::of(state, threshold), window)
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
                    let test = Test { state: next.clone(), threshold, depth: 1, side };
                    self.decide(scoring, &test, Window::null(threshold))?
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
        window: Window,
    ) -> Result<Interval, Error> {
        let mut undecided = usize::MAX;
        loop {
            let value = self.run(&self.game(scoring), test, window)?;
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
        window: Window,
    ) -> Result<Interval, Error> {
        let mut counted = self.search.expanded;
        #[cfg(feature = "rayon")]
        let began = counted;
        #[cfg(feature = "rayon")]
        self.helpers.iter_mut().for_each(super::threads::Helper::dismiss);
        self.search.stamp = self.search.stamp.next();
        let mut answer = self.search.begin(game, &mut self.table, self.budget, test)?;
        let allowance = Allowance::new(game, self.budget, window, &self.tally, &self.search);
        let plies_left = self.search.max_depth.unwrap_or(u32::MAX).saturating_sub(test.depth);
        let new_plain = || PlainSearch::new(game, &test.state, window, plies_left, self.tally);
        let mut plain = answer.is_none().then(new_plain);
        loop {
            self.between_turns(game, self.search.expanded - counted)?;
            counted = self.search.expanded;
            if let Some(value) = answer {
                return Ok(value);
            }
            if let Some(value) = self.run_plain(game, &mut plain, allowance, test.depth)? {
                return Ok(value);
            }
            #[cfg(feature = "rayon")]
            if self.has_helpers_for(counted - began) {
                answer = self.run_with_helpers(game, test)?;
                counted = self.search.expanded;
                continue;
            }
            let until_trials = self.trials.due.saturating_sub(counted).min(TURN_STEPS as u64);
            // A solver's first turns are short, since the plain search's allowance grows with them.
            let steps = self
                .table
                .make_room(self.budget)?
                .min(until_trials.min(counted) as usize + FEWEST_STEPS);
            answer = self.search.run(game, &mut self.table, self.budget, steps)?;
        }
    }

    /// Lets the `plain` search of a position at this `depth` do what it may. Returns the answer if it
    /// gets that far. If it leaves the position to the tests, it is dropped.
    fn run_plain<V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        plain: &mut Option<PlainSearch<S, Y, V>>,
        allowance: Allowance,
        depth: u32,
    ) -> Result<Option<Interval>, Error> {
        let allowed_plies = plies_beside(self.search.depth());
        // Without its entries it would take exponential time.
        while let Some(search) = plain.as_mut().filter(|_| !self.table.has_dropped) {
            let positions = allowance.positions(&self.tally, &self.search).min(TURN_STEPS as u64);
            if positions == 0 || search.plies() > allowed_plies {
                // It does not wait in room that the tests may need.
                if search.bytes(self.budget) > self.budget.spare() / 2 {
                    break;
                }
                return Ok(None);
            }
            let steps = self.table.make_room(self.budget)?.min(positions as usize + FEWEST_STEPS);
            let stage = search.run(game, &mut self.table, self.budget, steps)?;
            let before = std::mem::replace(&mut self.tally, search.tally);
            let reached = depth + search.most_plies.saturating_sub(1) as u32;
            self.report(reached, self.tally.expanded - before.expanded)?;
            match stage {
                Stage::Running => {}
                Stage::Solved(value) => return Ok(Some(value)),
                Stage::LeftToTests => break,
            }
        }
        *plain = None;
        Ok(None)
    }

    fn report(&mut self, depth: u32, expanded: u64) -> Result<(), Error> {
        let progress = self.budget.progress_mut();
        progress.depth = progress.depth.max(depth);
        self.budget.tick(expanded)
    }

    fn between_turns<V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        expanded: u64,
    ) -> Result<(), Error> {
        self.report(self.search.depth(), expanded)?;
        if self.search.expanded >= self.trials.due {
            #[cfg(not(bundled))]
            super::check::check_sample(game, self.budget, &self.search.sample)?;
            self.trials.hold(game, self.budget, &mut self.search)?;
        }
        Ok(())
    }
}
