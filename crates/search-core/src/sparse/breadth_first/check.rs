//! The checks at the end of a breadth-first search, on a sample of what it has reached.

use super::BreadthFirst;
use crate::budget::{Budget, Promise};
use crate::check::scattered;
use crate::sparse::check::{check_backwards, Question, SymmetryCheck};
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::Error;

/// To trace a path back reads the whole trail, so only so many are.
const MOST_PATHS: usize = 16;

impl<S: Space, Y: Classify<S::State>> BreadthFirst<'_, S, Y> {
    /// The states of the layers before the current one, which are the same on any number of threads.
    pub fn expanded_states(&self) -> &[S::State] {
        &self.seen.states()[..self.layer.start]
    }

    /// Checks the symmetry and the predecessors that the search has rested on.
    #[inline]
    pub fn check_reached(
        &self,
        budget: &mut Budget,
        question: &Question<S>,
        goal: Option<u32>,
    ) -> Result<(), Error> {
        let work = self.layer.start as u64;
        if !Y::HAS_CLASSES {
            return check_backwards(self.space, budget, self.expanded_states());
        }
        let check = SymmetryCheck { space: self.space, symmetry: self.symmetry, question };
        let (classes, first) = (self.seen.states(), self.layer.start);
        // Threads may have met more of the layer after its first goal.
        let end = goal.map_or(self.layer.end, |goal| goal as usize + 1);
        budget.check_last(Promise::Symmetry, work, |calls| {
            for place in scattered((end - first) as u64).take(MOST_PATHS) {
                if calls.is_spent() {
                    break;
                }
                let ancestry =
                    self.trail.ancestry(first + place as usize, self.depth, classes.len());
                let mut backwards = Vec::new();
                if backwards.try_reserve_exact(self.depth as usize + 1).is_err() {
                    break;
                }
                backwards.extend(ancestry);
                let start = backwards[self.depth as usize] as usize;
                let start = Y::real(&classes[start], &self.real_starts[start]);
                check.check_images(calls, start, classes, &backwards)?;
            }
            Ok(())
        })
    }
}
