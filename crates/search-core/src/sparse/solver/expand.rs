//! The moves of one position: which of them need a search, and in what order.
//!
//! All that is cheap comes first. Endings, bounds and the table are asked about every move before any
//! is searched, as one of them often decides the test.

use super::access::Access;
use super::game::{Game, Position, Scoring, Side, Step};
use super::interval::{Interval, INFINITY};
use super::order::{hint_of, Criterion, History, Order, Priority, Slot};
use crate::budget::Budget;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{heap_bytes, List};
use crate::{Error, Turn};
use std::hash::Hash;

/// A move that may need a search, with the position after it.
pub(super) struct Child<T, Y: Classify<T>> {
    pub position: Position<T, Y>,
    /// Of that position, for the player to move there.
    pub known: Interval,
    /// From that position's record.
    pub hint: u16,
    pub turn: Turn,
    pub priority: Priority,
    pub slot: Slot,
    /// As of when its position was listed.
    pub may_have_entry: bool,
}

impl<T: Clone + Eq + Hash, Y: Classify<T>> Child<T, Y> {
    /// A key to sort by. With a closure, the sort would be compiled again for each kind of table.
    fn priority(&self) -> Priority {
        self.priority
    }

    /// Adds what the table knows.
    #[inline(always)]
    pub fn look_up(&mut self, table: &mut impl Access<T>) {
        if let Some(record) = table.get(self.position.hash, &self.position.class) {
            (self.known, self.hint) = (self.known.and(record.value()), record.hint());
        }
    }
}

/// How the test of one position stands.
pub(super) struct Standing {
    pub threshold: i64,
    pub side: Side,
    /// The best of the moves that are done with.
    pub best: Interval,
    /// The move that reached the threshold, now or in an earlier test.
    pub hint: u16,
    /// Whether it was now.
    pub has_new_hint: bool,
    /// Where its moves begin among the [`Children`].
    pub first: usize,
}

impl Standing {
    #[inline(always)]
    pub fn has_cut_off(&self) -> bool {
        self.best.low >= self.threshold
    }

    /// Counts a move that is `worth` so much, and leads to a position with this hash.
    #[inline(always)]
    pub fn offer(&mut self, worth: Interval, hash: u64) {
        self.best = self.best.max(worth);
        if worth.low >= self.threshold {
            (self.hint, self.has_new_hint) = (hint_of(hash), true);
        }
    }
}

/// The table is asked about up to so many moves at once, if it is not in the cache.
const BATCH: usize = 16;
/// One of the first few moves often cuts off. After so many, sorting once is cheaper than finding each.
const PICKED: usize = 8;
/// From so many on, one position's moves are thinned before their list grows.
const MANY: usize = 256;

/// The moves that need a search along the line of play, the latest position's last. They stay in their
/// places while they are searched, as copying them would take much of a small position's time.
pub(super) struct Children<S: Space, Y: Classify<S::State>> {
    pub open: List<Child<S::State, Y>>,
    /// One position's moves, straight from the rules. A state that is looked up as it is emitted has
    /// only just been written, and the processor then cannot overlap one look-up with the next.
    emitted: List<Step<S>>,
}

impl<S: Space, Y: Classify<S::State>> Children<S, Y>
where
    S::Move: Hash,
{
    pub fn new() -> Self {
        Children { open: List::new(), emitted: List::new() }
    }

    /// Drops all but the `root` of a new test, whose place is 0.
    pub fn begin(&mut self, budget: &mut Budget, root: Child<S::State, Y>) -> Result<(), Error> {
        self.open.clear();
        if self.open.capacity() == 0 {
            self.open.grow_for_states(budget, budget.heap_per_state)?;
        }
        self.open.push(root);
        Ok(())
    }

    /// Asks the rules for the moves of the position at `place`, and returns how many are listed.
    #[inline(always)]
    pub fn emit<V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        budget: &mut Budget,
        place: usize,
        standing: &mut Standing,
    ) -> Result<usize, Error> {
        let (emitted, mut outcome) = (&mut self.emitted, Ok(()));
        emitted.clear();
        game.space.successors(
            self.open[place].position.state(),
            #[inline(always)]
            |step, next| {
                // The rules cannot be stopped, so a failure waits until they return.
                if emitted.len() == emitted.capacity() && outcome.is_ok() {
                    outcome = make_room(emitted, game.scoring, budget, standing, heap_bytes(&next));
                }
                if emitted.len() < emitted.capacity() {
                    emitted.push((step, next));
                }
            },
        );
        outcome.map(|()| emitted.len())
    }

    /// Keeps those of the emitted moves that their endings, their bounds and the table leave open. It
    /// stops at a cut-off. They lead to positions at this `depth`. Returns how many the table has
    /// decided, if it is not in the cache.
    #[inline(always)]
    pub fn sift<V: Scoring<S>>(
        &mut self,
        game: &Game<S, Y, V>,
        table: &mut impl Access<S::State>,
        budget: &mut Budget,
        standing: &mut Standing,
        depth: usize,
    ) -> Result<usize, Error> {
        let Children { open, emitted } = self;
        let (count, is_in_cache) = (emitted.len(), table.is_in_cache());
        let (mut batch, mut spared) = (open.len(), 0);
        for (place, (step, next)) in emitted.drain(..).enumerate() {
            if standing.has_cut_off() {
                standing.best.high = INFINITY;
                break;
            }
            let turn = game.scoring.turn(step);
            if let Some(ending) = game.scoring.ending(&next) {
                standing.best = standing.best.max(V::worth(turn, Interval::exactly(ending)));
                continue;
            }
            let (mut known, threshold) =
                (game.scoring.bounds(&next), V::next_threshold(turn, standing.threshold));
            // Bounds that hold nothing go on to be reported.
            if known.decides(threshold) && !known.is_empty() {
                standing.best = standing.best.max(V::worth(turn, known));
                continue;
            }
            let (position, mut hint) = (Position::new(game.symmetry, next), 0);
            if !is_in_cache {
                table.prefetch_bucket(position.hash);
            } else if let Some(record) = table.get(position.hash, &position.class) {
                (known, hint) = (known.and(record.value()), record.hint());
                if known.decides(threshold) && !known.is_empty() {
                    standing.offer(V::worth(turn, known), position.hash);
                    continue;
                }
            }
            if known.is_empty() {
                return Err(game.contradiction(depth));
            }
            if open.len() == open.capacity() {
                open.grow_for_states(budget, heap_bytes(&position.class))?;
            }
            let (priority, slot) = (Priority::as_emitted(place), Slot::of(&step, standing.side));
            open.push(Child { position, known, hint, turn, priority, slot, may_have_entry: true });
            if !is_in_cache && open.len() - batch == BATCH {
                spared += look_up(game, open, batch, table, standing, depth)?;
                batch = open.len();
            }
        }
        if count == 0 {
            standing.best = Interval::exactly(V::NO_MOVE);
        } else if !is_in_cache && !standing.has_cut_off() {
            spared += look_up(game, open, batch, table, standing, depth)?;
        }
        Ok(spared)
    }

    /// Gives the moves their priorities. Returns the cost of counting replies, if `order` does.
    #[inline(always)]
    pub fn rank(&mut self, space: &S, order: Order, history: &History, standing: &Standing) -> u64 {
        let mut cost = 0;
        for child in &mut self.open[standing.first..] {
            child.priority.add_hint(hint_of(child.position.hash) == standing.hint);
            if order.has(Criterion::Points) {
                child.priority.add_points(child.turn);
            }
            if order.has(Criterion::History) {
                child.priority.add_history(history.merit(child.slot));
            }
            if order.has(Criterion::Replies) && matches!(child.turn, Turn::Ends(_)) {
                let mut replies = 0;
                space.successors(child.position.state(), |_, _| replies += 1);
                child.priority.add_replies(replies);
                cost += 2 + replies as u64;
            }
        }
        cost
    }

    /// Takes the next move of the latest position, after so many have been `tried`, and returns its
    /// place. There must be one. A move that another thread is searching waits until the rest are done,
    /// by when its answer may be in the table.
    #[inline(always)]
    pub fn take_best(
        &mut self,
        table: &impl Access<S::State>,
        first: usize,
        tried: usize,
    ) -> usize {
        let children = &mut self.open[first..];
        if tried == PICKED {
            children.sort_unstable_by_key(Child::priority);
        }
        loop {
            let best = match tried.checked_sub(PICKED) {
                None => place_of_best(children),
                Some(since_sorting) => children.len() - 1 - since_sorting,
            };
            let child = &mut children[best];
            if !table.is_busy(child.position.hash) || child.priority == Priority::LAST {
                child.priority = Priority::TAKEN;
                return first + best;
            }
            child.priority = Priority::LAST;
            if tried >= PICKED {
                // This upsets the order, but after so many moves in vain that hardly matters.
                children.swap(PICKED, best);
            }
        }
    }

    /// About what it holds.
    #[cfg(feature = "rayon")]
    pub fn bytes(&self) -> usize {
        self.open.capacity() * size_of::<Child<S::State, Y>>()
            + self.emitted.capacity() * size_of::<Step<S>>()
    }
}

/// Makes room for another of the `emitted` moves. If they are many, those that need neither the table
/// nor a search are counted and dropped, so that any number of them fits.
#[cold]
fn make_room<S: Space, V: Scoring<S>>(
    emitted: &mut List<Step<S>>,
    scoring: &V,
    budget: &mut Budget,
    standing: &mut Standing,
    heap_bytes: u64,
) -> Result<(), Error> {
    if emitted.len() >= MANY {
        emitted.retain(|(step, next)| {
            let known =
                scoring.ending(next).map_or_else(|| scoring.bounds(next), Interval::exactly);
            let worth = V::worth(scoring.turn(*step), known);
            let is_decided = worth.decides(standing.threshold) && !known.is_empty();
            if is_decided {
                standing.best = standing.best.max(worth);
            }
            !is_decided
        });
    }
    match 2 * emitted.len() < emitted.capacity() {
        true => Ok(()),
        false => emitted.grow_for_states(budget, heap_bytes),
    }
}

#[inline(always)]
fn place_of_best<T, Y: Classify<T>>(children: &[Child<T, Y>]) -> usize {
    let (mut best, mut top) = (0, Priority::TAKEN);
    for (place, child) in children.iter().enumerate() {
        if child.priority > top {
            (best, top) = (place, child.priority);
        }
    }
    best
}

/// Takes out those of the `open` moves, from `first` on, that the table decides, and counts them.
#[inline(always)]
fn look_up<S: Space, Y: Classify<S::State>, V: Scoring<S>>(
    game: &Game<S, Y, V>,
    open: &mut Vec<Child<S::State, Y>>,
    first: usize,
    table: &mut impl Access<S::State>,
    standing: &mut Standing,
    depth: usize,
) -> Result<usize, Error> {
    let listed = open.len();
    for child in &mut open[first..] {
        child.may_have_entry = table.prefetch_entry(child.position.hash);
    }
    for place in (first..open.len()).rev() {
        let child = &mut open[place];
        if !child.may_have_entry {
            continue;
        }
        child.look_up(table);
        if child.known.is_empty() {
            return Err(game.contradiction(depth));
        }
        let worth = V::worth(child.turn, child.known);
        if worth.decides(standing.threshold) {
            standing.offer(worth, child.position.hash);
            open.swap_remove(place);
            if standing.has_cut_off() {
                break;
            }
        }
    }
    Ok(listed - open.len())
}
