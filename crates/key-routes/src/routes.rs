//! The shortest routes of one walker: the first of them, and their number.
//!
//! A route splits in one way only at its new keys, or at its landmarks, and in a shortest route each
//! piece is a walk of a move. So routes are counted by multiplying the moves' own counts. No piece
//! begins with another, so the first route takes the first piece that stays on a shortest one.

use crate::limits::{Halt, Moves};
use crate::stops::Stops;
use crate::walkers::{Move, State, Walkers};
use crate::{Features, Graph, Keys, Leg};
use search_core::sparse::Solutions;
use search_core::Count;
use std::collections::{BTreeMap, HashMap};

pub(crate) fn leg_of(
    stops: &Stops,
    Move { walker, from, to, length }: Move,
    through: Features,
) -> Leg {
    let to = (to != stops.exit).then(|| stops.places[to]);
    Leg { walker, from: stops.places[from], to, length, through }
}

impl<G: Graph> Walkers<'_, '_, G, 1> {
    fn piece(&self, step: Move, keys: Keys) -> Leg {
        let through =
            if self.moves == Moves::Links { Features::NONE } else { Features::past(keys, keys) };
        leg_of(self.stops, step, through)
    }

    pub fn all_routes(&self) -> Result<Solutions<State<1>, Move>, Halt> {
        let (bound, is_goal) = (|at: &_| self.lower_bound(at), |at: &_| self.is_goal(at));
        let moves = if self.moves == Moves::Links { Moves::Links } else { Moves::EveryLeg };
        let all = self.search(moves, |mut all| {
            all.solutions([self.start()], |it| it.length, bound, is_goal)
        })?;
        Ok(all.expect("the puzzle has a solution"))
    }

    /// The first of `all`. Across an open room so many routes tie that they are better not listed:
    /// without them, it asks of each piece in turn whether the route can still be finished in time.
    pub fn first_route(
        &mut self,
        graph: &G,
        all: Option<&Solutions<State<1>, Move>>,
    ) -> Result<Vec<Leg>, Halt> {
        let (mut route, mut state, mut moves) = (Vec::new(), self.start(), Vec::new());
        let mut left = match all {
            Some(all) => all.cost(),
            None => self.best()?.iter().map(|step| u64::from(step.length)).sum(),
        };
        while !self.is_goal(&state) {
            if let Some(all) = all {
                moves.extend(all.moves_from(&state).map(|(step, &next)| (step, next)));
            } else {
                self.expand(&state, Moves::EveryLeg, |step, next| moves.push((step, next)))?;
                moves
                    .retain(|(step, next)| u64::from(step.length) + self.lower_bound(next) <= left);
            }
            while !moves.is_empty() {
                let legs = Vec::from_iter(moves.iter().map(|it| self.piece(it.0, state.keys)));
                let first = if legs.len() == 1 { 0 } else { graph.first_of(&legs, self.room.0)? };
                let (next, rest) = (moves.remove(first).1, left - u64::from(legs[first].length));
                if all.is_some() || moves.is_empty() || self.best_from(next, rest)?.is_some() {
                    (state, left) = (next, rest);
                    route.push(legs[first]);
                    moves.clear();
                }
            }
        }
        Ok(route)
    }

    pub fn count(&self, graph: &G, all: &Solutions<State<1>, Move>) -> Result<Count, Halt> {
        // The routes that come to each state, nearest first.
        let mut reached = BTreeMap::from([((0, self.start()), Count::from(1))]);
        let (mut walks, mut count) = (HashMap::new(), Count::from(0));
        while let Some(((steps, state), routes)) = reached.pop_first() {
            if self.is_goal(&state) {
                count += routes;
            }
            for (step, &next) in all.moves_from(&state) {
                let leg = self.piece(step, state.keys);
                let own = walks
                    .get(&leg)
                    .map_or_else(|| graph.count_walks(leg, self.room.0), |&it| Ok(it))?;
                // Only links come again.
                walks.extend((self.moves == Moves::Links).then_some((leg, own)));
                if own != Count::from(0) {
                    let end = (steps + u64::from(step.length), next);
                    *reached.entry(end).or_insert(Count::from(0)) += routes * own;
                }
            }
        }
        Ok(count)
    }
}
