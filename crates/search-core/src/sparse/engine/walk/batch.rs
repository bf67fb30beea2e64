//! Successors that wait to be looked up, so that their waits for memory overlap.

use crate::budget::Budget;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::hash_of;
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

/// A batch ends with the state that brings it to `LENGTH` successors. It has room for that many, and
/// for the moves of any state expanded so far.
pub(super) struct Batch<S: Space, Y: Classify<S::State>, const LENGTH: usize>(Vec<Successor<S, Y>>);

/// The first state has this many moves, which is more than the batch has room for.
pub(super) struct TooManyMoves(pub usize);

impl<S: Space, Y: Classify<S::State>, const LENGTH: usize> Batch<S, Y, LENGTH> {
    pub fn new() -> Self {
        Batch(Vec::new())
    }

    /// The most moves that a state may have.
    pub fn most_moves(&self) -> usize {
        self.0.capacity().saturating_sub(LENGTH)
    }

    pub fn allow_moves(&mut self, budget: &mut Budget, moves: usize) -> Result<(), Error> {
        budget.make_room(&mut self.0, moves + LENGTH)
    }

    /// Takes the successors of the first few `parents`, and returns how many those are. `admit` is
    /// shown the batch so far and each successor, which is dropped if it says no.
    #[inline(always)]
    pub fn fill<'a>(
        &mut self,
        (space, symmetry): (&S, &Y),
        parents: Range<usize>,
        mut state_of: impl FnMut(usize) -> &'a S::State,
        mut admit: impl FnMut(&[Successor<S, Y>], u64, &S::State) -> bool,
    ) -> Result<usize, TooManyMoves>
    where
        S::State: 'a,
    {
        let (most_moves, list) = (self.most_moves(), &mut self.0);
        let mut parent = parents.start;
        while parent < parents.end.min(parents.start + LENGTH) && list.len() < LENGTH {
            let (before, mut moves) = (list.len(), 0);
            space.successors(state_of(parent), |step, next| {
                moves += 1;
                if list.len() < list.capacity() {
                    let (representative, real) = symmetry.split(next);
                    let (hash, parent) = (hash_of(&representative), parent as u32);
                    if admit(list, hash, &representative) {
                        list.push(Successor { hash, representative, real, parent, step });
                    }
                }
            });
            if moves > most_moves {
                // It grows only when empty, so that where a limit strikes does not depend on where
                // batches begin. This state is then expanded again.
                list.truncate(before);
                if parent == parents.start {
                    return Err(TooManyMoves(moves));
                }
                break;
            }
            parent += 1;
        }
        Ok(parent - parents.start)
    }

    #[inline(always)]
    pub fn drain(&mut self) -> Drain<'_, Successor<S, Y>> {
        self.0.drain(..)
    }
}
