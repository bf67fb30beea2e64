//! A breadth-first search that gives thin layers to the queue and wide ones to the dense engine.
//!
//! Both share one visited bitset, so the search changes engine in either direction at any layer.
//! The choice depends on the layers alone, never on the number of threads.

mod bottom_up;
mod dense;
mod history;
mod queries;
mod queue;
mod tally;
mod width;

pub(crate) use bottom_up::{BottomUp, LayerRules};
pub use queries::{check_reachable, Layers};
pub(crate) use queue::{Growth, Keep, Queue};
pub(crate) use tally::Tally;
pub(crate) use width::widest_thin_layer;

use crate::budget::Budget;
use crate::packed::out_of_range::OutOfRange;
use crate::packed::rules::check_steady_at;
use crate::store::Planes;
use crate::{Error, Space};
use dense::Dense;
use history::shortest_path;
use queue::NARROW;
use width::Threshold;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step {
    /// The search is on a new layer, without a goal.
    Layer,
    /// The search is on a layer with a goal, and must go no further.
    Goal,
    /// There are no more states. The search stays on the last layer.
    End,
}

#[derive(Default)]
pub(crate) struct BreadthFirst {
    queue: Queue,
    dense: Option<Dense>,
    /// Whether the current layer is in `dense`.
    wide: bool,
    /// Where the queue lists the goal, after a `Step::Goal` on a thin layer.
    goal_index: usize,
    threshold: Threshold,
    /// The states of the layers before the current one.
    behind: u64,
    depth: u32,
}

impl BreadthFirst {
    /// Frees the bitsets of wide layers.
    #[inline]
    pub fn drop_wide(&mut self) {
        (self.dense, self.wide) = (None, false);
    }

    #[inline]
    pub fn start(
        &mut self,
        budget: &mut Budget,
        state_count: u64,
        keep: Keep,
        starts: impl IntoIterator<Item = u32>,
    ) -> Result<(), Error> {
        self.drop_wide();
        (self.depth, self.behind) = (0, 0);
        self.threshold = Threshold::new(budget, state_count);
        self.queue.restart(budget, state_count, keep, starts)
    }

    /// Goes on from a `start` that has not been reached, as from depth 0.
    #[inline]
    pub fn go_on_from(&mut self, budget: &mut Budget, start: u32) -> Result<(), Error> {
        (self.depth, self.wide) = (0, false);
        self.queue.go_on_from(budget, start)
    }

    /// Lends the queue to another engine, which restarts it.
    #[inline]
    pub fn queue_mut(&mut self) -> &mut Queue {
        &mut self.queue
    }

    #[inline]
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Whether `state` is in this layer or an earlier one.
    #[inline]
    pub fn has_reached(&self, state: u32) -> bool {
        self.queue.seen().contains(state)
    }

    /// The states of all the layers so far, in no particular order.
    pub fn reached(&self) -> impl Iterator<Item = u32> + '_ {
        self.queue.reached()
    }

    /// How many states have been expanded.
    #[cfg(not(bundled))]
    pub fn expanded_count(&self) -> u64 {
        self.behind
    }

    /// Up to `most` of the states that have been reached.
    #[cfg(not(bundled))]
    pub fn sample(&self, most: u64) -> Vec<u32> {
        self.queue.sample(self.behind, most)
    }

    /// Looks for a goal among the starts.
    #[inline]
    pub fn first_step(&mut self, is_goal: impl Fn(u32) -> bool) -> Step {
        match self.queue.current().iter().position(|&start| is_goal(start)) {
            Some(index) => {
                self.goal_index = index;
                Step::Goal
            }
            None => Step::Layer,
        }
    }

    #[inline]
    pub fn width(&self) -> u64 {
        self.wide_layer().map_or(self.queue.layer().len() as u64, |dense| dense.width())
    }

    #[inline]
    fn wide_layer(&self) -> Option<&Dense> {
        self.dense.as_ref().filter(|_| self.wide)
    }

    #[inline]
    pub fn states(&self) -> impl Iterator<Item = u32> + '_ {
        let listed = if self.wide { &[] } else { self.queue.current() };
        listed.iter().copied().chain(self.wide_layer().into_iter().flat_map(Dense::states))
    }

    /// Writes `number` for every state of the current layer.
    pub fn write_layer(
        &self,
        budget: &mut Budget,
        planes: &mut Planes,
        number: u64,
    ) -> Result<(), Error> {
        planes.fit(budget, self.queue.seen().chunk_count(), number)?;
        match self.wide_layer() {
            Some(dense) => dense.write_number(planes, number),
            None => self.states().for_each(|state| planes.write_state(state, number)),
        }
        Ok(())
    }

    /// Where many layers are quicker together, moves on by up to `most` without a goal, and shows `note`
    /// their widths. It may move by none.
    #[inline(always)]
    pub fn skip_layers<S: Space>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        most: usize,
        is_goal: impl Fn(u32) -> bool,
        note: impl FnMut(u64),
    ) -> Result<(), Error> {
        #[cfg(not(bundled))]
        if self.is_at_wavefront(budget, space.state_count()) {
            return self.skip_wavefronts(space, budget, most, is_goal, note);
        }
        if self.depth >= budget.tuning.corridor_depth
            && !self.wide
            && (1..=NARROW / 2).contains(&self.queue.layer().len())
        {
            let allowed = budget.max_depth().unwrap_or(u32::MAX) - self.depth;
            let (layers, expanded) =
                self.queue.skip_corridor(space, allowed.min(most.min(1024) as u32), is_goal, note);
            self.depth += layers;
            self.behind += expanded;
            budget.progress_mut().depth = self.depth;
            budget.progress_mut().expanded += expanded;
        }
        Ok(())
    }

    /// Whether `skip_layers` is about to begin its one run of wavefronts.
    #[cfg(not(bundled))]
    #[inline(always)]
    fn is_at_wavefront(&self, budget: &Budget, state_count: u64) -> bool {
        !self.wide && self.queue.is_wavefront(budget, state_count, self.behind)
    }

    #[cfg(not(bundled))]
    #[inline(always)]
    fn skip_wavefronts<S: Space>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        most: usize,
        is_goal: impl Fn(u32) -> bool,
        mut note: impl FnMut(u64),
    ) -> Result<(), Error> {
        let allowed = budget.max_depth().unwrap_or(u32::MAX) - self.depth;
        let mut width = self.width();
        self.queue.skip_wavefronts(space, budget, most.min(allowed as usize) as u32, |layer| {
            // Without an early exit, a simple test is made on several states at once.
            let has_goal = layer.iter().fold(false, |has_goal, &state| has_goal | is_goal(state));
            if has_goal {
                return false;
            }
            self.depth += 1;
            self.behind += std::mem::replace(&mut width, layer.len() as u64);
            note(width);
            true
        })
    }

    /// Moves to the next layer.
    #[inline(always)]
    pub fn next_layer<S: Space>(
        &mut self,
        rules: &LayerRules<S>,
        budget: &mut Budget,
    ) -> Result<bool, Error> {
        Ok(self.step(rules, budget, None::<fn(u32) -> bool>)? == Step::Layer)
    }

    /// Moves to the next layer, and looks for a goal in it.
    #[inline(always)]
    pub fn step<S: Space>(
        &mut self,
        rules: &LayerRules<S>,
        budget: &mut Budget,
        is_goal: Option<impl Fn(u32) -> bool + Sync + Copy>,
    ) -> Result<Step, Error> {
        let space = &rules.space;
        if let (0, Some(&start)) = (self.depth, self.queue.current().first()) {
            check_steady_at(space, budget, start)?;
        }
        if budget.max_depth() == Some(self.depth) {
            return self.stop_at_max_depth(space, budget);
        }
        self.behind += self.width();
        let step = loop {
            if self.wide {
                break self.sweep(rules, budget, is_goal)?;
            }
            let is_goal = |state| is_goal.is_some_and(|is_goal| is_goal(state));
            let max_width = self.threshold.width(&self.queue);
            match self.queue.grow(space, budget, max_width, is_goal)? {
                Growth::Grown => break Step::Layer,
                Growth::Ended => break Step::End,
                Growth::Goal(index) => {
                    self.goal_index = index;
                    break Step::Goal;
                }
                Growth::TooWide(count) => self.widen(budget, space.state_count(), count),
            }
        };
        self.depth += u32::from(step != Step::End);
        budget.progress_mut().depth = self.depth;
        Ok(step)
    }

    /// After `count` states of a layer that was too wide: hands the current layer to the dense engine,
    /// unless the queue is quicker or the limit leaves no room.
    #[cold]
    fn widen(&mut self, budget: &mut Budget, state_count: u64, count: usize) {
        let chunks = self.queue.seen().chunk_count();
        // After a layer that holds most of the states so far, the next is likely to be far wider still.
        // The first two tell nothing, as there may be many starts.
        let grows_quickly = self.depth >= 2 && self.width() > self.behind / 4 * 3;
        if !grows_quickly && self.threshold.rise(budget, state_count, &self.queue, count) {
            return;
        }
        if self.dense.is_none() {
            self.dense = Dense::if_room(budget, chunks);
        }
        let Some(dense) = &mut self.dense else {
            return self.threshold.lift();
        };
        dense.load(self.queue.current());
        self.wide = true;
        if self.queue.keep() == Keep::Nothing && !budget.has_memory_limit() {
            self.queue.drop_list();
        }
    }

    #[inline(never)]
    fn sweep<S: Space>(
        &mut self,
        rules: &LayerRules<S>,
        budget: &mut Budget,
        is_goal: Option<impl Fn(u32) -> bool + Sync>,
    ) -> Result<Step, Error> {
        let dense = self.dense.as_mut().expect("a wide layer has bitsets");
        let space = &rules.space;
        #[cfg(not(bundled))]
        crate::packed::check::check_blocks(space, budget, dense.width(), dense.scattered_words())?;
        let unseen = space.state_count().saturating_sub(self.behind);
        let grown = dense.sweep(rules, budget, self.queue.seen_mut(), unseen)?;
        if let (true, Some(is_goal)) = (grown, is_goal) {
            if dense.holds(budget, is_goal)? {
                return Ok(Step::Goal);
            }
        }
        dense.outside().check(space.state_count())?;
        let is_thin = dense.width() <= self.threshold.width(&self.queue) as u64 / 4;
        if grown && (is_thin || self.queue.keep() == Keep::Layers) {
            self.queue.adopt(budget, dense.states())?;
            self.wide = !is_thin;
        }
        Ok(if grown { Step::Layer } else { Step::End })
    }

    /// At the maximum depth: tells a finished search from one that is cut short, and stores nothing.
    #[cold]
    fn stop_at_max_depth<S: Space>(&self, space: &S, budget: &mut Budget) -> Result<Step, Error> {
        let (mut outside, mut more) = (OutOfRange::default(), false);
        for state in self.states() {
            space.successors(state, |_, next| match u64::from(next) < space.state_count() {
                true => more |= !self.queue.seen().contains(next),
                false => outside.note(next),
            });
            if more {
                return Err(budget.depth_error(self.depth));
            }
            budget.tick(1)?;
        }
        outside.check(space.state_count()).map(|()| Step::End)
    }
}
