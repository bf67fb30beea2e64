//! The breadth-first search. The list of states is also the queue, and a layer is a range of it.
//!
//! States are numbered in the order of their first paths, so the first goal ends the one answer.
//! Successors are hashed a bufferful at a time, and their buckets fetched, then the states that those
//! name, before any is looked up. So the waits for memory overlap. States that were met lately are in the
//! cache, and are not fetched.

mod buffer;
#[cfg(not(bundled))]
mod check;
mod meet;
mod queries;
#[cfg(feature = "rayon")]
mod round;
mod trail;

pub use queries::{check_may_follow, Layers};

use crate::budget::Budget;
use crate::sparse::numbering::slots::LOOKAHEAD;
use crate::sparse::numbering::Numbering;
use crate::sparse::replay::follow;
use crate::sparse::replay::PathIn;
use crate::sparse::rules::check_steady_at;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{heap_bytes, HeapCharge, List};
use crate::Error;
use buffer::{Successor, SuccessorBuffer};
use std::ops::Range;
use trail::Trail;

/// Expanding a state is at least as much work as expanding this many packed ones.
#[cfg(feature = "rayon")]
const PACKED_STATES: u64 = 16;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::sparse) enum Step {
    /// The search is on a new layer, without a goal.
    Layer,
    /// The state with this number is the first goal. The search must go no further.
    Goal(u32),
    /// There are no more states. The search stays on the last layer.
    End,
}

// Each closure is a type of its own, for which the search would be compiled once more. These are not.
fn no_goal<T>(_: &T) -> bool {
    false
}

fn no_note<M>(_: &mut Budget, _from: u32, _: M, _to: u32) -> Result<(), Error> {
    Ok(())
}

pub(in crate::sparse) struct BreadthFirst<'a, S: Space, Y: Classify<S::State>> {
    space: &'a S,
    symmetry: &'a Y,
    seen: Numbering<S::State>,
    trail: Trail,
    /// The real states of the starts, and those from the current layer on.
    real_starts: List<Y::Real>,
    reals: List<Y::Real>,
    reals_heap: HeapCharge,
    layer: Range<usize>,
    depth: u32,
    buffer: SuccessorBuffer<S, Y>,
    /// The threads' buffers, between two layers.
    #[cfg(feature = "rayon")]
    round: Option<round::Round<S, Y>>,
}

impl<'a, S: Space, Y: Classify<S::State>> BreadthFirst<'a, S, Y> {
    /// Makes the distinct classes of `starts` the first layer.
    pub fn start(
        (space, symmetry): (&'a S, &'a Y),
        budget: &mut Budget,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Self, Error> {
        let (mut seen, mut real_starts, mut reals) = (Numbering::new(), List::new(), List::new());
        for start in starts {
            let (representative, real) = symmetry.split(start);
            if seen.insert(budget, representative)? {
                real_starts.try_push(budget, real.clone())?;
                reals.try_push(budget, real)?;
            }
        }
        let (layer, trail, buffer) =
            (0..seen.len(), Trail::default(), SuccessorBuffer::new(budget));
        Ok(BreadthFirst {
            space,
            symmetry,
            seen,
            trail,
            real_starts,
            reals,
            reals_heap: HeapCharge::default(),
            layer,
            depth: 0,
            buffer,
            #[cfg(feature = "rayon")]
            round: None,
        })
    }

    /// Goes on from `start`, as from depth 0, unless it has been met. No path can be traced after that.
    pub fn go_on_from(&mut self, budget: &mut Budget, start: S::State) -> Result<bool, Error> {
        let (number, (representative, real)) = (self.seen.len(), self.symmetry.split(start));
        if !self.seen.insert(budget, representative)? {
            return Ok(false);
        }
        // Threads count on a parent for every state but the first starts.
        match number.checked_sub(1) {
            Some(previous) => self.trail.record(budget, number, previous)?,
            None => self.real_starts.try_push(budget, real.clone())?,
        }
        self.reals.clear();
        self.reals.try_push(budget, real)?;
        (self.layer, self.depth) = (number..number + 1, 0);
        budget.progress_mut().depth = 0;
        Ok(true)
    }

    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The numbers of the current layer.
    pub fn layer(&self) -> Range<usize> {
        self.layer.clone()
    }

    pub fn seen(&self) -> &Numbering<S::State> {
        &self.seen
    }

    pub fn into_seen(self) -> Numbering<S::State> {
        self.seen
    }

    /// The real state with this number, in the current layer or the next.
    #[inline(always)]
    pub fn real(&self, number: usize) -> &S::State {
        Y::real(&self.seen.states()[number], &self.reals[number - self.layer.start])
    }

    pub fn layer_states(&self) -> impl Iterator<Item = &S::State> {
        let classes = self.seen.states()[self.layer()].iter().zip(self.reals.iter());
        classes.map(|(representative, real)| Y::real(representative, real))
    }

    /// Looks for a goal among the starts.
    pub fn first_step(&self, is_goal: impl Fn(&S::State) -> bool) -> Step {
        let goal = self.layer().find(|&number| is_goal(self.real(number)));
        goal.map_or(Step::Layer, |number| Step::Goal(number as u32))
    }

    /// Moves to the next layer, on threads if it is wide, and looks for a goal in it.
    #[inline(always)]
    pub fn step(
        &mut self,
        budget: &mut Budget,
        is_goal: &(impl Fn(&S::State) -> bool + Sync),
    ) -> Result<Step, Error> {
        self.check_first_start(budget)?;
        #[cfg(feature = "rayon")]
        {
            let threads = budget.helpers(self.layer.len() as u64 * PACKED_STATES) + 1;
            if threads > 1 && budget.max_depth() != Some(self.depth) {
                let goal =
                    self.expand_in_rounds(budget, threads, is_goal, &|search, budget, parents| {
                        search.expand(budget, parents, is_goal, no_note)
                    })?;
                return Ok(self.finish_layer(budget, goal));
            }
        }
        let goal = self.expand(budget, self.layer(), is_goal, no_note)?;
        Ok(self.finish_layer(budget, goal))
    }

    /// The same with no goal.
    #[inline(always)]
    pub fn advance(&mut self, budget: &mut Budget) -> Result<Step, Error> {
        self.step(budget, &no_goal)
    }

    /// Moves to the next layer on one thread. `note` is shown every move in order, between the
    /// numbers of its two ends.
    pub fn step_noting(
        &mut self,
        budget: &mut Budget,
        note: impl FnMut(&mut Budget, u32, S::Move, u32) -> Result<(), Error>,
    ) -> Result<Step, Error> {
        self.check_first_start(budget)?;
        self.expand(budget, self.layer(), &no_goal, note)?;
        Ok(self.finish_layer(budget, None))
    }

    #[inline(always)]
    fn check_first_start(&self, budget: &mut Budget) -> Result<(), Error> {
        if self.depth > 0 || self.layer.is_empty() {
            return Ok(());
        }
        check_steady_at(self.space, budget, self.real(self.layer.start))
    }

    #[inline(always)]
    fn finish_layer(&mut self, budget: &mut Budget, goal: Option<u32>) -> Step {
        if self.seen.len() == self.layer.end {
            return Step::End;
        }
        self.reals.drain(..self.layer.len());
        (self.layer, self.depth) = (self.layer.end..self.seen.len(), self.depth + 1);
        budget.progress_mut().depth += 1;
        goal.map_or(Step::Layer, Step::Goal)
    }

    /// Adds the successors of `parents`, as far as the first goal.
    #[inline(always)]
    fn expand(
        &mut self,
        budget: &mut Budget,
        mut parents: Range<usize>,
        is_goal: &impl Fn(&S::State) -> bool,
        mut note: impl FnMut(&mut Budget, u32, S::Move, u32) -> Result<(), Error>,
    ) -> Result<Option<u32>, Error> {
        while !parents.is_empty() {
            let is_small = self.seen.len() < budget.tuning.prefetch_from;
            let expanded = match is_small {
                true => self.fill_buffer::<false>(budget, parents.clone())?,
                false => self.fill_buffer::<true>(budget, parents.clone())?,
            };
            parents.start += expanded;
            budget.tick(expanded as u64)?;
            let goal = self.drain_buffer(budget, is_goal, &mut note)?;
            self.reals_heap.cover(budget, &self.reals, heap_bytes)?;
            if goal.is_some() {
                return Ok(goal);
            }
        }
        Ok(None)
    }

    /// Adds the new states of the buffer, as far as the first goal.
    #[inline(never)]
    fn drain_buffer(
        &mut self,
        budget: &mut Budget,
        is_goal: &impl Fn(&S::State) -> bool,
        note: &mut impl FnMut(&mut Budget, u32, S::Move, u32) -> Result<(), Error>,
    ) -> Result<Option<u32>, Error> {
        let BreadthFirst { seen, reals, trail, buffer, .. } = self;
        let at_max_depth = budget.max_depth() == Some(self.depth);
        let mut waiting = buffer.drain();
        let is_small = seen.len() < budget.tuning.prefetch_from;
        let is_local = is_small || seen.finds_only_recent(budget, waiting.as_ref());
        if is_local && !is_small {
            waiting.as_ref().iter().skip(LOOKAHEAD).for_each(|later| seen.prefetch(later.hash));
        }
        loop {
            if is_local && !at_max_depth {
                // While nothing has to grow, there is far less to test for each successor.
                let (states, mut table, room) = seen.parts();
                let room = room
                    .min(trail.room().saturating_sub(self.layer.end))
                    .min(reals.capacity().saturating_add(self.layer.start));
                while states.len() < room {
                    let Some(Successor { hash, representative, real, parent, step }) =
                        waiting.next()
                    else {
                        return Ok(None);
                    };
                    let next = states.len() as u32;
                    let found = table.find_or_file(hash, next, |it| {
                        states.get(it as usize) == Some(&representative)
                    });
                    if found.is_none() {
                        let arrived = is_goal(Y::real(&representative, &real));
                        states.push(representative);
                        reals.push(real);
                        trail.record_within_room(next as usize, parent as usize);
                        if arrived {
                            return Ok(Some(next));
                        }
                    }
                    note(budget, parent, step, found.unwrap_or(next))?;
                }
            }
            let next = seen.next_lookup(&mut waiting);
            let Some(Successor { hash, representative, real, parent, step }) = next else { break };
            let found = seen.find(hash, &representative);
            let number = match found {
                Ok(number) => number,
                Err(_) if at_max_depth => return Err(budget.depth_error(self.depth)),
                Err(missing) => {
                    let arrived = is_goal(Y::real(&representative, &real));
                    let number = seen.add(budget, missing, hash, representative)?;
                    reals.try_push(budget, real)?;
                    trail.record(budget, number as usize, parent as usize)?;
                    if arrived {
                        return Ok(Some(number));
                    }
                    number
                }
            };
            note(budget, parent, step, number)?;
        }
        Ok(None)
    }

    /// Puts the successors of the first few `parents` in the buffer, and returns how many those are.
    #[inline(never)]
    fn fill_buffer<const PREFETCH: bool>(
        &mut self,
        budget: &mut Budget,
        parents: Range<usize>,
    ) -> Result<usize, Error> {
        let BreadthFirst { space, symmetry, seen, reals, buffer, layer, .. } = self;
        let (states, reals, first_real) = (seen.states(), &reals[..], layer.start);
        let state_of = |number: usize| Y::real(&states[number], &reals[number - first_real]);
        buffer.fill((space, symmetry), budget, parents, state_of, |place, hash| {
            if PREFETCH && place < LOOKAHEAD {
                seen.prefetch(hash);
            }
        })
    }

    /// The first path to a state of the current layer, with room for `distance` moves in all.
    pub fn path_to(
        &self,
        budget: &mut Budget,
        number: u32,
        distance: u32,
    ) -> Result<PathIn<S>, Error> {
        let mut backwards = List::with_room(budget, self.depth as usize + 1)?;
        backwards.extend(self.trail.ancestry(number as usize, self.depth, self.seen.len()));
        let (start, states) = (backwards[self.depth as usize] as usize, self.seen.states());
        let mut path = budget.path(distance)?;
        path.begin_at(Y::real(&states[start], &self.real_starts[start]).clone());
        follow((self.space, self.symmetry), &mut path, states, &backwards, |_| 0)?;
        Ok(path)
    }
}
