//! One test, by alpha-beta with a null window. The line of play is a list and not the call stack, so
//! it may be of any depth, and the search can pause after any step.

use super::access::Access;
use super::expand::{Child, Children, Standing};
use super::game::{Game, Position, Scoring, Side, Test};
use super::interval::{Interval, INFINITY};
use super::order::{CutOffs, History, Order, Priority, Slot};
use super::record::{Record, Stamp};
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
/// Once a position's earlier moves have taken so much work, threads take different ones of the rest.
const LEAST_WORK_SHARED: u64 = 16;

/// A position on the line of play.
struct Frame {
    /// The place among the children of the move that led to it.
    place: usize,
    standing: Standing,
    /// How many of its moves have been taken, and the place of the latest.
    tried: usize,
    latest: usize,
    /// How many positions had been expanded before it.
    began: u64,
}

/// A position that is to be expanded, with its test.
struct Visit {
    /// Among the children.
    place: usize,
    threshold: i64,
    side: Side,
}

pub(super) struct AlphaBeta<S: Space, Y: Classify<S::State>> {
    /// The position of a test that has yet to take its first step.
    root: Option<Visit>,
    frames: List<Frame>,
    children: Children<S, Y>,
    line: LineIndex,
    pub undecided: Undecided<S::State>,
    /// The depth of the first frame, and the greatest that is allowed.
    first_depth: u32,
    pub max_depth: Option<u32>,
    pub has_met_max_depth: bool,
    pub has_met_points: bool,
    pub order: Order,
    pub history: History,
    pub sample: Sample<S::State>,
    pub expanded: u64,
    /// Those of them that the same test had searched before, with another threshold.
    pub repeated: u64,
    /// Those that the table cut off, before any of their moves was searched.
    pub cut_by_table: u64,
    /// Of the current test, on every thread.
    pub stamp: Stamp,
    /// What `expanded` was when the table last spared the search of a move that had been listed.
    reused_at: u64,
    pub cut_offs: CutOffs,
    /// Roughly in proportion to the time taken, but the same on every run.
    pub cost: u64,
}

impl<S: Space, Y: Classify<S::State>> AlphaBeta<S, Y>
where
    S::Move: Hash,
{
    pub fn new(order: Order, max_depth: Option<u32>) -> Self {
        AlphaBeta {
            root: None,
            frames: List::new(),
            children: Children::new(),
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
            cut_by_table: 0,
            stamp: Stamp::default(),
            reused_at: 0,
            cut_offs: CutOffs::default(),
            cost: 0,
        }
    }

    /// Drops any test that is under way, and begins `test`. Returns the answer if that takes no search.
    pub fn begin<V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut impl Access<S::State>,
        budget: &mut Budget,
        test: &Test<S::State>,
    ) -> Result<Option<Interval>, Error> {
        self.drop_frames_from(0);
        self.root = None;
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
        self.children.begin(budget, root)?;
        self.root = Some(Visit { place: 0, threshold: test.threshold, side: test.side });
        Ok(None)
    }

    /// Goes on for so many `steps`. Returns what it has found once the test is over, which does not
    /// decide it if a position repeated or was too deep.
    pub fn run<V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut impl Access<S::State>,
        budget: &mut Budget,
        steps: usize,
    ) -> Result<Option<Interval>, Error> {
        for _ in 0..steps {
            let frame = match self.pop_if_done() {
                Some(frame) => frame,
                None => {
                    let Some(visit) = self.next_visit::<V>(table) else { continue };
                    let Some(frame) = self.enter(game, table, budget, visit)? else { continue };
                    frame
                }
            };
            if let Some(answer) = self.leave(game, table, budget, frame)? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    /// Takes the latest frame off the line, if it has cut off or has no move left.
    #[inline(always)]
    fn pop_if_done(&mut self) -> Option<Frame> {
        let Frame { standing, tried, .. } = self.frames.last()?;
        if !standing.has_cut_off() && standing.first + tried < self.children.open.len() {
            return None;
        }
        let frame = self.frames.pop()?;
        self.line.pop();
        // A frame that another thread has decided has no moves left to learn from.
        if frame.standing.has_cut_off() && frame.tried > 0 {
            self.learn_from(&frame);
        }
        Some(frame)
    }

    /// Takes the latest frame's next move. If its position needs no search, that is reported at once.
    #[inline(always)]
    fn next_visit<V: Scoring<S>>(&mut self, table: &mut impl Access<S::State>) -> Option<Visit> {
        let Some(frame) = self.frames.last_mut() else { return self.root.take() };
        let Standing { threshold, side, first, .. } = frame.standing;
        let place = self.children.take_best(table, first, frame.tried);
        let child = &mut self.children.open[place];
        // The search of an earlier move may have passed through it.
        if frame.tried > 0 {
            child.look_up(table);
        }
        (frame.tried, frame.latest) = (frame.tried + 1, place);
        let (turn, known, hash) = (child.turn, child.known, child.position.hash);
        let (threshold, began) = (V::next_threshold(turn, threshold), frame.began);
        self.has_met_points |= turn != Turn::Ends(0);
        if known.decides(threshold) || self.is_barred::<V>(place, threshold) {
            self.reused_at = self.expanded;
            self.report::<V>(turn, hash, known);
            return None;
        }
        if self.expanded - began >= LEAST_WORK_SHARED {
            table.mark_busy(hash);
        }
        Some(Visit { place, threshold, side: side.after(turn) })
    }

    /// For a frame whose latest move has cut off.
    #[inline(always)]
    fn learn_from(&mut self, frame: &Frame) {
        let (children, work) = (&self.children.open, self.expanded - frame.began);
        let cut_off = children[frame.latest].slot;
        self.cut_offs.all += 1;
        self.cut_offs.late += u64::from(frame.tried > 1);
        if self.has_met_points {
            self.history.reward(cut_off, work);
        } else if frame.tried > 1 {
            let in_vain = (frame.standing.first..children.len()).filter(|&place| {
                place != frame.latest && children[place].priority == Priority::TAKEN
            });
            self.history.promote(cut_off, in_vain.map(|place| children[place].slot), work);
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
        (self.frames.capacity() * size_of::<Frame>() + self.children.bytes()) as u64
            + History::BYTES
    }

    /// The positions on the line of play, each with the threshold of its test.
    #[cfg(feature = "rayon")]
    pub fn line_of_play(&self) -> impl Iterator<Item = (&Position<S::State, Y>, i64)> {
        let children = &self.children.open;
        self.frames.iter().map(|frame| (&children[frame.place].position, frame.standing.threshold))
    }

    fn plies_left(&self) -> u32 {
        self.max_depth.map_or(0, |most| most.saturating_sub(self.depth()))
    }

    /// Whether the position at `place` is too deep, repeats one of the line, or was searched in vain before.
    #[inline(always)]
    fn is_barred<V: Scoring<S>>(&mut self, place: usize, threshold: i64) -> bool {
        if self.max_depth.is_some_and(|most| self.depth() > most) {
            self.has_met_max_depth = true;
            return true;
        }
        let children = &self.children.open;
        let Position { class, hash, .. } = &children[place].position;
        let is_same = |ply: usize| children[self.frames[ply].place].position.class == *class;
        self.undecided.len() > 0 && self.undecided.contains(class, self.plies_left())
            || !V::limits_depth(threshold) && self.line.contains(*hash, is_same)
    }

    /// Expands a position, and adds it to the line. If that already decides it, its frame is returned.
    #[inline(always)]
    fn enter<V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut impl Access<S::State>,
        budget: &mut Budget,
        Visit { place, threshold, side }: Visit,
    ) -> Result<Option<Frame>, Error> {
        let (first, child) = (self.children.open.len(), &self.children.open[place]);
        let (hint, hash) = (child.hint, child.position.hash);
        let mut standing =
            Standing { threshold, side, best: Interval::WORST, hint, first, has_new_hint: false };
        let moves = self.children.emit(game, budget, place, &mut standing)?;
        let depth = self.frames.len() + 1;
        let spared = self.children.sift(game, table, budget, &mut standing, depth)?;
        // No move has been searched yet, so only the table can have given a hint.
        self.cut_by_table += u64::from(standing.has_new_hint);
        let frame = Frame { place, standing, tried: 0, latest: first, began: self.expanded };
        self.expanded += 1;
        self.cost += STEP_COST + MOVE_COST * moves as u64;
        if spared > 0 {
            self.reused_at = self.expanded;
        }
        let open = self.children.open.len() - first;
        if open == 0 || frame.standing.has_cut_off() {
            return Ok(Some(frame));
        }
        if open > 1 {
            self.cost += self.children.rank(game.space, self.order, &self.history, &frame.standing);
        }
        if self.frames.len() == self.frames.capacity() {
            self.frames.make_room(budget, (2 * self.frames.len()).max(16))?;
        }
        self.line.push(budget, hash)?;
        self.frames.push(frame);
        Ok(None)
    }

    /// Records what is known of a position that is done with, and is no longer on the line.
    #[inline(always)]
    fn leave<V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut impl Access<S::State>,
        budget: &mut Budget,
        Frame { place, mut standing, tried, began, .. }: Frame,
    ) -> Result<Option<Interval>, Error> {
        if standing.first + tried < self.children.open.len() {
            standing.best.high = INFINITY;
        }
        self.children.open.truncate(standing.first);
        let child = &self.children.open[place];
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
        if table.is_worth_keeping(work, self.reused_at > began) {
            let earlier =
                table.put(*hash, class, Record::new(value, standing.hint, self.stamp, work));
            // A record that decides this test is another thread's work on the same, and no repeat.
            let is_repeat =
                |it: Record| it.stamp() == self.stamp && !it.value().decides(standing.threshold);
            self.repeated += u64::from(earlier.is_some_and(is_repeat));
        }
        Ok(self.report::<V>(child.turn, *hash, value))
    }

    /// Tells the latest frame the `value` of the position with this `hash`, to which one of its moves
    /// leads. If there is no frame, that is the answer.
    #[inline(always)]
    fn report<V: Scoring<S>>(
        &mut self,
        turn: Turn,
        hash: u64,
        value: Interval,
    ) -> Option<Interval> {
        let Some(parent) = self.frames.last_mut() else { return Some(value) };
        parent.standing.offer(V::worth(turn, value), hash);
        None
    }

    fn drop_frames_from(&mut self, ply: usize) {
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
        self.children.open.truncate(frame.standing.first);
        frame.tried = 0;
        frame.standing.best.high = INFINITY;
        let known = &mut self.children.open[frame.place].known;
        *known = known.and(value);
    }
}
