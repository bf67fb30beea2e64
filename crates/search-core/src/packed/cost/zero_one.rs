//! Dijkstra's search while every move costs 0 or 1. Two lists then do for the queue.
//!
//! It settles the states in the same order as [`settle`](super::settle) would, and leaves anything
//! unusual to that: a dearer move, a slip in the rules, a limit, or a state with very many moves.

use super::ledger::{Ledger, Offer, Record};
use super::question::{End, Offers, Question};
use crate::budget::Budget;
use crate::store::List;
use crate::{Cost, Error, Space};
use std::ops::ControlFlow;

/// Before a stride, each list has this much room, and so much for each state of the stride.
const LEAST_ROOM: usize = 256;
const ROOM_PER_STATE: usize = 8;
/// A [`Record`] holds one more than this.
const HIGHEST_COST: u64 = i32::MAX as u64 - 1;

/// What waits at `cost` is `head..end` of one list, and at the next cost, `..next_end` of the other.
#[derive(Clone, Copy, Default)]
struct Cursor {
    cost: u32,
    head: usize,
    end: usize,
    next_end: usize,
}

/// Why a stride was cut short.
enum Halt {
    Ended(End),
    /// This offer's state has been visited, but only some of its moves have been made.
    StuckAt(Offer),
}

/// The lists for even and odd costs. Their ends are room to write in.
#[derive(Default)]
struct Lists([List<Offer>; 2]);

impl Lists {
    /// The list for `cost`, and the other.
    fn at(&mut self, cost: u32) -> [&mut List<Offer>; 2] {
        let [even, odd] = &mut self.0;
        if cost % 2 == 0 {
            [even, odd]
        } else {
            [odd, even]
        }
    }

    /// Takes all the `offers`, which wait at the floor or at one more.
    #[inline]
    fn take(
        &mut self,
        budget: &mut Budget,
        Offers { queue, batch }: &mut Offers,
    ) -> Result<Cursor, Error> {
        let cost = queue.floor() as u32;
        loop {
            while let Some(offer) = batch.take_oldest() {
                self.at(queue.floor() as u32)[0].try_push(budget, offer)?;
            }
            if !queue.next_batch(budget, batch)? {
                let [end, next_end] = self.at(cost).map(|list| list.len());
                return Ok(Cursor { cost, head: 0, end, next_end });
            }
        }
    }

    #[inline]
    fn give_back(
        mut self,
        budget: &mut Budget,
        at: Cursor,
        Offers { queue, .. }: &mut Offers,
    ) -> Result<(), Error> {
        let (cost, [current, next]) = (at.cost.into(), self.at(at.cost));
        queue.restart(budget, cost)?;
        current[at.head..at.end].iter().try_for_each(|&offer| queue.push(budget, cost, offer))?;
        next[..at.next_end].iter().try_for_each(|&offer| queue.push(budget, cost + 1, offer))
    }

    #[inline]
    fn make_room(&mut self, budget: &mut Budget, length: usize) -> Result<(), Error> {
        for list in self.0.iter_mut().filter(|list| list.len() < length) {
            list.lengthen(budget, length - list.len(), Offer::default())?;
        }
        Ok(())
    }
}

impl<S, C, F, V> Question<'_, S, F, V>
where
    S: Space,
    C: Cost,
    F: Fn(S::Move) -> C,
    V: FnMut(&mut Budget, u32, u64) -> Result<ControlFlow<()>, Error>,
{
    /// Settles states for as long as it can, which may be not at all.
    pub fn run_zero_one(
        &mut self,
        budget: &mut Budget,
        records: &mut [Record],
        offers: &mut Offers,
    ) -> Result<End, Error> {
        let highest = self.plain_cost(budget).min(HIGHEST_COST);
        if self.has_dear_moves || offers.queue.floor() > highest {
            return Ok(End::HandOver);
        }
        let mut lists = Lists::default();
        let mut at = lists.take(budget, offers)?;
        let halt = loop {
            budget.reach_cost(at.cost.into())?;
            self.report(budget)?;
            let filled = at.end.max(at.next_end);
            lists.make_room(budget, filled + LEAST_ROOM)?;
            let [current, next] = lists.at(at.cost);
            if let Some(halt) = self.settle_listed(
                self.space,
                budget,
                records,
                current,
                next,
                (&mut at, highest as u32),
            )? {
                break halt;
            }
        };
        match halt {
            Halt::Ended(End::HandOver) => lists.give_back(budget, at, offers)?,
            Halt::Ended(end) => return Ok(end),
            Halt::StuckAt(offer) => {
                lists.give_back(budget, at, offers)?;
                self.expand(self.space, budget, records, &mut offers.queue, offer, at.cost.into());
                self.expanded += 1;
                self.check_moves(budget, &offers.queue)?;
            }
        }
        Ok(End::HandOver)
    }

    /// One stride, up to a cost of `highest`. As a function of plain slices that calls nothing, it
    /// lets what the rules read stay in registers.
    #[inline(never)]
    fn settle_listed<'a>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        records: &mut [Record],
        mut current: &'a mut [Offer],
        mut next: &'a mut [Offer],
        (cursor, highest): (&mut Cursor, u32),
    ) -> Result<Option<Halt>, Error> {
        let room = current.len().min(next.len());
        (current, next) = (&mut current[..room], &mut next[..room]);
        let stride = self.stride().min((room - cursor.end.max(cursor.next_end)) / ROOM_PER_STATE);
        let (mut at, mut left) = (*cursor, stride);
        let halt = loop {
            if at.head == at.end {
                if at.next_end == 0 {
                    break Some(Halt::Ended(End::Exhausted));
                } else if at.cost == highest {
                    break Some(Halt::Ended(End::HandOver));
                }
                (current, next) = (next, current);
                at = Cursor { cost: at.cost + 1, head: 0, end: at.next_end, next_end: 0 };
            }
            let offer @ Offer { state: parent, .. } = current[at.head];
            at.head += 1;
            if records.is_settled(parent) {
                continue;
            } else if (self.visit)(budget, parent, at.cost.into())?.is_break() {
                records.settle(offer);
                break Some(Halt::Ended(End::BrokenAt { state: parent, cost: at.cost.into() }));
            }
            let mut is_stuck = false;
            space.successors(
                parent,
                #[inline(always)]
                |step, state| {
                    let (Some(record), Some(more @ 0..=1)) =
                        (records.get_mut(state as usize), (self.cost_of)(step).to_u64())
                    else {
                        return is_stuck = true;
                    };
                    if !record.admits(at.cost + more as u32) {
                        return;
                    }
                    // It is written to both lists, as its cost is hard to predict.
                    let (Some(now), Some(later)) =
                        (current.get_mut(at.end), next.get_mut(at.next_end))
                    else {
                        return is_stuck = true;
                    };
                    record.lower_ceiling(at.cost + more as u32);
                    (*now, *later) = (Offer { state, parent }, Offer { state, parent });
                    at.end += 1 - more as usize;
                    at.next_end += more as usize;
                },
            );
            if is_stuck {
                break Some(Halt::StuckAt(offer));
            }
            records.settle(offer);
            left -= 1;
            if left == 0 {
                break None;
            }
        };
        *cursor = at;
        self.expanded += (stride - left) as u64;
        Ok(halt)
    }
}
