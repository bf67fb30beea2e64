//! Plain alpha-beta, beside the tests: a wide window, and the moves one by one as they are emitted.
//!
//! It spends less on a position than a test does, and works out exact values where the tests would ask
//! about one position with many thresholds. But it orders nothing, so it is hopeless on a large board.
//! The two share the table, and the first to finish gives the answer.

use super::access::Access;
use super::game::{Game, Position, Scoring};
use super::interval::{Interval, INFINITY};
use super::record::{Record, Stamp};
use super::refutations::Refutations;
use super::table::Table;
use super::window::Window;
use crate::budget::Budget;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{heap_bytes, quick_hash_of, List};
use crate::{Error, Turn};
use std::mem::size_of;

/// The buckets of so many of a position's moves are fetched ahead, if the table is not in the cache.
const FETCHED: usize = 16;
/// Windows are given up while more than one position in so many is a repeat, after the first few.
const LEAST_POSITIONS_PER_REPEAT: u64 = 4;
const FIRST_REPEATS: u64 = 16;
/// A search of fewer positions than this keeps no filter of refutations.
const LEAST_FILTERED: u64 = 256;

/// What a solver's plain searches have seen of the game.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub expanded: u64,
    /// Those of them that had been searched before, and that a move with points has now led to.
    repeated: u64,
    /// The positions on the longest line.
    pub plies: usize,
    pub has_two_players: bool,
}

impl Tally {
    /// A window cuts little off where one player has all the moves. There, and where it makes for many
    /// repeats, it is less work to find each exact value once, as minimax does.
    #[inline(always)]
    fn do_windows_pay(&self) -> bool {
        self.has_two_players
            && self.repeated <= FIRST_REPEATS + self.expanded / LEAST_POSITIONS_PER_REPEAT
    }
}

#[derive(Clone, Copy)]
pub(super) enum Stage {
    Running,
    Solved(Interval),
    /// Its line is a cycle or too deep, a value is too great for the table, or memory is short.
    LeftToTests,
}

/// A position that needs a search.
struct Visit<T, Y: Classify<T>> {
    position: Position<T, Y>,
    /// Of the move that led to it.
    turn: Turn,
    /// What its bounds and the table say of it.
    known: Interval,
    window: Window,
}

/// A position on the line of play.
struct Frame<T, Y: Classify<T>> {
    visit: Visit<T, Y>,
    /// The best of the moves that are done with.
    best: i64,
    /// The places of its first move, and of the next to be taken.
    first: usize,
    next: usize,
    /// How many positions had been expanded before it.
    began: u64,
}

pub(super) struct PlainSearch<S: Space, Y: Classify<S::State>, V: Scoring<S>> {
    /// Until its first step.
    root: Option<Visit<S::State, Y>>,
    frames: List<Frame<S::State, Y>>,
    /// Those of every position on the line. `None` has been taken.
    moves: List<Option<(V::KeptTurn, S::State)>>,
    /// The plies from the root to the maximum depth.
    plies_left: usize,
    /// The positions on its own longest line.
    pub most_plies: usize,
    pub tally: Tally,
    /// How many positions had been expanded when the table last spared a search.
    reused_at: u64,
    refutations: Refutations,
}

impl<S: Space, Y: Classify<S::State>, V: Scoring<S>> PlainSearch<S, Y, V> {
    /// For a `state` that has no ending.
    pub fn new(
        game: &Game<S, Y, V>,
        state: &S::State,
        window: Window,
        plies_left: u32,
        tally: Tally,
    ) -> Self {
        let (position, known) =
            (Position::new(game.symmetry, state.clone()), game.scoring.bounds(state));
        let root =
            Some(Visit { position, turn: Turn::Continues(0), known, window: window.within(known) });
        PlainSearch {
            root,
            frames: List::new(),
            moves: List::new(),
            plies_left: plies_left as usize,
            most_plies: 0,
            tally,
            reused_at: 0,
            refutations: Refutations::default(),
        }
    }

    /// The positions on its line.
    pub fn plies(&self) -> usize {
        self.frames.len()
    }

    /// About what its line holds.
    pub fn bytes(&self, budget: &Budget) -> u64 {
        let frames = self.frames.capacity() * size_of::<Frame<S::State, Y>>();
        let moves = self.moves.capacity() * size_of::<(V::KeptTurn, S::State)>();
        let states = self.frames.capacity() + self.moves.capacity();
        (frames + moves) as u64 + states as u64 * budget.heap_per_state
    }

    /// Takes so many `steps`.
    pub fn run(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut Table<S::State>,
        budget: &mut Budget,
        steps: usize,
    ) -> Result<Stage, Error> {
        // A class is too dear to work out for a move that may never be taken.
        let is_test = self.frames.first().is_some_and(|root| root.visit.window.is_null());
        if is_test && !Y::HAS_CLASSES && self.tally.expanded >= LEAST_FILTERED {
            self.refutations.make_room(budget, steps)?;
        }
        for _ in 0..steps {
            let stage = match self.next_visit(game, table) {
                Some(_) if self.frames.len() > self.plies_left => Stage::LeftToTests,
                Some(visit) if self.closes_cycle(&visit.position) => Stage::LeftToTests,
                Some(visit) => self.enter(game, table, budget, visit)?,
                None => self.leave(game, table)?,
            };
            if !matches!(stage, Stage::Running) {
                return Ok(stage);
            }
        }
        Ok(Stage::Running)
    }

    /// Goes through the latest position's moves, up to a cut-off or to one that needs a search.
    #[inline(always)]
    fn next_visit(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut Table<S::State>,
    ) -> Option<Visit<S::State, Y>> {
        let Some(frame) = self.frames.last_mut() else { return self.root.take() };
        let (mut best, window, end) = (frame.best, frame.visit.window, self.moves.len());
        let mut moves = self.moves[frame.next..].iter_mut();
        let enough = window.enough;
        while best < enough {
            let Some((turn, state)) = moves.next().and_then(Option::take) else { break };
            let turn = turn.into();
            if let Some(ending) = game.scoring.ending(&state) {
                best = best.max(V::exact_worth(turn, ending));
                continue;
            }
            let bounds = game.scoring.bounds(&state);
            let position = Position::new(game.symmetry, state);
            let record = table.get(position.hash, &position.class);
            let known = record.map_or(bounds, |record| bounds.and(record.value()));
            let window = window.above(best).after::<S, V>(turn);
            if let Some(value) = window.settle(known) {
                best = best.max(V::exact_worth(turn, value));
                self.reused_at = self.tally.expanded;
                if best >= enough {
                    self.refutations.insert(position.hash);
                }
                continue;
            }
            (frame.best, frame.next) = (best, end - moves.len());
            self.tally.repeated += u64::from(record.is_some() && turn != Turn::Ends(0));
            self.tally.has_two_players |= matches!(turn, Turn::Ends(_));
            let window = if self.tally.do_windows_pay() { window } else { Window::ANY };
            return Some(Visit { position, turn, known, window: window.within(known) });
        }
        frame.best = best;
        None
    }

    /// What a move from `first` on is worth at least, if that is `enough` and the filter leads to it.
    #[inline(always)]
    fn known_cut_off(&self, table: &mut Table<S::State>, first: usize, enough: i64) -> Option<i64> {
        if self.refutations.is_empty() {
            return None;
        }
        for (turn, next) in self.moves[first..].iter().flatten() {
            let hash = quick_hash_of(next);
            if !self.refutations.may_contain(hash) {
                continue;
            }
            let worth = table.get(hash, next).map(|it| V::worth((*turn).into(), it.value()).low);
            if worth.is_some_and(|worth| worth >= enough) {
                return worth;
            }
        }
        None
    }

    /// Brent's test for a cycle: a position is compared with the latest one whose place on the line is
    /// a power of two.
    #[inline(always)]
    fn closes_cycle(&self, position: &Position<S::State, Y>) -> bool {
        self.frames.len().checked_ilog2().is_some_and(|power| {
            let earlier = &self.frames[(1 << power) - 1].visit.position;
            earlier.hash == position.hash && earlier.class == position.class
        })
    }

    /// Expands a position, and adds it to the line.
    #[inline(always)]
    fn enter(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut Table<S::State>,
        budget: &mut Budget,
        visit: Visit<S::State, Y>,
    ) -> Result<Stage, Error> {
        let (first, moves) = (self.moves.len(), &mut self.moves);
        let mut has_room = self.frames.has_spare_room(budget, 0);
        game.space.successors(
            visit.position.state(),
            #[inline(always)]
            |step, next| {
                if moves.len() == moves.capacity() && has_room == Ok(true) {
                    has_room = moves.has_spare_room(budget, heap_bytes(&next));
                }
                if moves.len() < moves.capacity() {
                    moves.push(Some((game.scoring.turn(step).into(), next)));
                }
            },
        );
        if !has_room? {
            return Ok(Stage::LeftToTests);
        }
        let (began, mut best) = (self.tally.expanded, -INFINITY);
        self.tally.expanded += 1;
        if moves.len() == first {
            best = V::NO_MOVE;
        } else if let Some(worth) = self.known_cut_off(table, first, visit.window.enough) {
            (best, self.reused_at) = (worth, self.tally.expanded);
        } else if !table.is_in_cache() && !Y::HAS_CLASSES {
            for (_, next) in self.moves[first..].iter().take(FETCHED).flatten() {
                table.prefetch_bucket(quick_hash_of(next));
            }
        }
        self.frames.push(Frame { visit, best, first, next: first, began });
        self.most_plies = self.most_plies.max(self.frames.len());
        self.tally.plies = self.tally.plies.max(self.most_plies);
        Ok(Stage::Running)
    }

    /// Records what is known of the latest position, which is done with.
    #[inline(always)]
    fn leave(&mut self, game: &Game<S, Y, V>, table: &mut Table<S::State>) -> Result<Stage, Error> {
        let ply = self.frames.len() - 1;
        let Frame { ref visit, best, first, began, .. } = self.frames[ply];
        let Visit { ref position, turn, known, window } = *visit;
        let (value, work) = (window.proven_by(best).and(known), self.tally.expanded - began);
        if value.is_empty() {
            return Err(game.contradiction(ply));
        } else if !Record::can_hold(best) {
            return Ok(Stage::LeftToTests);
        }
        if table.is_worth_keeping(work, self.reused_at > began) {
            let record = Record::new(value, 0, Stamp::default(), work);
            table.put(position.hash, &position.class, record);
        }
        let hash = position.hash;
        self.moves.truncate(first);
        self.frames.truncate(ply);
        let Some(parent) = self.frames.last_mut() else { return Ok(Stage::Solved(value)) };
        parent.best = parent.best.max(V::exact_worth(turn, best));
        if parent.best >= parent.visit.window.enough {
            self.refutations.insert(hash);
        }
        Ok(Stage::Running)
    }
}
