//! Robots that collect keys together, as a search space.
//!
//! Doors only ever open, so a robot loses nothing by waiting until it can walk straight to its next
//! key. A state is therefore the key set and the stop that each robot last made, and a move is one
//! robot's errand to one new key.
//!
//! An errand costs its length less the progress it makes on a lower bound. That lowers every full
//! route by the same amount, the bound at the start, and leaves wasteful errands for last.

use crate::estimate::{nearer, Estimate, OUT_OF_REACH};
use crate::hops::{distances, Detours, Stops};
use crate::key_sets::{too_many_states, KeySets};
use crate::landmarks::{Landmarks, Length};
use crate::map::keys::{Keys, Locks};
use crate::map::maze::Cell;
use crate::space::{Errand, Terrain};
use crate::{Maze, Route, Walk};
use judge_io::{Effort, Failure};
use search_core::{Path, Radix, Space};

struct Robot {
    stops: Stops,
    /// What one step in this robot's stop adds to a state.
    stride: u32,
    /// Takes this robot's stop off the low end of a state.
    digit: Radix<2>,
}

#[derive(Clone, Copy)]
pub(crate) struct Trip {
    /// The length, less the fall in the bound.
    excess: Length,
    /// The places of the robot's start, and of the two ends.
    robot: u32,
    from: u32,
    to: u32,
}

pub(crate) struct Team<'a> {
    maze: &'a Maze,
    terrain: Landmarks<'a>,
    locks: Locks,
    robots: Vec<Robot>,
    key_sets: KeySets,
    estimate: Estimate,
    /// Packs the number of a key set with the stops of all the robots.
    radix: Radix<2>,
}

impl<'a> Team<'a> {
    pub fn plan(
        maze: &'a Maze,
        locks: Locks,
        cells: Vec<Cell>,
        effort: &Effort,
    ) -> Result<Self, Failure> {
        let terrain = Landmarks::survey(maze, &locks, cells, effort)?;
        let key_places = (0..terrain.places())
            .filter(|&place| locks.key_on(terrain.mark_of(place)) != Keys::NONE);
        let to_a_key = distances(&terrain, &locks, locks.all, key_places)?;
        let (mut robots, mut placings) = (Vec::new(), 1u32);
        let useful = (0..maze.starts.len()).filter(|&start| to_a_key[start].is_some());
        // Each has at least two stops.
        if useful.clone().count() >= 32 {
            return Err(too_many_states());
        }
        for start in useful {
            let stops = Stops::new(&terrain, &locks, start as u32)?;
            let (count, stride) = (stops.places.len() as u32, placings);
            placings = placings.checked_mul(count).ok_or_else(too_many_states)?;
            robots.push(Robot { stops, stride, digit: Radix::new([u32::MAX / count, count])? });
        }
        let offer = |keys| {
            let mut offered = Keys::NONE;
            for robot in &robots {
                robot.stops.errands(&terrain, &locks, 0, keys, Detours::Wanted, |_, _, key| {
                    offered = offered.with(key)
                });
            }
            Ok(offered)
        };
        let key_sets = KeySets::fitting(locks.all, placings.into(), offer, effort)?;
        let radix = Radix::new([key_sets.count(), placings])?;
        let estimate = Estimate::new(
            &terrain,
            &locks,
            robots.iter().map(|robot| &robot.stops),
            key_sets.listed_count(),
        );
        Ok(Team { maze, terrain, locks, robots, key_sets, estimate, radix })
    }

    /// Each robot with its stop.
    #[inline]
    fn placed(&self, placing: u32) -> impl Iterator<Item = (&Robot, u32)> {
        self.robots.iter().scan(placing, |rest, robot| {
            let stop;
            [*rest, stop] = robot.digit.unpack(*rest);
            Some((robot, stop))
        })
    }

    fn bound(&self, set: u32, placing: u32) -> Length {
        let rows = self.placed(placing).map(|(robot, stop)| robot.stops.to_keys(stop));
        self.estimate.to_fetch(
            set,
            self.locks.all.without(self.key_sets.keys(set)),
            &rows.fold(OUT_OF_REACH, nearer),
        )
    }

    pub fn best_trips(&self, effort: &Effort) -> Result<(u64, Path<Trip>), Failure> {
        let is_goal = |state| self.key_sets.keys(self.radix.unpack(state)[0]) == self.locks.all;
        let best = effort.ask(&mut effort.search(self), |search| {
            search.cheapest_path([0], |trip| trip.excess, is_goal)
        })?;
        let (excess, trips) = best.expect("every key is within reach");
        Ok((excess + u64::from(self.bound(0, 0)), trips))
    }

    pub fn walked_out(&self, effort: &Effort) -> Result<Route, Failure> {
        let (mut route, mut keys) =
            (Route { walks: Vec::new(), robots: self.maze.starts.len() }, Keys::NONE);
        for trip in self.best_trips(effort)?.1.moves() {
            let (from, to) =
                (self.terrain.cells[trip.from as usize], self.terrain.cells[trip.to as usize]);
            let errand = Errand { terrain: &self.maze, locks: &self.locks, keys };
            let path = effort
                .ask(&mut effort.search(errand), |search| search.path([from], |cell| cell == to))?;
            let path = path.expect("a trip can be walked");
            keys = keys.with(self.locks.key_on(self.maze.mark(to)));
            match route.walks.last_mut().filter(|walk| walk.robot == trip.robot as usize) {
                Some(walk) => walk.steps.extend(path.moves()),
                None => route.walks.push(Walk {
                    robot: trip.robot as usize,
                    from: self.maze.position(from),
                    steps: path.moves().to_vec(),
                }),
            }
        }
        Ok(route)
    }
}

impl Space for Team<'_> {
    type Move = Trip;

    fn state_count(&self) -> u64 {
        self.radix.state_count()
    }

    #[inline]
    fn successors(&self, state: u32, mut emit: impl FnMut(Trip, u32)) {
        let [set, placing] = self.radix.unpack(state);
        let keys = self.key_sets.keys(set);
        let bound = self.bound(set, placing);
        for (Robot { stops, stride, .. }, stop) in self.placed(placing) {
            stops.errands(
                &self.terrain,
                &self.locks,
                stop,
                keys,
                Detours::Optional,
                |length, next, key| {
                    let [robot, from, to] = [0, stop, next].map(|stop| stops.places[stop as usize]);
                    let (set, placing) = (
                        self.key_sets.number(keys.with(key)),
                        placing - stop * stride + next * stride,
                    );
                    let trip =
                        Trip { excess: length + self.bound(set, placing) - bound, robot, from, to };
                    emit(trip, self.radix.pack([set, placing]));
                },
            );
        }
    }
}
