//! A wide layer on several threads, with the numbers that one thread would give.
//!
//! A round has three stages. Each thread lists the successors of a run of states, and a successor's ticket
//! is its place in all those lists. Each thread then takes a part of the table, and files the
//! successors that belong there under their tickets, in order, so that the first of equals wins.
//! Last, a winner's number is the count of the winners before it.
//!
//! A round that meets anything unusual is undone, and left to one thread.

use super::{Walk, BATCH};
use crate::budget::Budget;
use crate::sparse::engine::slots::{Part, Probe, Vacancy, LOOKAHEAD};
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{hash_of, ones, prefetch};
use crate::Error;
use std::ops::Range;

/// A task remembers so many successors, and keeps their repeats from the other threads.
const RECENT: usize = 1 << 12;

/// The successors of a run of states. Aligned, so that threads share no cache line.
#[repr(align(128))]
struct Task<T, R> {
    hashes: Vec<u64>,
    parents: Vec<u32>,
    representatives: Vec<T>,
    reals: Vec<R>,
    overflowed: bool,
    /// Where the first goal is among the winners.
    goal: Option<usize>,
}

/// What one thread has filed in its part of the table.
#[repr(align(128))]
struct Claims {
    /// Each winner's slot and ticket.
    slots: Vec<(Vacancy, u32)>,
    /// A bit for each ticket.
    winners: Vec<u64>,
    overflowed: bool,
}

pub(super) struct Round<T, R> {
    /// The parents of each task.
    span: usize,
    tasks: Vec<Task<T, R>>,
    claims: Vec<Claims>,
    /// For each 64 tickets: the winners, and how many come before them.
    ranks: Vec<(u64, u32)>,
    task_length: usize,
}

impl<T, R> Round<T, R> {
    fn new(budget: &mut Budget, threads: usize) -> Result<Self, Error> {
        fn with_room<T>(budget: &mut Budget, length: usize) -> Result<Vec<T>, Error> {
            let mut list = Vec::new();
            budget.make_room(&mut list, length).map(|()| list)
        }
        let task_length = budget.tuning.task_length;
        let tickets = threads * task_length;
        let (mut tasks, mut claims) = (Vec::new(), Vec::new());
        for _ in 0..threads {
            tasks.push(Task {
                hashes: with_room(budget, task_length)?,
                parents: with_room(budget, task_length)?,
                representatives: with_room(budget, task_length)?,
                reals: with_room(budget, task_length)?,
                overflowed: false,
                goal: None,
            });
        }
        for _ in 0..threads {
            let slots = with_room(budget, tickets / threads * 3 / 2)?;
            claims.push(Claims {
                slots,
                winners: budget.list(tickets / 64, 0)?,
                overflowed: false,
            });
        }
        Ok(Round {
            span: task_length / 64,
            tasks,
            claims,
            ranks: budget.list(tickets / 64, (0, 0))?,
            task_length,
        })
    }
}

impl<S: Space, Y: Classify<S::State>> Walk<'_, S, Y> {
    /// Adds the successors of the current layer, as far as the first goal.
    #[inline(never)]
    pub(super) fn expand_in_rounds(
        &mut self,
        budget: &mut Budget,
        threads: usize,
        is_goal: &(impl Fn(&S::State) -> bool + Sync),
    ) -> Result<Option<u32>, Error> {
        let mut left = self.layer();
        let (mut scratch, mut bytes, mut goal) = (self.round.take(), 0, None);
        let _awake = budget.keep_helpers_awake();
        while !left.is_empty() && goal.is_none() {
            if scratch.is_none() {
                let before = budget.reserved();
                scratch = Round::new(budget, threads).ok();
                bytes = budget.reserved() - before;
            }
            // The rounds of a layer are of one size.
            let span = scratch.as_ref().map_or(1, |round| round.span);
            let span = left.len().div_ceil(left.len().div_ceil(span * threads) * threads);
            let parents = left.start..left.end.min(left.start + span * threads);
            left.start = parents.end;
            let expanded = budget.progress().expanded;
            if let Some(round) = &mut scratch {
                self.list_successors(budget, round, parents.clone(), span)?;
                let longest = round.tasks.iter().map(|task| task.hashes.len()).max().unwrap_or(0);
                round.span = (span * (round.task_length * 3 / 4) / longest.max(1))
                    .clamp(1, round.task_length);
                if self.prepare_room(budget, round, parents.end)?
                    && self.claim_slots(budget, round)?
                {
                    goal = self.number_winners(budget, round, is_goal)?;
                    continue;
                }
            } else {
                left.start = left.end;
            }
            // Only one thread takes memory under a limit, and with the others' scratch out of its way.
            scratch = None;
            budget.release(std::mem::take(&mut bytes));
            budget.progress_mut().expanded = expanded;
            goal = self.expand(budget, parents.start..left.start, is_goal, |_, _, _, _| Ok(()))?;
        }
        budget.release(bytes);
        self.round = scratch.filter(|_| !budget.has_memory_limit());
        Ok(goal)
    }

    fn list_successors(
        &self,
        budget: &mut Budget,
        round: &mut Round<S::State, Y::Real>,
        parents: Range<usize>,
        span: usize,
    ) -> Result<(), Error> {
        let (most_moves, length) = (self.batch.capacity().saturating_sub(BATCH), round.task_length);
        let tasks = round.tasks.iter_mut().zip((parents.start..).step_by(span));
        budget.share(&mut round.claims, tasks, |_, (task, first)| {
            let used = task.hashes.len();
            task.hashes.clear();
            take_over(&mut task.hashes, used);
            take_over(&mut task.representatives, used);
            take_over(&mut task.reals, used);
            task.parents.clear();
            take_over(&mut task.parents, used);
            task.overflowed = false;
            let own = first..parents.end.min(first + span);
            let mut recent = [(0, 0); RECENT];
            for parent in own.clone() {
                let mut moves = 0;
                self.space.successors(
                    self.real(parent),
                    #[inline(always)]
                    |_, next| {
                        moves += 1;
                        if task.hashes.len() == length {
                            task.overflowed = true;
                            return;
                        }
                        let (representative, real) = self.symmetry.split(next);
                        let hash = hash_of(&representative);
                        let latest = &mut recent[hash as usize % RECENT];
                        if latest.0 == (hash >> 32) as u16
                            && task.representatives.get(usize::from(latest.1))
                                == Some(&representative)
                        {
                            return;
                        }
                        *latest = ((hash >> 32) as u16, task.hashes.len() as u16);
                        task.hashes.push(hash);
                        task.parents.push(parent as u32);
                        task.representatives.push(representative);
                        task.reals.push(real);
                    },
                );
                task.overflowed |= moves > most_moves;
            }
            own.len() as u64
        })
    }

    /// Whether all the successors were listed, and would fit if they were all new.
    fn prepare_room(
        &mut self,
        budget: &mut Budget,
        round: &Round<S::State, Y::Real>,
        parents_end: usize,
    ) -> Result<bool, Error> {
        let more: usize = round.tasks.iter().map(|task| task.hashes.len()).sum();
        let (count, reals) = (self.seen.len(), self.reals.len() + more);
        let sum = count + more + parents_end;
        let tickets = round.tasks.len() * round.task_length;
        if round.tasks.iter().any(|task| task.overflowed)
            || count + tickets > budget.tuning.max_numbered as usize
        {
            return Ok(false);
        }
        if !budget.has_memory_limit() {
            self.seen.make_room(budget, more)?;
            if !self.trail.has_room(sum) {
                self.trail.make_room(budget, sum)?;
            }
            if reals > self.reals.capacity() {
                budget.make_room(&mut self.reals, reals * 2)?;
            }
        }
        let fits =
            self.seen.has_room(more) && self.trail.has_room(sum) && reals <= self.reals.capacity();
        Ok(fits && count + tickets <= self.seen.split().1.number_count())
    }

    /// Files each new successor as if its number were the count of states plus its ticket. If that
    /// cannot be done, the table is left as it was.
    fn claim_slots(
        &mut self,
        budget: &mut Budget,
        round: &mut Round<S::State, Y::Real>,
    ) -> Result<bool, Error> {
        let (states, slots) = self.seen.split();
        let (states, tasks, length, threads) =
            (&states[..], &round.tasks, round.task_length, round.claims.len());
        let state_with = |number: u32| match (number as usize).checked_sub(states.len()) {
            Some(ticket) => &tasks[ticket / length].representatives[ticket % length],
            None => &states[number as usize],
        };
        let parts = slots.parts(threads).zip(&mut round.claims);
        budget.share(&mut vec![(); threads], parts, |_, (mut part, claims)| {
            claims.slots.clear();
            claims.winners.fill(0);
            claims.overflowed = !tasks.iter().zip((0..).step_by(length)).all(|(task, first)| {
                let foresee = |part: &Part<_>, index: usize| {
                    states
                        .get(part.likely_number(task.hashes[index]) as usize)
                        .into_iter()
                        .for_each(prefetch);
                };
                part.for_own(&task.hashes, &task.representatives, foresee, |part, index| {
                    let (hash, ticket) = (task.hashes[index], first + index);
                    match part
                        .probe(hash, |number| *state_with(number) == task.representatives[index])
                    {
                        Probe::Found(_) => true,
                        Probe::Vacant(vacancy) if claims.slots.len() < claims.slots.capacity() => {
                            part.fill(vacancy, hash, (states.len() + ticket) as u32);
                            claims.slots.push((vacancy, ticket as u32));
                            claims.winners[ticket / 64] |= 1 << (ticket % 64);
                            true
                        }
                        _ => false,
                    }
                })
            });
            0
        })?;
        let overflowed = round.claims.iter().any(|claims| claims.overflowed);
        if overflowed {
            for (mut part, claims) in slots.parts(threads).zip(&round.claims) {
                claims.slots.iter().for_each(|&(vacancy, _)| part.vacate(vacancy));
            }
        }
        Ok(!overflowed)
    }

    /// Gives the winners their numbers and their places in the list. Returns the first goal.
    fn number_winners(
        &mut self,
        budget: &mut Budget,
        round: &mut Round<S::State, Y::Real>,
        is_goal: &(impl Fn(&S::State) -> bool + Sync),
    ) -> Result<Option<u32>, Error> {
        let (states, slots) = self.seen.split();
        let (mut count, threads) = (states.len() as u32, round.claims.len());
        for (index, rank) in round.ranks.iter_mut().enumerate() {
            *rank = (round.claims.iter().fold(0, |all, claims| all | claims.winners[index]), count);
            count += rank.0.count_ones();
        }
        let (ranks, scratch) = (&round.ranks, &mut vec![(); threads]);
        let tasks = round.tasks.iter_mut().zip(ranks.chunks(round.task_length / 64));
        budget.share(scratch, tasks, |_, (task, ranks)| {
            task.keep_only(ranks);
            let mut winners = task.representatives.iter().zip(&task.reals);
            task.goal =
                winners.position(|(representative, real)| is_goal(Y::real(representative, real)));
            0
        })?;
        let (mut first, mut goal) = (states.len(), None);
        let (mut parents, mut classes) = (Vec::new(), Vec::new());
        for task in &mut round.tasks {
            goal = goal.or(task.goal.map(|place| (first + place) as u32));
            parents.push((first..).zip(&task.parents));
            classes.push((&mut task.representatives, &mut task.reals));
            first += task.parents.len();
        }

        let mut jobs: Vec<Box<dyn FnOnce() + Send>> = Vec::new();
        for (mut part, claims) in slots.parts(threads).zip(&round.claims) {
            jobs.push(Box::new(move || {
                for (place, &(vacancy, ticket)) in claims.slots.iter().enumerate() {
                    claims
                        .slots
                        .get(place + LOOKAHEAD)
                        .into_iter()
                        .for_each(|&(later, _)| part.prefetch_slot(later));
                    let (winners, before) = ranks[ticket as usize / 64];
                    part.renumber(
                        vacancy,
                        before + (winners & !(!0 << (ticket % 64))).count_ones(),
                    );
                }
            }));
        }
        jobs.push(Box::new(|| {
            for (representatives, reals) in classes {
                states.append(representatives);
                self.reals.append(reals);
            }
        }));
        jobs.push(Box::new(|| {
            let pairs = parents.into_iter().flatten();
            pairs
                .for_each(|(child, &parent)| self.trail.record_within_room(child, parent as usize));
        }));
        budget.share(scratch, jobs.into_iter(), |_, job| {
            job();
            0
        })?;
        Ok(goal)
    }
}

impl<T, R> Task<T, R> {
    fn keep_only(&mut self, ranks: &[(u64, u32)]) {
        let mut kept = 0;
        for (word, &(winners, _)) in ranks.iter().enumerate() {
            for index in ones(winners).map(|bit| word * 64 + bit as usize) {
                self.parents[kept] = self.parents[index];
                self.representatives.swap(kept, index);
                self.reals.swap(kept, index);
                kept += 1;
            }
        }
        self.parents.truncate(kept);
        self.representatives.truncate(kept);
        self.reals.truncate(kept);
    }
}

/// Writes over the room of `list` in one sweep. Taking its cache lines from the other threads one at
/// a time, as it is filled, costs several times as much.
fn take_over<T>(list: &mut Vec<T>, length: usize) {
    list.spare_capacity_mut()
        .iter_mut()
        .take(length)
        .for_each(|room| *room = std::mem::MaybeUninit::zeroed());
    std::hint::black_box(list);
}
