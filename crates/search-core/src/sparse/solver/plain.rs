//! Plain minimax, beside the tests, for games in which those repeat their work.
//!
//! Where many lines with different points meet in one position, a test asks about it again and again,
//! each time with another threshold. To work out every position's exact value once is then far less
//! work, if the game is small enough. Nothing tells in advance whether it is. So once much of a
//! test's work is repeated, minimax gets steps in proportion to that waste, and the first to finish
//! gives the answer. They share the table.

use super::access::Access;
use super::game::{Game, Position, Scoring, Test};
use super::interval::Interval;
use super::record::{Record, Stamp};
use super::table::Table;
use crate::budget::Budget;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{heap_bytes, List};
use crate::{Error, Turn};

/// The tests may search a position again for every so many that they search once. Kalah and Dots and
/// Boxes, which are far too large for minimax, stay below that.
const FRESH_PER_REPEAT: u64 = 3;
/// For each repeat beyond those, minimax may expand so many positions,
const POSITIONS_PER_REPEAT: u64 = 16;
/// but no more than so many times what the tests have.
const GREATEST_SHARE: u64 = 4;
/// It gives up this far beyond twice the depth of the tests. Bounds may keep those out of endless play.
const EXTRA_PLIES: u32 = 256;
const TURN_STEPS: usize = 1024;

/// A position on the line of play.
struct Frame<T, Y: Classify<T>> {
    position: Position<T, Y>,
    /// Of the move that led to it.
    turn: Turn,
    /// What its bounds and the table said of it.
    known: Interval,
    /// The best of the moves that are done with.
    best: i64,
    /// Where its own begin among the moves that wait.
    first: usize,
    /// How many positions had been expanded before it.
    began: u64,
}

pub(super) struct Minimax<T, Y: Classify<T>> {
    stage: Stage,
    frames: List<Frame<T, Y>>,
    waiting: List<(Turn, T)>,
    /// The positions that it has expanded, beside all tests so far.
    expanded: u64,
}

/// Beside the current test.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Running,
    Solved(i64),
    /// Its line would be too long, as it is where positions repeat, or memory is short.
    LeftToTests,
}

/// How many positions minimax may expand in all, when the tests have `expanded` so many, of which so
/// many were `repeated`.
pub(super) fn allowance(expanded: u64, repeated: u64) -> u64 {
    let fresh = expanded - repeated;
    let excess = repeated.saturating_sub(fresh / FRESH_PER_REPEAT);
    (excess * POSITIONS_PER_REPEAT).min(GREATEST_SHARE * expanded)
}

impl<T: Clone + Eq + std::hash::Hash, Y: Classify<T>> Minimax<T, Y> {
    pub fn new() -> Self {
        Minimax { stage: Stage::Waiting, frames: List::new(), waiting: List::new(), expanded: 0 }
    }

    /// Between two tests. It frees the line of play.
    pub fn restart(&mut self) {
        *self = Minimax { expanded: self.expanded, ..Minimax::new() };
    }

    /// Goes on until it has used its `allowance`. Returns the exact value of the position of `test` if
    /// it gets that far.
    pub fn take_turn<S: Space<State = T>, V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut Table<T>,
        budget: &mut Budget,
        test: &Test<T>,
        allowance: u64,
    ) -> Result<Option<Interval>, Error> {
        let deepest = budget.progress().depth.saturating_mul(2).saturating_add(EXTRA_PLIES);
        let plies = deepest.min(budget.max_depth().unwrap_or(u32::MAX)).saturating_sub(test.depth);
        while self.expanded < allowance && !table.has_dropped {
            match self.stage {
                Stage::Waiting
                    if self.waiting.has_spare_room(budget, heap_bytes(&test.state))? =>
                {
                    self.waiting.push((Turn::Continues(0), test.state.clone()));
                    self.stage = Stage::Running;
                }
                Stage::Running => {}
                _ => break,
            }
            let (before, steps) = (self.expanded, table.make_room(budget)?.min(TURN_STEPS));
            self.stage = self.run(game, table, budget, steps, plies as usize)?;
            budget.tick(self.expanded - before)?;
        }
        match self.stage {
            Stage::Solved(value) => return Ok(Some(Interval::exactly(value))),
            Stage::Running if !table.has_dropped => {}
            // The tests may need the room.
            _ => (self.frames, self.waiting) = (List::new(), List::new()),
        }
        Ok(None)
    }

    /// Takes so many `steps`, and expands no position that is more than so many `plies` on.
    fn run<S: Space<State = T>, V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut Table<T>,
        budget: &mut Budget,
        steps: usize,
        plies: usize,
    ) -> Result<Stage, Error> {
        for _ in 0..steps {
            let first = self.frames.last().map_or(0, |frame| frame.first);
            let next = if self.waiting.len() > first { self.waiting.pop() } else { None };
            let (turn, value) = match next {
                None => self.leave(game, table)?,
                Some((turn, state)) => match game.scoring.ending(&state) {
                    Some(ending) => (turn, ending),
                    None => {
                        let mut known = game.scoring.bounds(&state);
                        let position = Position::new(game.symmetry, state);
                        if let Some(record) = table.get(position.hash, &position.class) {
                            known = known.and(record.value());
                        }
                        if known.low == known.high {
                            (turn, known.low)
                        } else if self.frames.len() <= plies
                            && self.enter(game, budget, position, turn, known)?
                        {
                            continue;
                        } else {
                            return Ok(Stage::LeftToTests);
                        }
                    }
                },
            };
            let Some(parent) = self.frames.last_mut() else { return Ok(Stage::Solved(value)) };
            parent.best = parent.best.max(V::worth(turn, Interval::exactly(value)).low);
        }
        Ok(Stage::Running)
    }

    /// Adds `position` to the line, and its moves to those that wait. False if there is no room.
    #[inline(always)]
    fn enter<S: Space<State = T>, V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        budget: &mut Budget,
        position: Position<T, Y>,
        turn: Turn,
        known: Interval,
    ) -> Result<bool, Error> {
        let (first, waiting) = (self.waiting.len(), &mut self.waiting);
        let mut has_room = self.frames.has_spare_room(budget, 0);
        game.space.successors(
            position.state(),
            #[inline(always)]
            |step, next| {
                if waiting.len() == waiting.capacity() && has_room == Ok(true) {
                    has_room = waiting.has_spare_room(budget, heap_bytes(&next));
                }
                if waiting.len() < waiting.capacity() {
                    waiting.push((game.scoring.turn(step), next));
                }
            },
        );
        if has_room? {
            let best = if waiting.len() == first { V::NO_MOVE } else { Interval::WORST.low };
            self.frames.push(Frame { position, turn, known, best, first, began: self.expanded });
            self.expanded += 1;
            return Ok(true);
        }
        Ok(false)
    }

    /// Records the value of the latest position, whose moves are all done with.
    #[inline(always)]
    fn leave<S: Space<State = T>, V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut Table<T>,
    ) -> Result<(Turn, i64), Error> {
        let ply = self.frames.len() - 1;
        let Frame { ref position, turn, known, best, began, .. } = self.frames[ply];
        let value = Interval::exactly(best);
        if value.and(known).is_empty() {
            return Err(game.contradiction(ply));
        }
        table.put(
            position.hash,
            &position.class,
            Record::new(value, 0, Stamp::default(), self.expanded - began),
        );
        self.frames.truncate(ply);
        Ok((turn, best))
    }
}
