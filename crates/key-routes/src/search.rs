//! The walkers as a sparse space, and A* over it.
//!
//! A space cannot fail or hand over, but the walkers' moves can. So the first such event is put aside,
//! the space has no moves from then on, and the search is cancelled. Whatever the search then returns,
//! even a complaint that the moves have changed, the event is the result.

use crate::hand_over::{Attempt, HandOver};
use crate::memory::collect;
use crate::state::{Move, State};
use crate::walkers::{Moves, Walkers};
use crate::{Shortage, Ways};
use search_core::sparse::{Search, Space};
use search_core::Error;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, OnceLock};

/// Why a state's moves were not all emitted.
#[derive(Clone, Copy)]
enum Interruption {
    HandOver(HandOver),
    Failure(Shortage),
}

pub(crate) struct Rules<'w, 'l, 'a, G, const N: usize> {
    walkers: &'w Walkers<'l, 'a, G, N>,
    moves: Moves,
    interruption: &'w OnceLock<Interruption>,
}

impl<G: Ways, const N: usize> Space for Rules<'_, '_, '_, G, N> {
    type State = State<N>;
    type Move = Move;

    fn successors(&self, state: &State<N>, emit: impl FnMut(Move, State<N>)) {
        if self.interruption.get().is_some() {
            return;
        }
        let interruption = match self.walkers.expand(state, self.moves, emit) {
            Ok(Attempt::Done(())) => return,
            Ok(Attempt::HandOver(to)) => Interruption::HandOver(to),
            Err(shortage) => Interruption::Failure(shortage),
        };
        self.interruption.get_or_init(|| interruption);
    }
}

impl<G: Ways, const N: usize> Walkers<'_, '_, G, N> {
    /// Runs `query` on a search whose moves are `moves`.
    pub fn search<T>(
        &self,
        moves: Moves,
        query: impl FnOnce(Search<Rules<G, N>>) -> Result<T, Error>,
    ) -> Result<Attempt<T>, Shortage> {
        let interruption = Arc::new(OnceLock::new());
        let watched = Arc::clone(&interruption);
        let report = Arc::clone(&self.limits.report);
        let mut reported = 0;
        let rules = Rules { walkers: self, moves, interruption: &interruption };
        let mut search = Search::new(rules).with_progress(move |progress| {
            report(progress.expanded - reported, progress.depth);
            reported = progress.expanded;
            if watched.get().is_some() {
                Break(())
            } else {
                Continue(())
            }
        });
        if let Some(bytes) = self.memory.left {
            search = search.with_memory_limit(bytes);
        }
        let found = query(search);
        match interruption.get() {
            Some(&Interruption::HandOver(to)) => Ok(Attempt::HandOver(to)),
            Some(&Interruption::Failure(shortage)) => Err(shortage),
            None => Ok(Attempt::Done(found?)),
        }
    }

    /// The moves of a shortest way from `start` to the goal, if there is one of up to `most` steps.
    pub fn shortest_from(
        &mut self,
        start: State<N>,
        most: u64,
    ) -> Result<Attempt<Option<Vec<Move>>>, Shortage> {
        let bound = |state: &_| self.lower_bound(state);
        let is_goal = |state: &_| self.is_goal(state);
        let attempt = self.search(self.moves, |search| {
            match search.with_max_cost(most).astar([start], |step| step.cost, bound, is_goal) {
                Ok(Some((_, path))) => Ok(Some(path)),
                Ok(None) | Err(Error::CostLimit { .. }) => Ok(None),
                Err(error) => Err(error),
            }
        })?;
        match attempt {
            Attempt::Done(Some(path)) => {
                let walked = path.moves().iter().copied().filter(|step| !step.is_call());
                Ok(Attempt::Done(Some(collect(walked)?)))
            }
            Attempt::Done(None) => Ok(Attempt::Done(None)),
            Attempt::HandOver(HandOver::DirectLegs) => {
                self.moves = Moves::DirectLegs;
                self.shortest_from(start, most)
            }
            Attempt::HandOver(to) => Ok(Attempt::HandOver(to)),
        }
    }

    /// The moves of a shortest route.
    pub fn shortest(&mut self) -> Result<Attempt<Vec<Move>>, Shortage> {
        let attempt = self.shortest_from(self.start(), u64::MAX)?;
        Ok(attempt.map(|moves| moves.expect("the puzzle has a solution")))
    }
}
