//! The shortest routes of one walker: the first of them, and their number.
//!
//! A route splits into moves in one way only: at its new keys, or at its landmarks if the moves are
//! links. In a shortest route each piece is a shortest walk of its move. So routes are counted by
//! multiplying the moves' own counts. No piece begins with another, so the first route takes the first
//! piece that stays on a shortest one.

use crate::hand_over::Attempt;
use crate::memory::push;
use crate::state::{Move, State};
use crate::walkers::{Moves, Walkers};
use crate::{Features, Graph, Keys, Leg, Shortage};
use search_core::sparse::Solutions;
use search_core::Count;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

pub(crate) type AllRoutes = Solutions<State<1>, Move>;

/// The moves from one state that a route may go on by, as legs, and the state after each.
#[derive(Default)]
struct Choices {
    legs: Vec<Leg>,
    states: Vec<State<1>>,
}

impl Choices {
    fn add(&mut self, leg: Leg, next: State<1>) -> Result<(), Shortage> {
        push(&mut self.legs, leg)?;
        push(&mut self.states, next)
    }
}

impl<G: Graph> Walkers<'_, '_, G, 1> {
    /// The leg of `step` that passes no new key, or no landmark if it is a link.
    fn piece(&self, step: Move, held: Keys) -> Leg {
        match self.moves {
            Moves::Links => step.leg(self.stops, Features::NONE),
            _ => step.leg(self.stops, Features::passable(held, held)),
        }
    }

    /// Removes the choice that has the first walk.
    fn take_first(&self, graph: &G, choices: &mut Choices) -> Result<(Leg, State<1>), Shortage> {
        let first = match choices.legs[..] {
            [_] => 0,
            _ => graph.first_of(&choices.legs, self.memory.left)?,
        };
        Ok((choices.legs.remove(first), choices.states.remove(first)))
    }

    pub fn all_routes(&self) -> Result<Attempt<AllRoutes>, Shortage> {
        let bound = |state: &_| self.lower_bound(state);
        let is_goal = |state: &_| self.is_goal(state);
        let moves = if self.moves == Moves::Links { Moves::Links } else { Moves::EveryLeg };
        let attempt = self.search(moves, |mut search| {
            search.solutions([self.start()], |step| step.cost, bound, is_goal)
        })?;
        Ok(attempt.map(|all| all.expect("the puzzle has a solution")))
    }

    pub fn first_of_all(&self, graph: &G, all: &AllRoutes) -> Result<Vec<Leg>, Shortage> {
        let mut route = Vec::new();
        let mut state = self.start();
        while !self.is_goal(&state) {
            let mut choices = Choices::default();
            for (step, &next) in all.moves_from(&state) {
                choices.add(self.piece(step, state.keys), next)?;
            }
            let (leg, next) = self.take_first(graph, &mut choices)?;
            push(&mut route, leg)?;
            state = next;
        }
        Ok(route)
    }

    /// The same route, without a list of them all: across an open room, too many tie. It asks of each
    /// piece in turn whether the route can still be finished in the steps that are left.
    pub fn first_route(&mut self, graph: &G) -> Result<Attempt<Vec<Leg>>, Shortage> {
        let mut steps_left: u64 = match self.shortest()? {
            Attempt::Done(moves) => moves.iter().map(|step| u64::from(step.length)).sum(),
            Attempt::HandOver(to) => return Ok(Attempt::HandOver(to)),
        };
        let mut route = Vec::new();
        let mut state = self.start();
        while !self.is_goal(&state) {
            let mut choices = Choices::default();
            let mut added = Ok(());
            let expansion = self.expand(&state, Moves::EveryLeg, |step, next| {
                if added.is_ok() && u64::from(step.length) + self.lower_bound(&next) <= steps_left {
                    added = choices.add(self.piece(step, state.keys), next);
                }
            })?;
            added?;
            if let Attempt::HandOver(to) = expansion {
                return Ok(Attempt::HandOver(to));
            }
            let (leg, next) = loop {
                let (leg, next) = self.take_first(graph, &mut choices)?;
                // Some choice stays on a shortest route, so the last needs no trial.
                if choices.legs.is_empty() {
                    break (leg, next);
                }
                match self.shortest_from(next, steps_left - u64::from(leg.length))? {
                    Attempt::Done(Some(_)) => break (leg, next),
                    Attempt::Done(None) => {}
                    Attempt::HandOver(to) => return Ok(Attempt::HandOver(to)),
                }
            };
            push(&mut route, leg)?;
            state = next;
            steps_left -= u64::from(leg.length);
        }
        Ok(Attempt::Done(route))
    }

    pub fn count(&self, graph: &G, all: &AllRoutes) -> Result<Count, Shortage> {
        let none = Count::from(0);
        let mut arrivals = Arrivals::default();
        arrivals.add(0, self.start(), Count::from(1))?;
        // Only links come again.
        let mut walks_of_links = HashMap::new();
        let mut count = none;
        while let Some(Arrival { steps, state, routes }) = arrivals.take_nearest() {
            if self.is_goal(&state) {
                count += routes;
            }
            for (step, &next) in all.moves_from(&state) {
                let leg = self.piece(step, state.keys);
                let walks = match walks_of_links.get(&leg) {
                    Some(&walks) => walks,
                    None => graph.count_walks(leg, self.memory.left)?,
                };
                if self.moves == Moves::Links {
                    walks_of_links.try_reserve(1)?;
                    walks_of_links.insert(leg, walks);
                }
                if walks != none {
                    arrivals.add(steps + u64::from(step.length), next, routes * walks)?;
                }
            }
        }
        Ok(count)
    }
}

/// A state of a shortest route, with its steps from the start and the routes that come to it.
struct Arrival {
    steps: u64,
    state: State<1>,
    routes: Count,
}

/// The states whose routes are still being added up. Those of the nearest are complete.
#[derive(Default)]
struct Arrivals {
    by_steps: BinaryHeap<Reverse<(u64, State<1>)>>,
    routes: HashMap<State<1>, Count>,
}

impl Arrivals {
    fn add(&mut self, steps: u64, state: State<1>, routes: Count) -> Result<(), Shortage> {
        if let Some(known) = self.routes.get_mut(&state) {
            *known += routes;
            return Ok(());
        }
        self.by_steps.try_reserve(1)?;
        self.routes.try_reserve(1)?;
        self.by_steps.push(Reverse((steps, state)));
        self.routes.insert(state, routes);
        Ok(())
    }

    fn take_nearest(&mut self) -> Option<Arrival> {
        let Reverse((steps, state)) = self.by_steps.pop()?;
        Some(Arrival { steps, state, routes: self.routes.remove(&state)? })
    }
}
