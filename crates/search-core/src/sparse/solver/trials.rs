//! Choosing the order of moves by trials.
//!
//! No order suits all games. So each time that the work has grown fourfold, a sample of the search's
//! own subtrees is searched again from an empty table, with and without each criterion. A criterion is
//! used while the trials, the later ones above all, show that it pays.

use super::alpha_beta::{AlphaBeta, STEP_COST};
use super::game::{Game, Scoring, Test};
use super::order::{Criterion, History, Order};
use super::sample::Sample;
use super::table::Table;
use crate::budget::Budget;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::Error;
use std::hash::Hash;

/// A search of fewer positions than this keeps no history and takes no sample.
const FIRST_SAMPLE: u64 = 256;
const FIRST_TRIALS: u64 = 2048;
/// A subtree of the sample is about this part of all the work, and at least so many positions.
const SUBTREE_SHARE: u64 = 512;
const SMALLEST_SUBTREE: u64 = 8;
const SUBTREES: usize = 8;
/// A trial gives a subtree up once it has taken so many times the least that it did in the search.
const PATIENCE: u64 = 12;
/// Cut-offs by search are rare at one in so many positions. Board games have one in two to six.
const POSITIONS_PER_RARE_CUT_OFF: u64 = 8;
/// Nim's subtrees cost 6 to 11 times the usual from an empty table, and most games' 2 to 4 times.
const TELLING_GROWTH: u64 = 5;
/// One trial is noisy, so it counts as a factor of at most e to this power, and earlier ones fade slowly.
const STRONGEST: f64 = 0.5;
const FADING: f64 = 0.8;

pub(super) struct Trials {
    /// The positions that the search is to have expanded by the next.
    pub due: u64,
    /// For each criterion, the logarithm of what it has multiplied the cost by.
    evidence: [f64; Criterion::ALL.len()],
    /// How many trials in a row have changed nothing.
    unchanged: u32,
}

impl Trials {
    pub fn new() -> Trials {
        Trials { due: FIRST_SAMPLE, evidence: Default::default(), unchanged: 0 }
    }

    /// Brings the order of `search` up to date, and has it take the next sample.
    pub fn hold<S: Space, Y: Classify<S::State>, V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        budget: &mut Budget,
        search: &mut AlphaBeta<S, Y>,
    ) -> Result<(), Error>
    where
        S::Move: Hash,
    {
        let growth = if self.unchanged < 3 { 4 } else { 16 };
        self.due = (search.expanded * growth).max(FIRST_TRIALS);
        let outcome = self.choose(game, budget, search).and_then(|()| {
            // The line of play has the first claim on a small limit.
            if budget.spare() > 8 * History::BYTES {
                search.history.begin(budget)?;
            }
            let size = (self.due / SUBTREE_SHARE).max(SMALLEST_SUBTREE);
            search.sample = Sample::new(budget, SUBTREES, size, self.due - search.expanded)?;
            Ok(())
        });
        match outcome {
            // The search may well fit where a trial beside it does not.
            Err(Error::MemoryLimit { .. }) => Ok(()),
            _ => outcome,
        }
    }

    fn choose<S: Space, Y: Classify<S::State>, V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        budget: &mut Budget,
        search: &mut AlphaBeta<S, Y>,
    ) -> Result<(), Error>
    where
        S::Move: Hash,
    {
        let mut sample = std::mem::replace(&mut search.sample, Sample::none());
        self.unchanged += 1;
        let cut_offs = std::mem::take(&mut search.cut_offs);
        // Where the first move nearly always cuts off, no order can do much better.
        if sample.tests.is_empty() || cut_offs.late <= cut_offs.all / 64 {
            return Ok(());
        }
        let is_good = cut_offs.late <= cut_offs.all / 8;
        let mut trial = Trial { game, budget, main: search, size: sample.size };
        // Without the table a subtree may be far larger, and then fewer of them must do.
        let usual_cost = search.cost / search.expanded * sample.size * SUBTREES as u64;
        let mut best = trial.run(search.order, &sample.tests, 3 * usual_cost)?;
        // If that is very few, the table does most of the work, and trials without it say little. Where
        // few cut-offs took any search, as in Nim, a smaller growth shows the same.
        let is_seldom_searched = cut_offs.all < sample.work / POSITIONS_PER_RARE_CUT_OFF;
        let cost_of_all = best.cost / best.subtrees as u64 * SUBTREES as u64;
        let has_grown = cost_of_all > TELLING_GROWTH * usual_cost;
        if 2 * best.subtrees < sample.tests.len() || is_seldom_searched && has_grown {
            return Ok(());
        }
        sample.tests.truncate(best.subtrees);
        for (criterion, evidence) in Criterion::ALL.into_iter().zip(&mut self.evidence) {
            let is_worth_trying = match criterion {
                Criterion::Points => search.has_met_points && !is_good,
                // It can do no more than bring forward a move that cuts off.
                Criterion::History => !is_good || best.order.has(criterion),
                Criterion::Replies => true,
            };
            if !is_worth_trying {
                continue;
            }
            let is_used = best.order.has(criterion);
            let other = trial.run(best.order.toggled(criterion), &sample.tests, 2 * best.cost)?;
            let loss = match other.subtrees < best.subtrees {
                true => STRONGEST,
                false => (other.logarithm - best.logarithm).clamp(-STRONGEST, STRONGEST),
            };
            *evidence = *evidence * FADING + if is_used { -loss } else { loss };
            if (*evidence < criterion.handicap()) != is_used {
                (best, self.unchanged) = (other, 0);
                sample.tests.truncate(best.subtrees);
            }
        }
        search.order = best.order;
        Ok(())
    }
}

struct Trial<'a, S: Space, Y: Classify<S::State>, V> {
    game: &'a Game<'a, S, Y, V>,
    budget: &'a mut Budget,
    main: &'a AlphaBeta<S, Y>,
    /// Of the sample's subtrees.
    size: u64,
}

/// How an order fared.
struct Showing {
    order: Order,
    /// How many subtrees were searched, and at what cost.
    subtrees: usize,
    cost: u64,
    /// The mean logarithm of their costs. The whole tree is about twice as deep as they are, so here
    /// the number of positions counts twice, and the cost of each once.
    logarithm: f64,
}

impl<S: Space, Y: Classify<S::State>, V: Scoring<S>> Trial<'_, S, Y, V>
where
    S::Move: Hash,
{
    /// Searches `tests` under `order`, and begins no more once they have cost `most`.
    fn run(&mut self, order: Order, tests: &[Test<S::State>], most: u64) -> Result<Showing, Error> {
        let (game, budget) = (self.game, &mut *self.budget);
        let (mut search, mut table) = (AlphaBeta::new(order, self.main.max_depth), Table::new());
        search.history = self.main.history.copy(budget)?;
        search.has_met_points = self.main.has_met_points;
        let mut showing = Showing { order, subtrees: 0, cost: 0, logarithm: 0.0 };
        for test in tests {
            (search.expanded, search.cost) = (0, 0);
            table.make_room(budget)?;
            let mut answer = search.begin(game, &mut table, budget, test)?;
            while answer.is_none() && search.expanded < PATIENCE * self.size {
                let before = search.expanded;
                let steps = table.make_room(budget)?.min(self.size.min(1024) as usize);
                answer = search.run(game, &mut table, budget, steps)?;
                budget.tick(search.expanded - before)?;
            }
            // A subtree that one order happens to dodge altogether must not outweigh the rest.
            let positions = (search.expanded + self.size / 2) as f64;
            let each = (search.cost + STEP_COST) as f64 / (search.expanded + 1) as f64;
            showing.logarithm += (positions * positions * each).ln();
            showing.subtrees += 1;
            showing.cost += search.cost;
            if showing.cost > most {
                break;
            }
        }
        showing.logarithm /= showing.subtrees as f64;
        Ok(showing)
    }
}
