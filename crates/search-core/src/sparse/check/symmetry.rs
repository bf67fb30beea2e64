//! The promise that the states of a class agree: in being a goal or in their endings, and in the
//! classes that they lead to and at what cost.
//!
//! A representative need not be a real state, and the search keeps only one real state of a class.
//! So the check finds pairs for itself: by a walk that ignores the symmetry, or by following a path
//! and its mirror images side by side.

use super::{Measure, Question, Stop};
use crate::budget::{Budget, Calls, Promise};
use crate::check::{scattered, states_to_hold};
use crate::sparse::numbering::Numbering;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::hash_of;
use crate::{Error, Fault};

/// So many mirror images of a path are followed, itself among them.
const IMAGES: usize = 2;
/// The calls for a walk from a position that a game has reached.
const SHORT_WALK: usize = 8;

pub(in crate::sparse) struct SymmetryCheck<'a, S: Space, Y> {
    pub space: &'a S,
    pub symmetry: &'a Y,
    pub question: &'a Question<'a, S>,
}

/// What must be the same for all the states of a class, as a hash.
#[derive(Clone, Copy, PartialEq)]
enum Signature {
    Stops(u64),
    Moves(u64),
}

impl Signature {
    fn compare(self, other: Signature, state: u32) -> Result<(), Error> {
        match (self, other) {
            _ if self == other => Ok(()),
            (Signature::Moves(_), Signature::Moves(_)) => {
                Err(Error::BadRules { state, fault: Fault::AsymmetricMoves })
            }
            _ => Err(Error::BadRules { state, fault: Fault::AsymmetricGoal }),
        }
    }
}

impl<S: Space, Y: Classify<S::State>> SymmetryCheck<'_, S, Y> {
    fn class_of(&self, state: &S::State) -> S::State {
        self.symmetry.split(state.clone()).0
    }

    /// `visit` is shown each successor with the cost of its move.
    fn signature(
        &self,
        calls: &mut Calls,
        state: &S::State,
        visit: &mut dyn FnMut(S::State, u64),
    ) -> Signature {
        if let Some(reason) = self.question.stop_at(state) {
            return Signature::Stops(reason);
        }
        let mut moves = Vec::new();
        self.space.successors(state, |step, next| {
            // A game never asks for the class of a position that has ended.
            let ending = match self.question.stop {
                Stop::Goal(_) => None,
                _ => self.question.stop_at(&next),
            };
            let cost = self.question.cost_of(step);
            moves.push((ending.unwrap_or_else(|| hash_of(&self.class_of(&next))), cost));
            visit(next, cost);
        });
        calls.spend(moves.len());
        moves.sort_unstable();
        if !matches!(self.question.measure, Measure::CountedSteps) {
            moves.dedup();
        }
        Signature::Moves(hash_of(&moves))
    }

    /// Checks the real states nearest `first`.
    pub fn check_round(&self, budget: &mut Budget, first: &[S::State]) -> Result<(), Error> {
        let most = first.first().map_or(0, |state| states_to_hold(budget.spare(), state));
        let highest = self.question.highest_cost(budget);
        // The rest is kept for the paths that the query finds. A table has none.
        let percent = if matches!(self.question.stop, Stop::Goal(_)) { 50 } else { 100 };
        budget.check_first(Promise::Symmetry, percent, |calls, _| {
            self.walk(calls, first, most, highest)
        })
    }

    /// Checks round some of the `positions` of a game.
    pub fn check_positions(
        &self,
        budget: &mut Budget,
        positions: &[S::State],
    ) -> Result<(), Error> {
        budget.check_sample(Promise::Symmetry, positions.len() as u64, |calls| {
            for number in scattered(positions.len() as u64) {
                if calls.is_spent() {
                    break;
                }
                self.walk(calls, &positions[number as usize..][..1], SHORT_WALK, u64::MAX)?;
            }
            Ok(())
        })
    }

    /// Checks round one `position` of a game, on the calls that so much `work` earns.
    pub fn check_near(
        &self,
        budget: &mut Budget,
        position: &S::State,
        work: u64,
    ) -> Result<(), Error> {
        let most = states_to_hold(budget.spare(), position);
        budget.check_sample(Promise::Symmetry, work, |calls| {
            self.walk(calls, std::slice::from_ref(position), most, u64::MAX)
        })
    }

    /// A breadth-first walk over up to `most` real states, none of which costs more than `highest`.
    fn walk(
        &self,
        calls: &mut Calls,
        first: &[S::State],
        most: usize,
        mut highest: u64,
    ) -> Result<(), Error> {
        let scratch = &mut Budget::default();
        let (mut reals, mut costs) = (Numbering::new(), Vec::new());
        let (mut classes, mut signatures) = (Numbering::new(), Vec::new());
        let mut found = Vec::from_iter(first.iter().map(|state| (state.clone(), 0)));
        for place in 0..most {
            for (state, cost) in found.drain(..) {
                if reals.len() < most && reals.insert(scratch, state)? {
                    costs.push(cost);
                }
            }
            let Some(state) = reals.states().get(place).filter(|_| !calls.is_spent()) else {
                break;
            };
            let cost: u64 = costs[place];
            if cost > highest || (self.question.lower_bound)(state) == u64::MAX {
                continue;
            }
            let own = self.signature(calls, state, &mut |next, more| {
                if found.len() < most {
                    found.push((next, cost.saturating_add(more)));
                }
            });
            // This walk comes before the query's own check of that, and would use up what such rules give.
            if place == 0 && self.signature(calls, state, &mut |_, _| ()) != own {
                return Err(Error::BadRules { state: 0, fault: Fault::Unsteady });
            }
            match (own, &self.question.stop) {
                // The search itself goes no further than this.
                (Signature::Stops(_), Stop::Goal(_)) => highest = cost,
                (Signature::Stops(_), _) => continue,
                (Signature::Moves(_), _) => {}
            }
            let class = classes.number_or_add(scratch, self.class_of(state))? as usize;
            if class == signatures.len() {
                let representative = &classes.states()[class];
                signatures.push(match self.question.stop {
                    Stop::TableEnding(_) if representative != state => {
                        self.signature(calls, representative, &mut |_, _| ())
                    }
                    _ => own,
                });
            }
            signatures[class].compare(own, place as u32)?;
        }
        Ok(())
    }

    /// Checks the images of a real path, which took so much `work` to find.
    pub fn check_path(
        &self,
        budget: &mut Budget,
        path: &[S::State],
        work: u64,
    ) -> Result<(), Error> {
        budget.check_last(Promise::Symmetry, work, |calls| {
            let most = (calls.left() as usize).min(states_to_hold(u64::MAX, &path[0]));
            let classes = Vec::from_iter(path.iter().take(most).map(|state| self.class_of(state)));
            let backwards = Vec::from_iter((0..classes.len() as u32).rev());
            self.check_images(calls, &path[0], &classes, &backwards)
        })
    }

    /// Follows the real paths from `start` through the `classes` with the numbers of `backwards`, in
    /// reverse, and compares those that part.
    pub fn check_images(
        &self,
        calls: &mut Calls,
        start: &S::State,
        classes: &[S::State],
        backwards: &[u32],
    ) -> Result<(), Error> {
        let mut images = vec![start.clone()];
        for (place, &number) in backwards.iter().enumerate().rev() {
            if calls.is_spent() {
                break;
            }
            let wanted = place.checked_sub(1).map(|next| &classes[backwards[next] as usize]);
            let (mut onward, mut first) = (Vec::new(), None);
            for image in &images {
                let mut own = Vec::new();
                let signature = self.signature(calls, image, &mut |next, _| {
                    if own.len() < IMAGES
                        && !own.contains(&next)
                        && wanted == Some(&self.class_of(&next))
                    {
                        own.push(next);
                    }
                });
                first.get_or_insert(signature).compare(signature, number)?;
                own.retain(|next| !onward.contains(next));
                onward.append(&mut own);
            }
            // The first and the last come from different images, where those have not met again.
            let last = onward.pop();
            onward.truncate(IMAGES - 1);
            onward.extend(last);
            images = onward;
        }
        Ok(())
    }
}
