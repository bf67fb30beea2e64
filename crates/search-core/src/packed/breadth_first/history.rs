//! The one shortest path, through layers of either kind.
//!
//! Up to the first wide layer, the queue's trail has the answer. Later layers have no order, so
//! they are kept (wide ones as a number in bit planes, thin ones as lists) and swept backwards,
//! marking each state that has a marked successor. The first marked state of the last ordered layer
//! is on the one answer, and the earliest move to a marked state of the next layer stays on it.

use super::dense::Dense;
use super::{BreadthFirst, LayerRules, Queue, Step};
use crate::budget::Budget;
use crate::packed::retrace::{advance, retraced};
use crate::packed::rules::first_move;
use crate::store::{set_bit, Bits, List, Planes};
use crate::{Error, Path, Space};
use std::ops::Range;

/// A layer after the last ordered one.
enum Past {
    /// Where the queue lists it.
    Thin(Range<usize>),
    /// Its number in the planes.
    Wide(u64),
}

#[derive(Default)]
struct History {
    /// Where the queue lists the last ordered layer.
    ordered: Range<usize>,
    later: List<Past>,
    wide_layers: u64,
    planes: Planes,
    /// For each wide layer, a bit for each chunk that it touches, so that only those are read back.
    /// Near a memory limit, later layers go without.
    chunks: List<u64>,
}

/// Runs a search that has been started with a trail.
pub(crate) fn shortest_path<S: Space>(
    rules: &LayerRules<S>,
    budget: &mut Budget,
    bfs: &mut BreadthFirst,
    is_goal: impl Fn(u32) -> bool + Sync,
) -> Result<Option<Path<S::Move>>, Error> {
    let (space, mut history) = (&rules.space, History::default());
    let mut step = bfs.first_step(&is_goal);
    while step == Step::Layer {
        if bfs.dense.is_none() {
            bfs.skip_layers(space, budget, usize::MAX, &is_goal, drop)?;
        }
        history.remember(budget, bfs)?;
        step = bfs.step(rules, budget, Some(&is_goal))?;
    }
    if step == Step::End {
        return Ok(None);
    }
    if let Some(dense) = &mut bfs.dense {
        if bfs.wide {
            dense.mark_where(budget, |state, _| is_goal(state))?;
        } else {
            history.mark_thin_goals(space, &bfs.queue, dense, is_goal);
        }
        history.mark_backwards(space, budget, &bfs.queue, dense)?;
        return history.follow_marks(space, budget, &bfs.queue, dense, bfs.depth).map(Some);
    }
    let backwards = bfs.queue.ancestry(bfs.goal_index, bfs.queue.layer().start, bfs.depth);
    retraced(space, budget, bfs.depth, backwards).map(Some)
}

impl Past {
    fn indices(&self) -> Range<usize> {
        match self {
            Past::Thin(indices) => indices.clone(),
            Past::Wide(_) => 0..0,
        }
    }
}

#[inline(always)]
fn leads_to_mark<S: Space>(space: &S, state: u32, marks: &Bits) -> bool {
    let (words, mut marked) = (marks.words(), 0);
    space.successors(state, |_, next| {
        marked |= words.get(next as usize / 64).map_or(0, |word| word >> (next % 64));
    });
    marked & 1 == 1
}

impl History {
    #[inline]
    fn remember(&mut self, budget: &mut Budget, bfs: &BreadthFirst) -> Result<(), Error> {
        if bfs.dense.is_none() {
            self.ordered = bfs.queue.layer();
            Ok(())
        } else if bfs.wide {
            self.wide_layers += 1;
            bfs.write_layer(budget, &mut self.planes, self.wide_layers)?;
            self.note_chunks(budget, bfs)?;
            self.later.try_push(budget, Past::Wide(self.wide_layers))
        } else {
            self.later.try_push(budget, Past::Thin(bfs.queue.layer()))
        }
    }

    fn note_chunks(&mut self, budget: &mut Budget, bfs: &BreadthFirst) -> Result<(), Error> {
        let count = bfs.queue.seen().chunk_count();
        let (first, length) = (self.chunks.len(), count.div_ceil(64));
        let has_room = budget.spare() / 2 >= (count as u64) << 12;
        let is_unbroken = first == (self.wide_layers as usize - 1) * length;
        if let (Some(dense), true) = (bfs.wide_layer(), has_room && is_unbroken) {
            (0..length).try_for_each(|_| self.chunks.try_push(budget, 0))?;
            for index in dense.occupied_chunks() {
                set_bit(&mut self.chunks[first..], index as u32);
            }
        }
        Ok(())
    }

    /// Makes a wide layer of the past the current one.
    fn load(&self, dense: &mut Dense, number: u64) {
        let length = self.planes.0[0].chunk_count().div_ceil(64);
        let chunks = self.chunks.chunks(length).nth(number as usize - 1);
        dense.load_numbered(&self.planes, number, chunks.unwrap_or_default());
    }

    /// The queue stops at one goal, and in a layer without order that need not be the right one.
    fn mark_thin_goals<S: Space>(
        &self,
        space: &S,
        queue: &Queue,
        dense: &mut Dense,
        is_goal: impl Fn(u32) -> bool,
    ) {
        for &state in &queue.listed()[self.later.last().map_or(0..0, Past::indices)] {
            space.successors(state, |_, next| {
                if u64::from(next) < space.state_count() && is_goal(next) {
                    dense.marks_mut().insert(next);
                }
            });
        }
    }

    /// A move goes at most one layer down, so a marked successor is always in the next layer.
    fn mark_backwards<S: Space>(
        &self,
        space: &S,
        budget: &mut Budget,
        queue: &Queue,
        dense: &mut Dense,
    ) -> Result<(), Error> {
        let mut marked = List::new();
        for past in self.later.iter().rev() {
            if let Past::Wide(number) = *past {
                self.load(dense, number);
                dense.mark_where(budget, |state, marks| leads_to_mark(space, state, marks))?;
            }
            for &state in &queue.listed()[past.indices()] {
                if leads_to_mark(space, state, dense.marks()) {
                    marked.try_push(budget, state)?;
                }
                budget.tick(1)?;
            }
            for state in marked.drain(..) {
                dense.marks_mut().insert(state);
            }
        }
        Ok(())
    }

    /// Each layer is unmarked as the path leaves it, so again only the next one can be reached.
    fn follow_marks<S: Space>(
        &self,
        space: &S,
        budget: &mut Budget,
        queue: &Queue,
        dense: &mut Dense,
        distance: u32,
    ) -> Result<Path<S::Move>, Error> {
        let (listed, ordered) = (queue.listed(), self.ordered.clone());
        let is_marked = |next| dense.marks().contains(next);
        let index = (ordered.clone())
            .find(|&index| first_move(space, listed[index], is_marked).is_some())
            .ok_or(Error::broken_path(listed[ordered.start]))?;
        let depth = distance - self.later.len() as u32 - 1;
        let backwards = queue.ancestry(index, ordered.start, depth);
        let mut path = retraced(space, budget, distance, backwards)?;
        advance(space, &mut path, is_marked)?;
        for past in self.later.iter() {
            if let Past::Wide(number) = *past {
                self.load(dense, number);
                dense.update_target(|marks, states| marks & !states);
            }
            listed[past.indices()].iter().for_each(|&state| dense.marks_mut().remove(state));
            advance(space, &mut path, |next| dense.marks().contains(next))?;
        }
        Ok(path)
    }
}
