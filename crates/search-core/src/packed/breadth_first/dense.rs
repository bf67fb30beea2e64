//! Wide layers: whole bitsets, swept in index order.
//!
//! Successors are ORed into a target with no branch, and the seen states are masked out afterwards,
//! a word at a time. In index order, the rules read their tables and write the target with good
//! locality. Each thread has a target of its own, so nothing is atomic, and the union is the same
//! however the work was divided.

use super::{BottomUp, LayerRules};
use crate::budget::Budget;
use crate::packed::out_of_range::OutOfRange;
use crate::packed::words::{drain, settle, spread, states_in, summarize};
use crate::store::{chunk, chunk_mut, has_bit, ones, Bits, List, Planes, CHUNK_WORDS};
use crate::{Error, Space};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Where one thread puts successors. It is empty between layers.
struct Target {
    bits: Bits,
    /// The chunks that may have been written to.
    dirty: List<bool>,
    outside: OutOfRange,
}

impl Target {
    fn new(budget: &mut Budget, chunks: usize) -> Result<Target, Error> {
        // The extra chunk catches states that are out of range.
        let bits = Bits::new(budget, chunks + 1)?;
        let dirty = List::filled(budget, chunks + 1, false)?;
        Ok(Target { bits, dirty, outside: OutOfRange::default() })
    }

    /// Removes what was written between the last state and the end of its chunk.
    fn trim(&mut self, state_count: u64) {
        if let Some(state) = self.bits.remove_from(state_count) {
            self.outside.note(u32::try_from(state).unwrap_or(u32::MAX));
        }
    }
}

/// One task's chunks of the current layer.
struct Run<'a> {
    first_chunk: usize,
    words: &'a [u64],
    summary: &'a [u64],
}

/// The runs of `size` chunks in which a layer has states.
fn runs<'a>(layer: &'a Bits, summary: &'a [u64], size: usize) -> impl Iterator<Item = Run<'a>> {
    let parts = layer.words().chunks(size * CHUNK_WORDS).zip(summary.chunks(size));
    parts
        .enumerate()
        .map(move |(task, (words, summary))| Run { first_chunk: task * size, words, summary })
        .filter(|run| run.summary.iter().any(|&occupied| occupied != 0))
}

/// One task's chunks of a target.
struct Written<'a> {
    words: &'a mut [u64],
    dirty: &'a mut [bool],
}

/// One task's chunks of all that it takes to make the next layer.
struct Gathering<'a> {
    targets: Vec<Written<'a>>,
    seen: &'a mut [u64],
    layer: &'a mut [u64],
    summary: &'a mut [u64],
}

impl Gathering<'_> {
    /// Moves the unseen states of the targets into the layer, and returns how many they are.
    fn settle(mut self) -> u64 {
        let mut width = 0;
        for (index, occupied) in self.summary.iter_mut().enumerate() {
            let mut written = self.targets.iter_mut().filter_map(|target| {
                std::mem::take(&mut target.dirty[index]).then(|| chunk_mut(target.words, index))
            });
            let Some(union) = written.next() else { continue };
            written.for_each(|chunk| drain(chunk, union));
            let (summary, count) =
                settle(union, chunk_mut(self.seen, index), chunk_mut(self.layer, index));
            *occupied = summary;
            width += count;
        }
        width
    }
}

pub(super) struct Dense {
    /// The current layer. A chunk whose summary is zero holds leftovers.
    layer: Bits,
    /// For each chunk, a bit for each word with states in it.
    summary: List<u64>,
    /// The next layer's summary, kept apart so that the last layer survives the search for more.
    upcoming: List<u64>,
    /// Chunks in one task.
    task_size: usize,
    /// One for each thread, the caller's first.
    targets: Vec<Target>,
    width: u64,
}

impl Dense {
    /// `None` if the memory cannot be had. The queue can do without it.
    pub fn if_room(budget: &mut Budget, chunks: usize) -> Option<Dense> {
        Dense::new(budget, chunks).ok()
    }

    fn new(budget: &mut Budget, chunks: usize) -> Result<Dense, Error> {
        Ok(Dense {
            layer: Bits::new(budget, chunks)?,
            summary: List::filled(budget, chunks, 0)?,
            upcoming: List::filled(budget, chunks, 0)?,
            task_size: (chunks / budget.tuning.tasks).clamp(1, 64),
            targets: vec![Target::new(budget, chunks)?],
            width: 0,
        })
    }

    pub fn states(&self) -> impl Iterator<Item = u32> + '_ {
        states_in(0, self.layer.words(), &self.summary)
    }

    /// Blocks from all over the current layer, each with its states.
    #[cfg(not(bundled))]
    pub fn scattered_words(&self) -> impl Iterator<Item = (u32, u64)> + '_ {
        let chunks = crate::check::scattered(self.summary.len() as u64).map(|index| index as usize);
        (0..CHUNK_WORDS as u32)
            .flat_map(move |round| chunks.clone().map(move |index| (index, round)))
            .filter_map(|(index, round)| {
                // Each round takes another word of a chunk, and each chunk begins at another.
                let turn = (round * 37 + index as u32) % 64;
                let offset = (self.summary[index].rotate_right(turn).trailing_zeros() + turn) % 64;
                let block = index * CHUNK_WORDS + offset as usize;
                (self.summary[index] != 0).then(|| (block as u32, self.layer.words()[block]))
            })
    }

    pub fn width(&self) -> u64 {
        self.width
    }

    /// Once the last layer has been swept, the first target is free to hold marked states.
    pub fn marks(&self) -> &Bits {
        &self.targets[0].bits
    }

    pub fn marks_mut(&mut self) -> &mut Bits {
        &mut self.targets[0].bits
    }

    /// The smallest state outside the space that a sweep has led to.
    pub fn outside(&self) -> OutOfRange {
        self.targets[0].outside
    }

    /// Makes `states` the current layer.
    pub fn load(&mut self, states: &[u32]) {
        self.summary.fill(0);
        for &state in states {
            let index = state as usize / 64 / CHUNK_WORDS;
            if self.summary[index] == 0 {
                chunk_mut(self.layer.words_mut(), index).fill(0);
            }
            self.summary[index] |= 1 << (state / 64 % 64);
            self.layer.insert(state);
        }
        self.width = states.len() as u64;
    }

    /// Moves to the next layer, if there is one. The caller then checks `outside`.
    pub fn sweep<S: Space>(
        &mut self,
        rules: &LayerRules<S>,
        budget: &mut Budget,
        seen: &mut Bits,
        unseen: u64,
    ) -> Result<bool, Error> {
        let few_are_unseen = unseen < self.width.saturating_mul(budget.tuning.unseen_per_state);
        let width = match &rules.bottom_up {
            Some(bottom_up) if few_are_unseen => {
                self.sweep_bottom_up(&rules.space, bottom_up, budget, seen)?
            }
            _ => self.sweep_top_down(&rules.space, budget, seen)?,
        };
        if width > 0 {
            self.width = width;
            std::mem::swap(&mut self.summary, &mut self.upcoming);
        }
        Ok(width > 0)
    }

    fn sweep_bottom_up<S: Space>(
        &mut self,
        space: &S,
        bottom_up: &BottomUp<S>,
        budget: &mut Budget,
        seen: &mut Bits,
    ) -> Result<u64, Error> {
        let (words, length) = (seen.words(), self.task_size * CHUNK_WORDS);
        let Target { bits, dirty, .. } = &mut self.targets[0];
        dirty.fill(true);
        let tasks = bits.words_mut()[..words.len()].chunks_mut(length).enumerate();
        let scratch = &mut vec![(); budget.helpers(self.width) + 1];
        budget.share(scratch, tasks, |_, (task, found)| {
            (bottom_up.find)(space, task * length, words, found)
        })?;
        self.gather(budget, seen, 1)
    }

    fn sweep_top_down<S: Space>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        seen: &mut Bits,
    ) -> Result<u64, Error> {
        let (chunks, threads) = (self.summary.len(), budget.helpers(self.width) + 1);
        // Under a limit, helpers' targets last only for this sweep, in which nothing else
        // is allocated. So threads never make a query pass its limit.
        while self.targets.len() < threads {
            let Ok(target) = Target::new(budget, chunks) else { break };
            self.targets.push(target);
        }
        let threads = threads.min(self.targets.len());
        let width =
            self.scatter(space, budget, threads).and_then(|()| self.gather(budget, seen, threads));
        if budget.has_memory_limit() {
            self.targets.truncate(1);
        }
        width
    }

    fn scatter<S: Space>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        threads: usize,
    ) -> Result<(), Error> {
        // Flags cost a store for each successor, and save nothing once most chunks are in use.
        let in_use = self.summary.iter().filter(|&&occupied| occupied != 0).count();
        let is_patchy = in_use * 4 < self.summary.len() * 3;
        let spread = if is_patchy { spread::<S, true> } else { spread::<S, false> };
        let tasks = runs(&self.layer, &self.summary, self.task_size);
        let targets = &mut self.targets[..threads];
        budget.share(targets, tasks, |Target { bits, dirty, outside }, run| {
            spread(space, run.first_chunk, run.words, run.summary, bits.words_mut(), dirty, outside)
        })?;
        let mut outside = OutOfRange::default();
        for target in targets.iter_mut() {
            target.trim(space.state_count());
            if let Some(state) = target.outside.0 {
                outside.note(state);
            }
            if !is_patchy {
                target.dirty.fill(true);
            }
        }
        targets[0].outside = outside;
        Ok(())
    }

    /// Turns the targets into the next layer, and returns its width.
    fn gather(
        &mut self,
        budget: &mut Budget,
        seen: &mut Bits,
        threads: usize,
    ) -> Result<u64, Error> {
        let (size, length) = (self.task_size, self.task_size * CHUNK_WORDS);
        let mut targets = Vec::from_iter(self.targets[..threads].iter_mut().map(|target| {
            let parts =
                target.bits.words_mut().chunks_mut(length).zip(target.dirty.chunks_mut(size));
            parts.map(|(words, dirty)| Written { words, dirty })
        }));
        self.upcoming.fill(0);
        let mut seen = seen.words_mut().chunks_mut(length);
        let mut layer = self.layer.words_mut().chunks_mut(length);
        let tasks = self.upcoming.chunks_mut(size).map_while(|summary| {
            let all = targets.iter_mut().filter_map(Iterator::next);
            let targets = all.filter(|written| written.dirty.contains(&true)).collect();
            Some(Gathering { targets, seen: seen.next()?, layer: layer.next()?, summary })
        });
        let mut widths = vec![0; threads];
        budget.share(
            &mut widths,
            tasks.filter(|task| !task.targets.is_empty()),
            |width, task| {
                *width += task.settle();
                0
            },
        )?;
        Ok(widths.iter().sum())
    }

    /// Whether the current layer holds a goal.
    pub fn holds(
        &self,
        budget: &mut Budget,
        is_goal: impl Fn(u32) -> bool + Sync,
    ) -> Result<bool, Error> {
        let found = AtomicBool::new(false);
        let scratch = &mut vec![(); budget.helpers(self.width) + 1];
        budget.share(scratch, runs(&self.layer, &self.summary, self.task_size), |_, run| {
            if !found.load(Relaxed)
                && states_in(run.first_chunk, run.words, run.summary).any(&is_goal)
            {
                found.store(true, Relaxed);
            }
            0
        })?;
        Ok(found.into_inner())
    }

    /// The chunks in which the current layer has states.
    pub fn occupied_chunks(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.summary.len()).filter(|&index| self.summary[index] != 0)
    }

    /// Writes `number` for every state of the current layer.
    pub fn write_number(&self, planes: &mut Planes, number: u64) {
        for index in self.occupied_chunks() {
            planes.write_chunk(index, chunk(self.layer.words(), index), number);
        }
    }

    /// Makes the states that bear `number` the current layer. `chunks` has a bit for each chunk that
    /// holds some, or is empty if they are not known.
    pub fn load_numbered(&mut self, planes: &Planes, number: u64, chunks: &[u64]) {
        for (index, occupied) in self.summary.iter_mut().enumerate() {
            *occupied = 0;
            if chunks.is_empty() || has_bit(chunks, index as u32) {
                let chunk = chunk_mut(self.layer.words_mut(), index);
                *chunk = planes.read_chunk(index, number);
                *occupied = summarize(chunk);
            }
        }
    }

    /// Adds to the target the states of the current layer that `wanted` accepts. It is shown the
    /// target as it was before.
    pub fn mark_where(
        &mut self,
        budget: &mut Budget,
        wanted: impl Fn(u32, &Bits) -> bool + Sync,
    ) -> Result<(), Error> {
        let (size, marks) = (self.task_size, &self.targets[0].bits);
        let runs =
            self.layer.words_mut().chunks_mut(size * CHUNK_WORDS).zip(self.summary.chunks(size));
        let scratch = &mut vec![(); budget.helpers(u64::MAX) + 1];
        budget.share(scratch, runs.enumerate(), |_, (task, (layer, summary))| {
            let mut expanded = 0;
            for (index, (chunk, &occupied)) in
                layer.chunks_mut(CHUNK_WORDS).zip(summary).enumerate()
            {
                for offset in ones(occupied) {
                    let first = ((task * size + index) as u32) << 12 | offset << 6;
                    let word = &mut chunk[offset as usize];
                    expanded += u64::from(word.count_ones());
                    let kept = ones(*word).filter(|bit| wanted(first | bit, marks));
                    *word = kept.fold(0, |word, bit| word | 1 << bit);
                }
            }
            expanded
        })?;
        self.update_target(|marks, states| marks | states);
        Ok(())
    }

    /// Combines each word of the target with the same word of the current layer.
    pub fn update_target(&mut self, combine: impl Fn(u64, u64) -> u64) {
        for (index, _) in self.summary.iter().enumerate().filter(|&(_, &occupied)| occupied != 0) {
            let marks = chunk_mut(self.targets[0].bits.words_mut(), index);
            for (marks, &states) in marks.iter_mut().zip(chunk(self.layer.words(), index)) {
                *marks = combine(*marks, states);
            }
        }
    }
}
