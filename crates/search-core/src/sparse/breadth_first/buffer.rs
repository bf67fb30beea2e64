//! Successors that wait to be looked up, so that their waits for memory overlap.

use crate::budget::Budget;
use crate::sparse::numbering::Hashed;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{spread_hash, List};
use crate::Error;
use std::ops::Range;
use std::vec::Drain;

pub(super) struct Successor<S: Space, Y: Classify<S::State>> {
    pub hash: u64,
    pub representative: S::State,
    pub real: Y::Real,
    pub parent: u32,
    pub step: S::Move,
}

impl<S: Space, Y: Classify<S::State>> Successor<S, Y> {
    #[inline(always)]
    pub fn new(symmetry: &Y, parent: usize, step: S::Move, state: S::State) -> Self {
        let (representative, real) = symmetry.split(state);
        let (hash, parent) = (spread_hash(&representative), parent as u32);
        Successor { hash, representative, real, parent, step }
    }
}

impl<S: Space, Y: Classify<S::State>> Hashed for Successor<S, Y> {
    #[inline(always)]
    fn stored_hash(&self) -> u64 {
        self.hash
    }
}

/// It is full after the state that brings it to `length` successors. It has room for that many, and
/// for the moves of any state expanded so far.
pub(super) struct SuccessorBuffer<S: Space, Y: Classify<S::State>> {
    list: List<Successor<S, Y>>,
    length: usize,
}

impl<S: Space, Y: Classify<S::State>> SuccessorBuffer<S, Y> {
    pub fn new(budget: &Budget) -> Self {
        let bytes = if budget.heap_per_state > 0 { 64 << 10 } else { 256 << 10 };
        SuccessorBuffer {
            list: List::new(),
            length: budget.states_in::<Successor<S, Y>>(bytes, 512),
        }
    }

    /// Takes the successors of the first few `parents`, and returns how many those are, which may be
    /// none. `note` is shown each one's place in the buffer, and its hash.
    #[inline(always)]
    pub fn fill<'a>(
        &mut self,
        (space, symmetry): (&S, &Y),
        budget: &mut Budget,
        parents: Range<usize>,
        state_of: impl Fn(usize) -> &'a S::State,
        note: impl Fn(usize, u64),
    ) -> Result<usize, Error>
    where
        S::State: 'a,
    {
        let (list, length) = (&mut self.list, self.length);
        let most_moves = list.capacity().saturating_sub(length);
        let mut parent = parents.start;
        while parent < parents.end.min(parents.start + length) && list.len() < length {
            let (before, mut moves) = (list.len(), 0);
            space.successors(state_of(parent), |step, next| {
                moves += 1;
                if list.len() < list.capacity() {
                    let next = Successor::new(symmetry, parent, step, next);
                    note(list.len(), next.hash);
                    list.push(next);
                }
            });
            if moves > most_moves {
                // It grows only when empty, so that where a limit strikes does not depend on where
                // a buffer begins. This state is then expanded again.
                list.truncate(before);
                if parent == parents.start {
                    list.make_room_for_states(budget, 2 * moves + length * 33 / 32)?;
                }
                break;
            }
            parent += 1;
        }
        Ok(parent - parents.start)
    }

    #[inline(always)]
    pub fn drain(&mut self) -> Drain<'_, Successor<S, Y>> {
        self.list.drain(..)
    }
}
