//! A wide layer on several threads, with the numbers that one thread would give.
//!
//! A round is a run of the layer's states, cut into tasks. All tasks file the states that seem new in
//! the one table. A state's number depends on how many new ones the earlier tasks find, which nobody
//! knows yet. So it is filed under a *ticket*: a stand-in from a range that is its task's own.
//!
//! Say that 10 states have numbers, task A has the tickets from 10, and task B those from 74. A finds
//! `x` and then `y`, while B finds `y` and then `z`.
//!
//! 1. Each *claims* an empty slot for its tickets: `x` is 10, B's `y` is 74, and `z` is 75. A then meets
//!    74 where its `y` would go. It cannot read B's states yet, so it sets its 11 aside as *contested*.
//! 2. Once all tasks are done, 11 and 74 prove to be one state. The lesser ticket is the *winner*, as
//!    one thread would have met it first, and 74 is struck out.
//! 3. The winners 10, 11 and 75 are numbered in order: 10, 11 and 12.
//!
//! So only new states pass from one core to another, once. A round that runs out of room is undone,
//! and left to one thread.

mod claims;
mod ranks;
mod task;

use super::BreadthFirst;
use crate::budget::Budget;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::heap_bytes;
use crate::Error;
use ranks::Ranks;
use std::ops::Range;
use task::{Context, GoalTest, Task};

/// The sizes of the tasks for each thread. The short ones come last, for whichever is free first.
const SHARES: [usize; 3] = [5, 2, 1];

type ExpandAlone<'a, B> =
    &'a dyn Fn(&mut B, &mut Budget, Range<usize>) -> Result<Option<u32>, Error>;

pub(super) struct Round<S: Space, Y: Classify<S::State>> {
    threads: usize,
    /// The parents that a round is likely to have room for.
    width: usize,
    tasks: Vec<Task<S, Y>>,
    ranks: Ranks,
    /// The system has supplied the pages for so many states.
    supplied: usize,
}

impl<S: Space, Y: Classify<S::State>> Round<S, Y> {
    fn new(budget: &mut Budget, threads: usize) -> Result<Self, Error> {
        let count = threads * SHARES.len();
        let tickets = budget.states_in::<(S::State, Y::Real)>(1 << 20, budget.tuning.task_length);
        let tickets = tickets.next_multiple_of(64);
        Ok(Round {
            threads,
            width: threads * tickets / 64,
            tasks: (0..count).map(|_| Task::new(budget, tickets)).collect::<Result<_, _>>()?,
            supplied: 0,
            ranks: Ranks::new(budget, count, tickets)?,
        })
    }
}

/// The parents of each task.
fn runs(mut parents: Range<usize>, threads: usize) -> impl Iterator<Item = Range<usize>> {
    let (width, all_shares) = (parents.len(), threads * SHARES.iter().sum::<usize>());
    SHARES.into_iter().flat_map(move |share| std::iter::repeat_n(share, threads)).map(
        move |share| {
            let first = parents.start;
            parents.start = parents.end.min(first + (width * share).div_ceil(all_shares));
            first..parents.start
        },
    )
}

impl<S: Space, Y: Classify<S::State>> BreadthFirst<'_, S, Y> {
    /// Adds the successors of the current layer, as far as the first goal. `expand_alone` does so for
    /// some of its states on one thread. As that and `is_goal` are `dyn`, this is compiled once for all goals.
    #[inline(never)]
    pub(super) fn expand_in_rounds(
        &mut self,
        budget: &mut Budget,
        threads: usize,
        is_goal: GoalTest<S::State>,
        expand_alone: ExpandAlone<Self>,
    ) -> Result<Option<u32>, Error> {
        let mut left = self.layer();
        let (mut scratch, mut goal) = (self.round.take(), None);
        let _awake = budget.keep_helpers_awake();
        while !left.is_empty() && goal.is_none() {
            if budget.helpers(u64::MAX) == 0 {
                scratch = None;
            } else if scratch.is_none() {
                scratch = Round::new(budget, threads).ok();
            }
            // The rounds of a layer are of one size.
            let rounds = scratch.as_ref().map_or(1, |round| left.len().div_ceil(round.width));
            let parents = left.start..left.start + left.len().div_ceil(rounds);
            left.start = parents.end;
            let expanded = budget.progress().expanded;
            if let Some(round) = &mut scratch {
                if self.prepare_room(budget, round.ranks.ticket_count(), parents.end)?
                    && self.find_candidates(budget, round, parents.clone(), is_goal)?
                {
                    self.choose_winners(budget, round)?;
                    goal = round.tasks.iter().find_map(|task| round.ranks.number(task.first_goal?));
                    self.supply_pages(budget, round)?;
                    self.number_winners(budget, round)?;
                    self.seen.cover_heap(budget)?;
                    self.reals_heap.cover(budget, &self.reals, heap_bytes)?;
                    continue;
                }
            }
            // Only one thread takes memory under a limit, and with the others' scratch out of its way.
            scratch = None;
            budget.progress_mut().expanded = expanded;
            goal = expand_alone(self, budget, parents)?;
        }
        self.round = scratch.filter(|_| !budget.has_memory_limit());
        Ok(goal)
    }

    /// Whether `more` states would fit.
    fn prepare_room(
        &mut self,
        budget: &mut Budget,
        more: usize,
        parents_end: usize,
    ) -> Result<bool, Error> {
        let (count, reals) = (self.seen.len() + more, self.reals.len() + more);
        let sum = count + parents_end;
        if !budget.has_memory_limit() && count <= budget.tuning.max_numbered as usize {
            self.seen.make_room(budget, more)?;
            if !self.trail.has_room(sum) {
                self.trail.make_room(budget, sum)?;
            }
            if reals > self.reals.capacity() {
                self.reals.make_room(budget, reals * 2)?;
            }
        }
        let heap_fits = 4 * more as u64 * budget.heap_per_state <= budget.spare();
        Ok(heap_fits
            && self.seen.has_room(more)
            && self.trail.has_room(sum)
            && reals <= self.reals.capacity())
    }

    /// Whether every task had room. If not, the table is left as it was.
    fn find_candidates(
        &mut self,
        budget: &mut Budget,
        Round { threads, width, tasks, ranks, .. }: &mut Round<S, Y>,
        parents: Range<usize>,
        is_goal: GoalTest<S::State>,
    ) -> Result<bool, Error> {
        let (states, table) = self.seen.shared();
        let (rules, first_real) = ((self.space, self.symmetry), self.layer.start);
        let context = Context { rules, is_goal, table, states, reals: &self.reals, first_real };
        ranks.begin(states.len());
        let start_count = self.real_starts.len();
        self.trail.seek(parents.start, start_count);
        let work = tasks.iter_mut().zip(runs(parents.clone(), *threads)).enumerate();
        budget.share(&mut vec![(); *threads], work, |_, (index, (task, run))| {
            task.expand(
                &context,
                run.clone(),
                self.trail.parents(run.start, start_count),
                ranks.tickets_of(index),
            );
            run.len() as u64
        })?;
        let most = tasks.iter().try_fold(1, |most, task| Some(task.looked_up?.max(most)));
        let length = ranks.tickets_of(0).len();
        match most {
            Some(most) => *width = (parents.len() * length / most).clamp(1, *threads * length),
            None => tasks.iter().for_each(|task| task.claims.undo(table)),
        }
        Ok(most.is_some())
    }

    fn choose_winners(
        &mut self,
        budget: &mut Budget,
        Round { threads, tasks, ranks, .. }: &mut Round<S, Y>,
    ) -> Result<(), Error> {
        let ((states, table), length) = (self.seen.shared(), ranks.tickets_of(0).len());
        ranks.admit(tasks.iter().map(|task| task.parents.len()));
        let (candidates, mut claims): (Vec<_>, Vec<_>) =
            tasks.iter_mut().map(|task| (&task.representatives, &mut task.claims)).unzip();
        let state_with = |number: u32| match (number as usize).checked_sub(states.len()) {
            Some(place) => &candidates[place / length][place % length],
            None => &states[number as usize],
        };
        claims.retain(|claims| claims.any_contested());
        let scratch = &mut vec![(); claims.len().clamp(1, *threads)];
        budget.share(scratch, claims.into_iter(), |_, claims| {
            claims.settle(table, ranks, state_with);
            0
        })?;
        ranks.count_winners();
        Ok(())
    }

    /// Has each thread take a huge page of a long list's room, rather than one take them all.
    fn supply_pages(&mut self, budget: &mut Budget, round: &mut Round<S, Y>) -> Result<(), Error> {
        let per_page = ((2 << 20) / size_of::<S::State>().max(1)).max(1);
        let ((states, _), more) = (self.seen.shared(), round.ranks.ticket_count());
        let (count, first) = (states.len(), round.supplied.max(states.len()));
        if count < 4 * per_page || count + more <= round.supplied {
            return Ok(());
        }
        round.supplied = states.capacity().min(first + round.threads * per_page);
        let room = &mut states.spare_capacity_mut()[first - count..round.supplied - count];
        budget.share(&mut vec![(); round.threads], room.chunks_mut(per_page), |_, page| {
            // A chunk begins in the page where the one before it ends.
            if let Some(place) = page.last_mut() {
                *place = std::mem::MaybeUninit::zeroed();
            }
            std::hint::black_box(page);
            0
        })
    }

    /// Gives the winners their places in the lists, and their numbers in the table.
    fn number_winners(
        &mut self,
        budget: &mut Budget,
        Round { threads, tasks, ranks, .. }: &mut Round<S, Y>,
    ) -> Result<(), Error> {
        let (ranks, (states, table)) = (&*ranks, self.seen.shared());
        let (mut classes, mut parents, mut jobs) = (Vec::new(), Vec::new(), Vec::<Job>::new());
        for (index, task) in tasks.iter_mut().enumerate() {
            classes.push((index, &mut task.representatives, &mut task.reals));
            parents.push(task.parents.iter().zip(ranks.outcomes(index)));
            // If all the first task's tickets win, they are its numbers.
            if index > 0 || ranks.winner_count(0) < task.parents.len() {
                jobs.push(Box::new(|| task.claims.renumber(table, ranks)));
            }
        }
        let mut child = states.len();
        let append: Job = Box::new(|| {
            for (index, representatives, reals) in classes {
                ranks.move_winners(index, representatives, states);
                ranks.move_winners(index, reals, &mut self.reals);
            }
        });
        let record: Job = Box::new(|| {
            parents.into_iter().flatten().filter(|&(_, wins)| wins).for_each(|(&parent, _)| {
                self.trail.record_within_room(child, parent as usize);
                child += 1;
            });
        });
        budget.share(&mut vec![(); *threads], [append, record].into_iter().chain(jobs), |_, job| {
            job();
            0
        })
    }
}

type Job<'a> = Box<dyn FnOnce() + Send + 'a>;
