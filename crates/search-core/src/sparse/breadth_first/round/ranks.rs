//! Which tickets of a round win, and so their numbers: the winners, in order and without gaps.

use crate::budget::Budget;
use crate::store::atomic::{AtomicU64, Ordering::Relaxed};
use crate::store::List;
use crate::Error;
use std::ops::Range;

/// What the table holds for a state until it has its number. It is past all the numbers in use.
#[derive(Clone, Copy)]
pub(super) struct Ticket(pub u32);

pub(super) struct Ranks {
    first_ticket: u32,
    tickets_per_task: usize,
    /// For each 64 tickets: a bit for each winner, and the number of the first.
    words: List<(AtomicU64, u32)>,
}

impl Ranks {
    pub fn new(budget: &mut Budget, tasks: usize, tickets_per_task: usize) -> Result<Ranks, Error> {
        let mut words = List::with_room(budget, tasks * tickets_per_task / 64)?;
        words.resize_with(tasks * tickets_per_task / 64, Default::default);
        Ok(Ranks { first_ticket: 0, tickets_per_task, words })
    }

    pub fn ticket_count(&self) -> usize {
        self.words.len() * 64
    }

    /// Begins a round that comes after so many states.
    pub fn begin(&mut self, state_count: usize) {
        self.first_ticket = state_count as u32;
    }

    pub fn tickets_of(&self, task: usize) -> Range<u32> {
        let first = self.first_ticket + (task * self.tickets_per_task) as u32;
        first..first + self.tickets_per_task as u32
    }

    /// Makes a winner of every ticket that was given out: the first `used` of each task's.
    pub fn admit(&mut self, used: impl Iterator<Item = usize>) {
        for (words, used) in self.words.chunks_mut(self.tickets_per_task / 64).zip(used) {
            for (index, (winners, _)) in words.iter_mut().enumerate() {
                let count = used.saturating_sub(index * 64).min(64);
                *winners.get_mut() = ((1u128 << count) - 1) as u64;
            }
        }
    }

    #[inline(always)]
    fn word_and_bit(&self, Ticket(ticket): Ticket) -> (&(AtomicU64, u32), u64) {
        let place = ticket - self.first_ticket;
        (&self.words[place as usize / 64], 1 << (place % 64))
    }

    pub fn strike_out(&self, ticket: Ticket) {
        let ((winners, _), bit) = self.word_and_bit(ticket);
        winners.fetch_and(!bit, Relaxed);
    }

    /// To be called once the last loser is struck out.
    pub fn count_winners(&mut self) {
        let mut next = self.first_ticket;
        for (winners, first) in self.words.iter_mut() {
            *first = next;
            next += winners.get_mut().count_ones();
        }
    }

    /// The number of a ticket that wins.
    #[inline(always)]
    pub fn number(&self, ticket: Ticket) -> Option<u32> {
        let ((winners, first), bit) = self.word_and_bit(ticket);
        let winners = winners.load(Relaxed);
        (winners & bit != 0).then(|| first + (winners & (bit - 1)).count_ones())
    }

    /// Whether each of a task's tickets wins, in order.
    #[inline(always)]
    pub fn outcomes(&self, task: usize) -> impl Iterator<Item = bool> + '_ {
        self.tickets_of(task).map(|ticket| self.number(Ticket(ticket)).is_some())
    }

    pub fn winner_count(&self, task: usize) -> usize {
        let words = self.words.chunks(self.tickets_per_task / 64).nth(task).unwrap_or_default();
        words.iter().map(|(winners, _)| winners.load(Relaxed).count_ones() as usize).sum()
    }

    /// Of a task's `items`, one for each ticket, moves those that win to the end of `winners`.
    pub fn move_winners<T>(&self, task: usize, items: &mut Vec<T>, winners: &mut Vec<T>) {
        if self.winner_count(task) < items.len() {
            let mut outcomes = self.outcomes(task);
            items.retain(|_| outcomes.next() == Some(true));
        }
        winners.append(items);
    }
}
