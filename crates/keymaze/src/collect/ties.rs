//! The shortest routes of one walker: the first of them, and their number.
//!
//! A route splits in one way only at its new keys, and in a shortest route each piece is a leg. So
//! routes are counted by multiplying the legs' own counts. No piece begins with another, so the
//! first route takes the first piece that stays on a shortest one.

use super::robots::{Leg, Offer, Robots, State};
use crate::contract::Legs;
use crate::locks::Pass;
use crate::maze::{Cell, Direction};
use crate::space::FixedKeySpace;
use judge_io::{Effort, Failure};
use key_routes::Keys;
use search_core::{from_fn, Count, Error, Space};
use std::sync::Mutex;

pub(crate) struct ShortestRoutes<'a, 't> {
    walker: Robots<'a, 't, 1>,
    moves: u64,
    effort: Effort,
}

impl<'a, 't> ShortestRoutes<'a, 't> {
    pub fn find(legs: &'a Legs<'t>, mut effort: Effort) -> Result<Self, Failure> {
        let walker = Robots::new(legs, &mut effort)?;
        let moves = walker.best(&effort)?.iter().map(|leg| u64::from(leg.length)).sum();
        Ok(ShortestRoutes { walker, moves, effort })
    }

    /// The legs from `state` that may be on a way out of `left` steps.
    fn onward(&self, state: &State<1>, left: u64) -> Vec<(Leg, State<1>)> {
        let mut onward = Vec::new();
        self.walker.moves(state, Offer::Every, |leg, next| {
            onward.extend(
                (u64::from(leg.length) + self.walker.lower_bound(&next) <= left)
                    .then_some((leg, next)),
            );
        });
        onward
    }

    fn floor(&self, keys: Keys) -> FixedKeySpace<'a> {
        let legs = self.walker.legs;
        FixedKeySpace::new(legs.stops.maze, legs.locks, Pass::new(keys, keys))
    }

    /// The first route in the order U, R, D, L.
    pub fn route(&self) -> Result<Vec<Direction>, Failure> {
        let (walker, mut route, mut state) = (&self.walker, Vec::new(), self.walker.start());
        while !walker.is_goal(&state) {
            let left = self.moves - route.len() as u64;
            let mut onward = walker.legs.checked(Ok(self.onward(&state, left)))?;
            loop {
                let (steps, index) = self.first_piece(state.keys, &onward)?;
                let (leg, next) = onward.remove(index);
                let (left, is_goal) =
                    (left - u64::from(leg.length), |state: &_| walker.is_goal(state));
                if onward.is_empty()
                    || walker.best_from(next, left, is_goal, &self.effort)?.is_some()
                {
                    route.extend(steps);
                    state = next;
                    break;
                }
            }
        }
        Ok(route)
    }

    /// The first piece of any of `legs`, which are in order of their ends, and which leg it is.
    fn first_piece(
        &self,
        keys: Keys,
        legs: &[(Leg, State<1>)],
    ) -> Result<(Vec<Direction>, usize), Failure> {
        let (stops, floor) = (&self.walker.legs.stops, self.floor(keys));
        let area = stops.maze.marks.len() as Cell;
        let leg_to = |cell| {
            let stop = stops.on(cell)?;
            legs.binary_search_by_key(&stop, |(leg, _)| leg.to).ok()
        };
        // Each leg leads on into one chain of states past the cells, which makes all equally long.
        let last = area + legs.iter().map(|(leg, _)| leg.length).max().unwrap_or(0);
        let space = from_fn(u64::from(last) + 1, |state| {
            let chain = if state < area {
                leg_to(state).map(|index| area + legs[index].0.length)
            } else {
                Some(state + 1)
            };
            let mut moves = [(Direction::Up, chain.unwrap_or(state)); 4];
            if chain.is_none() {
                floor.successors(state, |step, next| moves[step as usize] = (step, next));
            }
            moves
        });
        let from = stops.cells[legs[0].0.from];
        let path = self.effort.ask(&mut self.effort.search(space), |search| {
            search.path([from], |state| state == last)
        })?;
        let path = path.expect("a shortest route goes on");
        let length = path.states().partition_point(|&state| state < area) - 1;
        Ok((path.moves()[..length].to_vec(), leg_to(path.states()[length]).expect("it ends a leg")))
    }

    /// The number of routes.
    pub fn count(mut self) -> Result<Count, Failure> {
        self.walker.offer = Offer::Every;
        let (walker, mut effort) = (&self.walker, self.effort.clone());
        // With no goal, the search takes every state that can be on a shortest route.
        let taken = Mutex::new((Vec::new(), effort.set_aside(u64::MAX), Ok(())));
        let note = |state: &State<1>| {
            let (states, effort, room) = &mut *taken.lock().expect("nothing here panics");
            *room = effort.push(states, *state);
            room.is_err()
        };
        walker.best_from(walker.start(), self.moves, note, &effort)?;
        let (mut states, _, room) = taken.into_inner().expect("nothing here panics");
        // Every leg adds a key, and so leads to a later state.
        room.map(|()| states.sort_unstable())?;
        states.dedup();
        let onward = |index: usize, left| {
            let onward = self.onward(&states[index], left).into_iter();
            onward.filter_map(|(leg, next)| Some((leg, states.binary_search(&next).ok()?)))
        };
        // For each state, the moves that are left after it and the routes that come to it.
        let mut known = effort.list(states.iter().map(|_| (0, Count::from(0))))?;
        for index in (0..states.len()).rev().filter(|&index| !walker.is_goal(&states[index])) {
            let ways =
                onward(index, self.moves).map(|(leg, next)| u64::from(leg.length) + known[next].0);
            known[index].0 = ways.min().unwrap_or(self.moves + 1);
        }
        known[0].1 = Count::from(1);
        let mut count = Count::from(0);
        for (index, state) in states.iter().enumerate() {
            let (left, routes) = known[index];
            if walker.is_goal(state) {
                count += routes;
            } else if routes != Count::from(0) {
                for (leg, next) in onward(index, left) {
                    if u64::from(leg.length) + known[next].0 == left {
                        known[next].1 += routes * self.pieces(state.keys, leg, &effort)?;
                    }
                }
            }
        }
        walker.legs.checked(Ok(count))
    }

    /// The ways to walk `leg` without picking up another key.
    fn pieces(&self, keys: Keys, leg: Leg, effort: &Effort) -> Result<Count, Failure> {
        let stops = &self.walker.legs.stops;
        effort.ask(&mut effort.search(self.floor(keys)).with_max_depth(leg.length), |search| {
            match search.count_paths([stops.cells[leg.from]], |cell| stops.on(cell) == Some(leg.to))
            {
                Err(Error::DepthLimit { .. }) => Ok(Count::from(0)),
                counted => counted,
            }
        })
    }
}
