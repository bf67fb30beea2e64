//! The shortest routes of one walker: the first of them, and their number.
//!
//! A route splits in one way only at its new keys, and in a shortest route each piece is a leg. So
//! routes are counted by multiplying the legs' own counts. No piece begins with another, so the
//! first route takes the first piece that stays on a shortest one.

use super::robots::{Leg, Robots, State};
use crate::contract::Legs;
use crate::map::{Cell, Direction, Keys, Maze, Pass};
use crate::space::FixedKeySpace;
use judge_io::{Effort, Failure};
use search_core::sparse::{self, Space as _};
use search_core::{from_fn, Count, Error, Space};
use std::ops::ControlFlow;
use std::sync::Mutex;

pub(crate) struct ShortestRoutes<'a, 't> {
    maze: &'a Maze,
    walker: Robots<'a, 't, 1>,
    moves: u64,
    effort: Effort,
}

impl<'a, 't> ShortestRoutes<'a, 't> {
    pub fn find(maze: &'a Maze, legs: &'a Legs<'t>, mut effort: Effort) -> Result<Self, Failure> {
        let walker = Robots::new(legs, &mut effort)?;
        let best =
            walker.best_from(walker.start(), u64::MAX, |state| walker.is_goal(state), &effort)?;
        let moves = best.iter().flatten().map(|leg| u64::from(leg.length)).sum();
        Ok(ShortestRoutes { maze, walker, moves, effort })
    }

    /// The legs from `state` that may be on a way out of `left` steps.
    fn onward(&self, state: &State<1>, left: u64) -> Vec<(Leg, State<1>)> {
        let mut onward = Vec::new();
        self.walker.successors(state, |leg, next| {
            onward.extend(
                (u64::from(leg.length) + self.walker.lower_bound(&next) <= left)
                    .then_some((leg, next)),
            );
        });
        onward
    }

    fn floor(&self, keys: Keys) -> FixedKeySpace<'a> {
        FixedKeySpace::new(self.maze, self.walker.legs.locks, Pass::new(keys, keys))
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
        let (stops, floor, area) =
            (&self.walker.legs.stops, self.floor(keys), self.maze.marks.len() as Cell);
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
    pub fn count(&self) -> Result<Count, Failure> {
        let mut effort = self.effort.clone();
        // With no goal, the search takes every state that can be on a shortest route.
        let taken = Mutex::new((Vec::new(), effort.set_aside(u64::MAX), Ok(())));
        let note = |state: &State<1>| {
            let (states, effort, room) = &mut *taken.lock().expect("nothing here panics");
            *room = effort.push(states, *state);
            room.is_err()
        };
        self.walker.best_from(self.walker.start(), self.moves, note, &effort)?;
        let (states, _, room) = taken.into_inner().expect("nothing here panics");
        let no_moves = sparse::from_fn(|_: &State<1>, _: &mut dyn FnMut((), _)| ());
        let numbers = room.and_then(|()| {
            effort.set_aside(u64::MAX).ask_sparse(no_moves, 0, |search| search.graph(states))
        })?;
        let onward = |number| {
            let onward = self.onward(numbers.state(number), self.moves);
            Vec::from_iter(
                onward.into_iter().filter_map(|(leg, next)| Some((leg, numbers.number(&next)?))),
            )
        };

        // For each state, the moves made before it and the routes after it.
        let mut known = effort.list((0..numbers.state_count()).map(|_| (0, Count::from(0))))?;
        let mut order = effort.list((0..numbers.state_count()).map(|_| 0))?;
        order.clear();
        effort.ask(&mut effort.search(from_fn(numbers.state_count(), onward)), |search| {
            search.visit_by_cost(
                [0],
                |leg| leg.length,
                |number, moves| {
                    known[number as usize].0 = moves;
                    order.push(number);
                    ControlFlow::Continue(())
                },
            )
        })?;
        for &number in order.iter().rev() {
            let (state, (moves, _)) = (numbers.state(number), known[number as usize]);
            let mut routes =
                Count::from(u128::from(self.walker.is_goal(state) && moves == self.moves));
            for (leg, next) in onward(number) {
                let (later, after) = known[next as usize];
                if later == moves + u64::from(leg.length) && after != Count::from(0) {
                    routes += self.pieces(state.keys, leg, &effort)? * after;
                }
            }
            known[number as usize].1 = routes;
        }
        self.walker.legs.checked(Ok(known[0].1))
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
