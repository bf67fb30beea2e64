//! Numbers the positions that have not ended, and lists the moves between them.
//!
//! A round is cut into tasks, which expand their positions and look the children up in a table that
//! nothing is changing. One thread then adds the missing ones, task by task, so the numbers are the
//! same however the work was cut. Of the moves to ended positions, only the best is kept.

use super::records::{Link, Records};
use super::GameGraph;
use crate::budget::Budget;
use crate::sparse::numbering::slots::LOOKAHEAD;
use crate::sparse::numbering::Numbering;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{spread_hash, List};
use crate::{Error, Outcome};
use std::hash::Hash;
use std::ops::Range;

/// Its lists grow only between rounds. Aligned, so that threads share no cache line.
#[repr(align(128))]
struct Task<T> {
    /// For each position expanded: where its children end, and its best move to an ending.
    parents: List<(usize, Option<Outcome>)>,
    children: List<T>,
    hashes: List<u64>,
    numbers: List<u32>,
    /// The places of the children that have no number yet.
    missing: List<usize>,
    /// The children of the position that did not fit, or zero.
    overflow: usize,
}

pub(super) fn list_moves<S: Space, Y: Classify<S::State>>(
    rules: (&S, &Y),
    budget: &mut Budget,
    starts: impl IntoIterator<Item = S::State>,
    ending: &(impl Fn(&S::State) -> Option<Outcome> + Sync),
) -> Result<(Numbering<S::State>, GameGraph), Error> {
    let (mut seen, mut tasks) = (Numbering::new(), Vec::new());
    for start in starts.into_iter().filter(|start| ending(start).is_none()) {
        seen.insert(budget, rules.1.split(start).0)?;
    }
    if let Some(first) = seen.states().first() {
        crate::sparse::rules::check_steady_at(rules.0, budget, first)?;
    }
    let mut graph =
        GameGraph { records: List::new(), endings: Numbering::new(), without_moves: List::new() };
    let (mut done, mut layer_end, mut awake) = (0, seen.len(), None);
    // A task's share of the positions, from the moves that they have had.
    let (mut share, length) =
        (1, budget.states_in::<S::State>(128 << 10, budget.tuning.task_length / 2));
    while done < seen.len() {
        if done == layer_end {
            (layer_end, awake) = (seen.len(), None);
            budget.check_depth(budget.progress().depth + 1)?;
            budget.progress_mut().depth += 1;
        }
        let threads = budget.helpers((layer_end - done) as u64) + 1;
        if threads > 1 && awake.is_none() {
            awake = Some(budget.keep_helpers_awake());
        }
        let firsts =
            (done..layer_end).step_by(share).take(if threads > 1 { 4 * threads } else { 1 });
        let runs = firsts.map(move |first| first..layer_end.min(first + share));
        tasks.resize_with(tasks.len().max(runs.len()), Task::new);
        for (task, run) in tasks.iter_mut().zip(runs.clone()) {
            task.make_room(budget, run.len(), length.min(16 * run.len().max(share)))?;
        }
        budget.share(
            &mut vec![(); threads],
            tasks.iter_mut().zip(runs.clone()),
            |_, (task, run)| {
                task.expand(rules, ending, seen.states(), run);
                task.look_up(&seen);
                task.parents.len() as u64
            },
        )?;
        for (task, run) in tasks.iter_mut().zip(runs.clone()) {
            let (expanded, listed) = (task.parents.len(), task.children.len());
            task.number_missing(budget, &mut seen)?;
            task.record(budget, &mut graph, done)?;
            done += expanded;
            if expanded < run.len() {
                task.make_room(budget, 0, 2 * task.overflow)?;
                share = (expanded * 3 / 4).max(1);
                break;
            } else if expanded >= share && 3 * listed < 2 * length {
                share = (share + share / 8 + 1).min(length);
            }
        }
    }
    Ok((seen, graph))
}

impl<T: Clone + Eq + Hash + Sync> Task<T> {
    fn new() -> Self {
        let (parents, children, hashes, numbers, missing) = Default::default();
        Task { parents, children, hashes, numbers, missing, overflow: 0 }
    }

    #[inline]
    fn make_room(
        &mut self,
        budget: &mut Budget,
        parents: usize,
        children: usize,
    ) -> Result<(), Error> {
        self.children.clear();
        if parents > self.parents.capacity() {
            self.parents.make_room(budget, 2 * parents)?;
        }
        if children > self.children.capacity() {
            self.children.make_room_for_states(budget, children)?;
            self.hashes.make_room(budget, children)?;
            self.numbers.make_room(budget, children)?;
            self.missing.make_room(budget, children)?;
        }
        Ok(())
    }

    /// Expands as many of `run` as there is room for.
    #[inline(never)]
    fn expand<S: Space<State = T>, Y: Classify<T>>(
        &mut self,
        (space, symmetry): (&S, &Y),
        ending: impl Fn(&T) -> Option<Outcome>,
        states: &[T],
        run: Range<usize>,
    ) {
        let (mut children, room) = (std::mem::take(&mut self.children), self.hashes.capacity());
        self.parents.clear();
        for state in &states[run] {
            let (first, mut best, mut left_out) = (children.len(), None::<Outcome>, 0);
            space.successors(state, |_, next| match ending(&next) {
                Some(outcome) if best.is_some_and(|best| best.merit() >= outcome.merit()) => {}
                Some(outcome) => best = Some(outcome),
                None if children.len() < room => children.push(symmetry.split(next).0),
                None => left_out += 1,
            });
            if left_out > 0 {
                self.overflow = children.len() - first + left_out;
                children.truncate(first);
                break;
            }
            self.parents.push((children.len(), best));
        }
        self.children = children;
    }

    #[inline(never)]
    fn look_up(&mut self, seen: &Numbering<T>) {
        let Task { children, hashes, numbers, missing, .. } = self;
        hashes.clear();
        hashes.extend(children.iter().map(spread_hash));
        numbers.clear();
        missing.clear();
        seen.prefetch_first(hashes);
        let mut waiting = hashes.iter();
        while let Some(&hash) = seen.next_lookup(&mut waiting) {
            let found = seen.find(hash, &children[numbers.len()]);
            if found.is_err() {
                missing.push(numbers.len());
            }
            numbers.push(found.unwrap_or(0));
        }
    }

    #[inline(never)]
    fn number_missing(
        &mut self,
        budget: &mut Budget,
        seen: &mut Numbering<T>,
    ) -> Result<(), Error> {
        for (index, &place) in self.missing.iter().enumerate() {
            if let Some(&later) = self.missing.get(index + LOOKAHEAD / 2) {
                seen.prefetch(self.hashes[later]);
            }
            let (hash, child) = (self.hashes[place], &self.children[place]);
            self.numbers[place] = match seen.find(hash, child) {
                Ok(number) => number,
                Err(missing) => seen.add(budget, missing, hash, child.clone())?,
            };
        }
        Ok(())
    }

    /// Adds the records of its positions, which begin with the number `first`.
    #[inline(never)]
    fn record(
        &self,
        budget: &mut Budget,
        graph: &mut GameGraph,
        first: usize,
    ) -> Result<(), Error> {
        let words = Records::words_for(self.parents.len(), self.numbers.len() + self.parents.len());
        Error::check_size(words as u64)?;
        let GameGraph { records, endings, without_moves } = graph;
        if !records.last().is_some_and(|last| last.has_room(words)) {
            let list = Records::after(budget, records.last(), words)?;
            records.try_push(budget, list)?;
        }
        let (Some(list), mut begin) = (records.last_mut(), 0) else { return Ok(()) };
        // Neighbours often have the same ending, which spares a lookup.
        let mut latest: Option<(Outcome, Link)> = None;
        for (&(end, best), number) in self.parents.iter().zip(first as u32..u32::MAX) {
            let children = &self.numbers[std::mem::replace(&mut begin, end)..end];
            // No move is better than one that wins at once.
            let children = if best == Some(Outcome::Loss(0)) { &[] } else { children };
            if let Some(best) = best.filter(|&best| latest.map(|it| it.0) != Some(best)) {
                latest = Some((best, Link::to_ending(endings.number_or_add(budget, best)?)));
            }
            match (children, best.and(latest)) {
                ([], None) => without_moves.try_push(budget, number)?,
                (_, ending) => list.push(number, children, ending.map(|(_, link)| link)),
            }
        }
        Ok(())
    }
}
