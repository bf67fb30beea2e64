//! One test, by alpha-beta with a null window. The line of play is a list and not the call stack, so
//! it may be of any depth, and the search can pause after any step.

use super::access::Access;
use super::expand::{Child, Children, Standing};
use super::game::{Game, Position, Scoring, Side, Test};
use super::interval::{Interval, INFINITY};
use super::order::{CutOffs, History, Order, Priority, Slot};
use super::record::Record;
use super::repeats::{LineIndex, Undecided};
use super::sample::Sample;
use crate::budget::Budget;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::List;
use crate::{Error, Turn};
use std::hash::Hash;

/// What expanding a position costs, and each of its moves, where counting a reply costs one.
pub(super) const STEP_COST: u64 = 16;
const MOVE_COST: u64 = 4;
const LEAST_WORK_KEPT: u64 = 4;
/// Once a position's earlier moves have taken so much work, threads take different ones of the rest.
const LEAST_WORK_SHARED: u64 = 16;

/// A position on the line of play.
pub(super) struct Frame<T, Y: Classify<T>> {
    /// The move that led to it.
    pub child: Child<T, Y>,
    pub standing: Standing,
    /// Where its own begin among the moves tried.
    first_tried: usize,
    /// How many positions had been expanded before it.
    pub began: u64,
}

pub(super) struct AlphaBeta<T, Y: Classify<T>> {
    pub frames: List<Frame<T, Y>>,
    children: Children<T, Y>,
    /// The moves that each frame has taken.
    tried: List<Slot>,
    line: LineIndex,
    pub undecided: Undecided<T>,
    /// The depth of the first frame, and the greatest that is allowed.
    first_depth: u32,
    pub max_depth: Option<u32>,
    pub has_met_max_depth: bool,
    pub has_met_points: bool,
    pub order: Order,
    pub history: History,
    pub sample: Sample<T>,
    pub expanded: u64,
    /// Those of them that had been searched before.
    pub repeated: u64,
    /// What that was when the table last spared the search of a move that had been listed.
    reused_at: u64,
    pub cut_offs: CutOffs,
    /// Roughly in proportion to the time taken, but the same on every run.
    pub cost: u64,
}

impl<T: Clone + Eq + Hash + Sync, Y: Classify<T>> AlphaBeta<T, Y> {
    pub fn new(order: Order, max_depth: Option<u32>) -> Self {
        AlphaBeta {
            frames: List::new(),
            children: Children(List::new()),
            tried: List::new(),
            line: LineIndex::default(),
            undecided: Undecided::new(),
            first_depth: 0,
            max_depth,
            has_met_max_depth: false,
            has_met_points: false,
            order,
            history: History::default(),
            sample: Sample::none(),
            expanded: 0,
            repeated: 0,
            reused_at: 0,
            cut_offs: CutOffs::default(),
            cost: 0,
        }
    }

    /// Drops any test that is under way, and begins `test`. Returns the answer if that takes no search.
    pub fn begin<S: Space<State = T, Move = M>, M: Hash, V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut impl Access<T>,
        budget: &mut Budget,
        test: &Test<T>,
    ) -> Result<Option<Interval>, Error> {
        self.drop_frames_from(0);
        self.children.0.clear();
        if self.undecided.len() > 0 {
            self.undecided = Undecided::new();
        }
        (self.first_depth, self.has_met_max_depth) = (test.depth, false);
        let mut root = Child {
            position: Position::new(game.symmetry, test.state.clone()),
            known: game.scoring.bounds(&test.state),
            hint: 0,
            turn: Turn::Continues(0),
            priority: Priority::LAST,
            slot: Slot::default(),
            may_have_entry: true,
        };
        root.look_up(table);
        if root.known.is_empty() {
            return Err(game.contradiction(0));
        } else if root.known.decides(test.threshold) {
            return Ok(Some(root.known));
        }
        self.enter(game, table, budget, root, (test.threshold, test.side))
    }

    /// Goes on for so many `steps`. Returns what it has found once the test is over, which does not
    /// decide it if a position repeated or was too deep.
    pub fn run<S: Space<State = T, Move = M>, M: Hash, V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut impl Access<T>,
        budget: &mut Budget,
        steps: usize,
    ) -> Result<Option<Interval>, Error> {
        for _ in 0..steps {
            let Some(frame) = self.frames.last() else { break };
            let Standing { threshold, side, first, .. } = frame.standing;
            let tried = self.tried.len() - frame.first_tried;
            let work = self.expanded - frame.began;
            let next = match frame.standing.has_cut_off() {
                true => None,
                false => self.children.take_best(table, first, tried),
            };
            let answer = if let Some(mut child) = next {
                self.tried.try_push(budget, child.slot)?;
                self.has_met_points |= child.turn != Turn::Ends(0);
                let threshold = V::next_threshold(child.turn, threshold);
                // The search of an earlier move may have passed through it.
                if tried > 0 {
                    child.look_up(table);
                }
                if child.known.decides(threshold) || self.is_barred::<S, V>(&child, threshold) {
                    self.reused_at = self.expanded;
                    self.report::<S, V>(&child, child.known)
                } else {
                    if work >= LEAST_WORK_SHARED {
                        table.mark_busy(child.position.hash);
                    }
                    let side = side.after(child.turn);
                    self.enter(game, table, budget, child, (threshold, side))?
                }
            } else {
                let Some(frame) = self.frames.pop() else { break };
                self.line.pop();
                if frame.standing.has_cut_off() {
                    self.learn_from(&frame);
                }
                self.tried.truncate(frame.first_tried);
                self.leave(game, table, budget, frame)?
            };
            if answer.is_some() {
                return Ok(answer);
            }
        }
        Ok(None)
    }

    /// For a frame whose latest move has cut off.
    #[inline(always)]
    fn learn_from(&mut self, frame: &Frame<T, Y>) {
        let Some((&last, in_vain)) = self.tried[frame.first_tried..].split_last() else { return };
        let work = self.expanded - frame.began;
        self.cut_offs.all += 1;
        self.cut_offs.late += u64::from(!in_vain.is_empty());
        match self.has_met_points {
            true => self.history.reward(last, work),
            false => self.history.promote(last, in_vain, work),
        }
    }

    /// The depth of the next position to be entered.
    #[inline(always)]
    pub fn depth(&self) -> u32 {
        self.first_depth + self.frames.len() as u32
    }

    /// About what its line of play holds.
    #[cfg(feature = "rayon")]
    pub fn bytes(&self) -> u64 {
        (self.frames.capacity() * size_of::<Frame<T, Y>>()
            + self.children.0.capacity() * size_of::<Child<T, Y>>()) as u64
            + History::BYTES
    }

    fn plies_left(&self) -> u32 {
        self.max_depth.map_or(0, |most| most.saturating_sub(self.depth()))
    }

    /// Whether `child` is too deep, repeats a position of the line, or was searched in vain before.
    #[inline(always)]
    fn is_barred<S: Space, V: Scoring<S>>(&mut self, child: &Child<T, Y>, threshold: i64) -> bool {
        let Position { class, hash, .. } = &child.position;
        if self.max_depth.is_some_and(|most| self.depth() > most) {
            self.has_met_max_depth = true;
            return true;
        }
        let is_same = |ply: usize| self.frames[ply].child.position.class == *class;
        self.undecided.len() > 0 && self.undecided.contains(class, self.plies_left())
            || !V::limits_depth(threshold) && self.line.contains(*hash, is_same)
    }

    /// Expands the position of `child`, and adds it to the line unless that decides it.
    #[inline(always)]
    fn enter<S: Space<State = T, Move = M>, M: Hash, V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut impl Access<T>,
        budget: &mut Budget,
        child: Child<T, Y>,
        (threshold, side): (i64, Side),
    ) -> Result<Option<Interval>, Error> {
        let first = self.children.0.len();
        let mut standing =
            Standing { threshold, side, best: Interval::WORST, hint: child.hint, first };
        let state = child.position.state();
        let moves = self.children.list(game, table, budget, state, &mut standing)?;
        let listed = self.children.0.len();
        let needs_look_up = !table.is_in_cache() && !standing.has_cut_off();
        if needs_look_up && !self.children.look_up::<S, V>(table, &mut standing) {
            return Err(game.contradiction(self.frames.len() + 1));
        }
        let frame = Frame { child, standing, first_tried: self.tried.len(), began: self.expanded };
        self.expanded += 1;
        self.cost += STEP_COST + MOVE_COST * moves as u64;
        let open = self.children.0.len() - first;
        if first + open < listed {
            self.reused_at = self.expanded;
        }
        if open == 0 || frame.standing.has_cut_off() {
            return self.leave(game, table, budget, frame);
        }
        if open > 1 {
            self.cost += self.children.rank(game.space, self.order, &self.history, &frame.standing);
        }
        if self.frames.len() == self.frames.capacity() {
            let least = budget.states_in::<Frame<T, Y>>(1 << 10, 16);
            self.frames.make_room_for_states(budget, (2 * self.frames.len()).max(least))?;
        }
        self.line.push(budget, frame.child.position.hash)?;
        self.frames.push(frame);
        Ok(None)
    }

    /// Records what is known of a position that is done with, and is no longer on the line.
    #[inline(always)]
    fn leave<S: Space<State = T>, V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut impl Access<T>,
        budget: &mut Budget,
        Frame { child, mut standing, began, .. }: Frame<T, Y>,
    ) -> Result<Option<Interval>, Error> {
        if self.children.0.len() > standing.first {
            self.children.0.truncate(standing.first);
            standing.best.high = INFINITY;
        }
        let (value, work) = (standing.best.and(child.known), self.expanded - began);
        let Position { class, hash, .. } = &child.position;
        if value.is_empty() {
            return Err(game.contradiction(self.frames.len()));
        } else if !value.decides(standing.threshold) {
            let plies_left = self.plies_left();
            self.undecided.insert(budget, class, plies_left)?;
        } else if self.sample.wants(work, self.expanded) {
            let Standing { threshold, side, .. } = standing;
            let (state, depth) = (child.position.state().clone(), self.depth());
            self.sample.add(Test { state, threshold, depth, side }, self.expanded);
        }
        // A small subtree that owed nothing to the table is as quick to search again as to fetch.
        if work >= LEAST_WORK_KEPT || self.reused_at > began || table.is_in_cache() {
            self.repeated +=
                u64::from(table.put(*hash, class, Record::new(value, standing.hint, work)));
        }
        Ok(self.report::<S, V>(&child, value))
    }

    /// Tells the latest frame the `value` of its `child`. If there is none, that is the answer.
    #[inline(always)]
    fn report<S: Space, V: Scoring<S>>(
        &mut self,
        child: &Child<T, Y>,
        value: Interval,
    ) -> Option<Interval> {
        let Some(parent) = self.frames.last_mut() else { return Some(value) };
        parent.standing.offer(V::worth(child.turn, value), child.position.hash);
        None
    }

    fn drop_frames_from(&mut self, ply: usize) {
        if let Some(frame) = self.frames.get(ply) {
            self.tried.truncate(frame.first_tried);
        }
        while self.frames.len() > ply {
            self.frames.pop();
            self.line.pop();
        }
    }

    /// Gives up the search below the frame at `ply`, whose test another thread has decided.
    #[cfg(feature = "rayon")]
    pub fn accept(&mut self, ply: usize, value: Interval) {
        self.drop_frames_from(ply + 1);
        let frame = &mut self.frames[ply];
        self.children.0.truncate(frame.standing.first);
        self.tried.truncate(frame.first_tried);
        frame.standing.best.high = INFINITY;
        frame.child.known = frame.child.known.and(value);
    }
}
