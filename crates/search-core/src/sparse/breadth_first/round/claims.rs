//! Where a task's tickets stand in the table.

use super::ranks::{Ranks, Ticket};
use crate::budget::Budget;
use crate::sparse::numbering::slots::{Probe, SharedTable, Slot, LOOKAHEAD};
use crate::store::List;
use crate::Error;

pub(super) struct Claims {
    filed: List<(Slot, Ticket)>,
    /// Those that met another task's ticket and are not filed yet, with their hashes.
    contested: List<(u64, Ticket)>,
}

impl Claims {
    pub fn new(budget: &mut Budget, tickets: usize) -> Result<Claims, Error> {
        Ok(Claims {
            filed: List::with_room(budget, tickets)?,
            contested: List::with_room(budget, tickets)?,
        })
    }

    pub fn clear(&mut self) {
        self.filed.clear();
        self.contested.clear();
    }

    /// Files `ticket` in an empty slot, unless another thread has just taken it.
    #[inline(always)]
    pub fn take(&mut self, table: SharedTable, slot: Slot, hash: u64, ticket: Ticket) -> bool {
        let is_claimed = table.claim(slot, hash, ticket.0);
        if is_claimed {
            self.filed.push((slot, ticket));
        }
        is_claimed
    }

    /// Enters `ticket` for a state, unless `is_it` finds that state in the table. It answers `None`
    /// for a number whose state it cannot read.
    #[inline(never)]
    pub fn enter(
        &mut self,
        table: SharedTable,
        hash: u64,
        ticket: Ticket,
        is_it: impl Fn(u32) -> Option<bool>,
    ) -> bool {
        loop {
            let mut is_contested = false;
            let probe = table.probe(hash, |number| {
                let answer = is_it(number);
                is_contested |= answer.is_none();
                answer == Some(true)
            });
            let Probe::Vacant(slot) = probe else { return false };
            if is_contested {
                self.contested.push((hash, ticket));
                return true;
            } else if self.take(table, slot, hash, ticket) {
                return true;
            }
        }
    }

    pub fn any_contested(&self) -> bool {
        !self.contested.is_empty()
    }

    /// Files the contested tickets, now that every state can be read. Of two for one state, the
    /// later is struck out.
    pub fn settle<'a, T: Eq + 'a>(
        &mut self,
        table: SharedTable,
        ranks: &Ranks,
        state_with: impl Fn(u32) -> &'a T,
    ) {
        for &(hash, ticket) in self.contested.iter() {
            let state = state_with(ticket.0);
            let slot = match table.file(hash, ticket.0, |number| state_with(number) == state) {
                Ok(slot) => slot,
                Err(slot) => {
                    ranks.strike_out(Ticket(table.keep_least(slot, hash, ticket.0)));
                    slot
                }
            };
            self.filed.push((slot, ticket));
        }
    }

    /// Replaces the tickets of the winners by their numbers.
    pub fn renumber(&self, table: SharedTable, ranks: &Ranks) {
        for (place, &(slot, ticket)) in self.filed.iter().enumerate() {
            if let Some(&(later, _)) = self.filed.get(place + LOOKAHEAD) {
                table.prefetch_slot(later);
            }
            if let Some(number) = ranks.number(ticket) {
                table.renumber(slot, number);
            }
        }
    }

    pub fn undo(&self, table: SharedTable) {
        self.filed.iter().for_each(|&(slot, _)| table.vacate(slot));
    }
}
