//! A run of a round's parents, and the new states that one thread finds among their successors.
//!
//! Each is filed in the shared table under a *ticket*: a stand-in for its number, from this task's own range.

use super::claims::Claims;
use super::ranks::Ticket;
use crate::budget::Budget;
use crate::sparse::breadth_first::buffer::Successor;
use crate::sparse::numbering::slots::{Probe, SharedTable, Slot, LOOKAHEAD};
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::List;
use crate::Error;
use std::ops::Range;

const BUFFER_LENGTH: usize = 1 << 12;
/// How many successors ahead a bucket is read, and the state that it names is fetched.
const SOON: usize = LOOKAHEAD / 3;

/// Aligned, so that threads share no cache line.
#[repr(align(128))]
pub(super) struct Task<S: Space, Y: Classify<S::State>> {
    /// It never grows: a state with many moves fills it several times.
    buffer: List<Successor<S, Y>>,
    /// The candidates: states that were new as far as this task could tell, in the order met.
    pub representatives: List<S::State>,
    pub reals: List<Y::Real>,
    pub parents: List<u32>,
    pub claims: Claims,
    /// The successors looked up, or `None` if the task ran out of room.
    pub looked_up: Option<usize>,
    pub first_goal: Option<Ticket>,
}

pub(super) type GoalTest<'a, T> = &'a (dyn Fn(&T) -> bool + Sync);

/// What every task of a round reads.
pub(super) struct Context<'a, S: Space, Y: Classify<S::State>> {
    pub rules: (&'a S, &'a Y),
    pub is_goal: GoalTest<'a, S::State>,
    pub table: SharedTable<'a>,
    pub states: &'a [S::State],
    /// The real states from the number `first_real` on.
    pub reals: &'a [Y::Real],
    pub first_real: usize,
}

impl<S: Space, Y: Classify<S::State>> Task<S, Y> {
    pub fn new(budget: &mut Budget, tickets: usize) -> Result<Self, Error> {
        let (mut buffer, mut representatives) = (List::new(), List::new());
        let length = budget.states_in::<Successor<S, Y>>(512 << 10, BUFFER_LENGTH);
        buffer.make_room_for_states(budget, length)?;
        representatives.make_room_for_states(budget, tickets)?;
        Ok(Task {
            buffer,
            representatives,
            reals: List::with_room(budget, tickets)?,
            parents: List::with_room(budget, tickets)?,
            claims: Claims::new(budget, tickets)?,
            looked_up: None,
            first_goal: None,
        })
    }

    /// Finds the candidates among the successors of `parents`, and gives them `tickets` in order.
    /// Repeats within a buffer, and moves back to a grandparent, are kept from the table, whose lines
    /// another core may hold.
    pub fn expand(
        &mut self,
        context: &Context<S, Y>,
        parents: Range<usize>,
        mut grandparents: impl Iterator<Item = usize>,
        tickets: Range<u32>,
    ) {
        let &Context { rules: (space, symmetry), states, reals, first_real, .. } = context;
        self.parents.clear();
        self.claims.clear();
        (self.looked_up, self.first_goal) = (Some(0), None);
        // By hash: more bits of the hash, and a place in the buffer.
        let mut latest = [(0, 0); BUFFER_LENGTH];
        for parent in parents {
            let grandparent = &states[grandparents.next().unwrap_or(parent)];
            let state = Y::real(&states[parent], &reals[parent - first_real]);
            space.successors(state, |step, next| {
                let next = Successor::<S, Y>::new(symmetry, parent, step, next);
                let (tag, place) = &mut latest[next.hash as usize % BUFFER_LENGTH];
                let earlier = || self.buffer.get(usize::from(*place)).map(|it| &it.representative);
                if *grandparent == next.representative
                    || *tag == (next.hash >> 32) as u16 && earlier() == Some(&next.representative)
                {
                    return;
                }
                if self.buffer.len() == self.buffer.capacity() {
                    self.look_up(context, &tickets);
                }
                (*tag, *place) = ((next.hash >> 32) as u16, self.buffer.len() as u16);
                self.buffer.push(next);
            });
            if self.looked_up.is_none() {
                break;
            }
        }
        self.look_up(context, &tickets);
    }

    #[cold]
    fn look_up(&mut self, context: &Context<S, Y>, tickets: &Range<u32>) {
        let before = self.looked_up;
        self.looked_up =
            before.and_then(|sum| Some(sum + self.drain_buffer(context, tickets.clone())?));
        self.buffer.clear();
    }

    /// Returns the length of the buffer, unless the tickets run out.
    #[inline(never)]
    fn drain_buffer(
        &mut self,
        &Context { is_goal, table, states, .. }: &Context<S, Y>,
        tickets: Range<u32>,
    ) -> Option<usize> {
        let Task { buffer, representatives, reals, parents, claims, first_goal, .. } = self;
        let mut waiting = buffer.drain(..);
        let length = waiting.len();
        let first_slot = |next: &Successor<S, Y>| table.prefetch_state(next.hash, states).0;
        waiting.as_slice().iter().take(LOOKAHEAD).for_each(|next| table.prefetch(next.hash));
        // Where the probes for the next few will begin.
        let mut slots = [Slot::default(); SOON];
        slots.iter_mut().zip(waiting.as_slice()).for_each(|(slot, next)| *slot = first_slot(next));
        for index in 0..length {
            let Successor { hash, representative, real, parent, .. } = waiting.next()?;
            let (slot, ticket) = (slots[index % SOON], tickets.start + parents.len() as u32);
            if let Some(later) = waiting.as_slice().get(LOOKAHEAD - 1) {
                table.prefetch(later.hash);
            }
            if let Some(soon) = waiting.as_slice().get(SOON - 1) {
                slots[index % SOON] = first_slot(soon);
            }
            let is_it = |number: u32| {
                let own = || representatives.get(number.wrapping_sub(tickets.start) as usize);
                Some(*states.get(number as usize).or_else(own)? == representative)
            };
            let probe = table.probe_one(slot, hash);
            if matches!(probe, Probe::Found(number, _) if is_it(number) == Some(true)) {
                continue;
            } else if ticket == tickets.end {
                return None;
            }
            let has_slot = match probe {
                Probe::Vacant(slot) => claims.take(table, slot, hash, Ticket(ticket)),
                _ => false,
            };
            if !has_slot {
                // That slot held another state, or was taken meanwhile. This probes on, and files it.
                let is_new = claims.enter(table, hash, Ticket(ticket), is_it);
                if !is_new {
                    continue;
                }
            }
            if first_goal.is_none() && is_goal(Y::real(&representative, &real)) {
                *first_goal = Some(Ticket(ticket));
            }
            representatives.push(representative);
            reals.push(real);
            parents.push(parent);
        }
        Some(length)
    }
}
