//! The sampled checks of a solver's promises: its symmetry and its bounds.
//!
//! The search itself notices bounds that contradict what it proves, but it never looks behind bounds
//! that spare it a search. So these checks do.

use super::access::Access;
use super::game::{Game, Position, Scoring};
use super::interval::Interval;
use super::sample::Sample;
use super::table::Table;
use crate::budget::{Budget, Calls, Promise};
use crate::check::states_to_hold;
use crate::sparse::check::{Measure, Question, Stop, SymmetryCheck};
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::hash_of;
use crate::{Error, Turn};
use std::collections::HashMap;

/// The calls of the rules in one dive of the check of bounds.
const DIVE_CALLS: u64 = 256;

/// Checks the promises near the position that a query asks about.
pub(super) fn check_round<S: Space, Y: Classify<S::State>, V: Scoring<S>>(
    game: &Game<S, Y, V>,
    budget: &mut Budget,
    state: &S::State,
) -> Result<(), Error> {
    if Y::HAS_CLASSES {
        with_symmetry_check(game, |check| check.check_round(budget, std::slice::from_ref(state)))?;
    }
    if game.scoring.has_promised_bounds() {
        let reach = Reach::of(budget, state, 0);
        budget.check_first(Promise::ScoreBounds, 100, |calls, _| {
            check_bounds(game, calls, state, reach)
        })?;
    }
    Ok(())
}

/// Checks them near the positions of `sample`, on the calls that its work earns.
pub(super) fn check_sample<S: Space, Y: Classify<S::State>, V: Scoring<S>>(
    game: &Game<S, Y, V>,
    budget: &mut Budget,
    sample: &Sample<S::State>,
) -> Result<(), Error> {
    for test in sample.tests.iter() {
        let work = sample.work / sample.tests.len() as u64;
        if Y::HAS_CLASSES {
            with_symmetry_check(game, |check| check.check_near(budget, &test.state, work))?;
        }
        if game.scoring.has_promised_bounds() {
            let reach = Reach::of(budget, &test.state, test.depth);
            budget.check_sample(Promise::ScoreBounds, work, |calls| {
                check_bounds(game, calls, &test.state, reach)
            })?;
        }
    }
    Ok(())
}

fn with_symmetry_check<S: Space, Y: Classify<S::State>, V: Scoring<S>>(
    game: &Game<S, Y, V>,
    check: impl FnOnce(&SymmetryCheck<S, Y>) -> Result<(), Error>,
) -> Result<(), Error> {
    // Only whether two are equal matters. A plain turn costs one, so a maximum depth counts plies.
    let cost_of = |step| match game.scoring.turn(step) {
        Turn::Ends(points) => 1 + 2 * u64::from(points as u32),
        Turn::Continues(points) => 2 + 2 * u64::from(points as u32),
    };
    let ending = |state: &S::State| game.scoring.ending(state);
    let question = &Question::new(Measure::Cost(&cost_of), Stop::SolverEnding(&ending));
    check(&SymmetryCheck { space: game.space, symmetry: game.symmetry, question })
}

/// How far a check may go.
#[derive(Clone, Copy)]
struct Reach {
    plies: usize,
    /// The positions that it may hold.
    positions: usize,
}

impl Reach {
    fn of<T: std::hash::Hash>(budget: &Budget, state: &T, depth: u32) -> Reach {
        let plies = budget.max_depth().map_or(u32::MAX, |most| most.saturating_sub(depth));
        Reach { plies: plies as usize, positions: states_to_hold(budget.spare(), state) }
    }
}

/// A position on the line of a dive.
struct Frame<T> {
    state: T,
    /// Of the move that led to it.
    turn: Turn,
    waiting: Vec<(Turn, T)>,
    best: Interval,
}

/// Works out scores from the ends of play upwards, with no pruning, and compares each with its bounds.
/// Where it stops short it trusts the bounds, so any contradiction is among the caller's own promises.
fn check_bounds<S: Space, Y: Classify<S::State>, V: Scoring<S>>(
    game: &Game<S, Y, V>,
    calls: &mut Calls,
    start: &S::State,
    reach: Reach,
) -> Result<(), Error> {
    loop {
        let left = calls.left();
        let is_complete = dive(game, calls, start, reach)?;
        if is_complete || calls.is_spent() || calls.left() == left {
            return Ok(());
        }
    }
}

/// Goes depth first, in an order of its own. Returns whether it saw all that there is.
fn dive<S: Space, Y: Classify<S::State>, V: Scoring<S>>(
    game: &Game<S, Y, V>,
    calls: &mut Calls,
    start: &S::State,
    reach: Reach,
) -> Result<bool, Error> {
    let (mut known, mut line) = (HashMap::new(), Vec::<Frame<S::State>>::new());
    let (seed, floor) = (calls.left(), calls.left().saturating_sub(DIVE_CALLS));
    let (mut next, mut held, mut is_complete) = (Some((Turn::Ends(0), start.clone())), 0, true);
    loop {
        let (turn, value) = if let Some((turn, state)) = next {
            let may_expand = calls.left() > floor
                && line.len() <= reach.plies
                && held + known.len() < reach.positions;
            if let Some(&value) = known.get(&state) {
                (turn, value)
            } else if let Some(ending) = game.scoring.ending(&state) {
                (turn, Interval::exactly(ending))
            } else if !may_expand {
                is_complete = false;
                (turn, game.scoring.bounds(&state))
            } else {
                let mut waiting = Vec::new();
                game.space.successors(&state, |step, next| {
                    waiting.push((game.scoring.turn(step), next));
                });
                calls.spend(waiting.len());
                held += waiting.len().saturating_sub(1);
                waiting.sort_by_cached_key(|(_, next)| hash_of(&(seed, next)));
                let best = if waiting.is_empty() { V::NO_MOVE } else { Interval::WORST.low };
                known.insert(state.clone(), game.scoring.bounds(&state));
                next = waiting.pop();
                line.push(Frame { state, turn, waiting, best: Interval::exactly(best) });
                continue;
            }
        } else {
            let Some(Frame { state, turn, best, .. }) = line.pop() else { break };
            let value = best.and(game.scoring.bounds(&state));
            known.insert(state, value);
            (turn, value)
        };
        if value.is_empty() {
            return Err(game.contradiction(line.len()));
        }
        let Some(frame) = line.last_mut() else { break };
        frame.best = frame.best.max(V::worth(turn, value));
        next = frame.waiting.pop();
        held -= usize::from(next.is_some());
    }
    Ok(is_complete)
}

/// Follows best play from `start`, whose value is proven, for as long as the table shows the way, and
/// up to so many `plies`. At each position, the moves must bear out the value.
pub(super) fn check_best_line<S: Space, Y: Classify<S::State>, V: Scoring<S>>(
    game: &Game<S, Y, V>,
    table: &mut Table<S::State>,
    (start, mut value): (&S::State, i64),
    plies: u64,
) -> Result<(), Error> {
    let mut state = start.clone();
    for ply in 0..plies as usize {
        let (mut best, mut candidates, mut chosen) = (None::<Interval>, 0, None);
        game.space.successors(&state, |step, next| {
            let (turn, ending) = (game.scoring.turn(step), game.scoring.ending(&next));
            let mut known = ending.map_or_else(|| game.scoring.bounds(&next), Interval::exactly);
            let is_open = ending.is_none();
            if is_open {
                let Position { class, hash, .. } = Position::new(game.symmetry, next.clone());
                known = table.get(hash, &class).map_or(known, |record| known.and(record.value()));
            }
            let worth = V::worth(turn, known);
            best = Some(best.map_or(worth, |best| best.max(worth)));
            candidates += usize::from(worth.high >= value);
            let is_proven = worth.low >= value;
            if is_open && worth.high >= value && (is_proven || chosen.is_none()) {
                chosen = Some((turn, next, is_proven));
            }
        });
        let best = best.unwrap_or(Interval::exactly(V::NO_MOVE));
        if best.and(Interval::exactly(value)).is_empty() {
            return Err(game.contradiction(ply));
        }
        (state, value) = match chosen.filter(|&(_, _, is_proven)| is_proven || candidates == 1) {
            Some((Turn::Ends(points), next, _)) => (next, i64::from(points) - value),
            Some((Turn::Continues(points), next, _)) => (next, value - i64::from(points)),
            None => break,
        };
    }
    Ok(())
}
