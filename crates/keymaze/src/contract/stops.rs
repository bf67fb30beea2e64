//! The stops, and the keys that must come before each key. The exit counts as one more key.
//!
//! With one key and its doors shut, a flood from the starts misses just the keys that need it.

use super::flood::Flood;
use crate::locks::Pass;
use crate::maze::{Cell, Goal, Mark, Maze};
use crate::reach::Reach;
use judge_io::{Effort, Failure};
use key_routes::Keys;
use key_routes::KEYS;
use std::ops::Range;

/// The starts come first, then the keys that matter, then one stop for all the exits.
pub(crate) type Stop = usize;

pub(crate) struct Stops<'a> {
    pub maze: &'a Maze,
    /// The starts, and then the keys, each in ascending order.
    pub cells: Vec<Cell>,
    pub robots: usize,
    pub gives: Vec<Keys>,
    pub exit: Option<Stop>,
    pub before: [Keys; KEYS],
    /// The keys that every solution holds.
    pub required: Keys,
    pub with_doors: Keys,
}

impl<'a> Stops<'a> {
    pub(super) fn new(
        flood: &mut Flood<'a>,
        reach: &Reach,
        effort: &mut Effort,
    ) -> Result<Self, Failure> {
        let (maze, locks) = (flood.terrain.cells.maze, flood.terrain.cells.locks);
        let (start, exit) = (maze.starts[0], (maze.goal == Goal::Exit).then(|| locks.exit()));
        // From the exit, as that side is small when it is shut in.
        let way_out = |flood: &mut Flood, held| {
            flood.run(maze.exits(), Pass::new(held, held), |cell, _| cell == start)
        };
        // No key helps if it is further off than an exit that needs none.
        let keyless = exit.map(|_| way_out(flood, Keys::NONE)).transpose()?.flatten();
        let is_near = |cell| keyless.map_or(true, |length| maze.steps_apart(start, cell) < length);
        let key_on = |cell| locks.key_on(maze.mark(cell));
        let matters = |&cell: &Cell| reach.has(cell) && key_on(cell) != Keys::NONE && is_near(cell);
        let keys = maze.features.iter().copied().filter(matters);
        flood.spend(16 * keys.clone().count() as u64)?;
        let cells = effort.list(maze.starts.iter().copied().chain(keys))?;
        let gives = effort.list(cells.iter().copied().map(key_on).chain(exit))?;

        let cut_off = |flood: &mut Flood, held| {
            let mut left = gives.iter().copied().fold(Keys::NONE, Keys::with).among(locks.all);
            flood.run(maze.starts.iter().copied(), Pass::new(held, held), |cell, _| {
                left = left.without(key_on(cell));
                left == Keys::NONE
            })?;
            Ok::<_, Failure>(left)
        };
        let (is_open, mut before) = (cut_off(flood, Keys::NONE)? == Keys::NONE, [Keys::NONE; KEYS]);
        for key in locks.all.singles() {
            let held = locks.all.without(key);
            let mut later = if is_open { Keys::NONE } else { cut_off(flood, held)? };
            if exit.is_some() && keyless.is_none() && way_out(flood, held)?.is_none() {
                later = later.with(locks.exit());
            }
            later
                .singles()
                .for_each(|later| before[later.index()] = before[later.index()].with(key));
        }
        // What a needed key needs, the exit needs too.
        let mut required = exit.unwrap_or(locks.all);
        for exit in locks.all.singles().filter_map(|_| exit) {
            required = required.singles().map(|key| before[key.index()]).fold(required, Keys::with);
            before[exit.index()] = required.without(exit);
        }
        let (robots, exit) = (maze.starts.len(), exit.map(|_| cells.len()));
        let doors = maze.features.iter().map(|&cell| locks.key_for(maze.mark(cell)));
        let with_doors = doors.fold(Keys::NONE, Keys::with);
        Ok(Stops { maze, cells, robots, gives, exit, before, required, with_doors })
    }

    /// Those of `stops` that a walker with `keys` may make next.
    #[inline]
    pub fn on_offer(
        &self,
        stops: Range<Stop>,
        keys: Keys,
    ) -> impl Iterator<Item = Stop> + Clone + '_ {
        let is_offered = move |key: Keys| !keys.covers(key) & keys.covers(self.before[key.index()]);
        stops.filter(move |&stop| is_offered(self.gives[stop]))
    }

    #[inline(always)]
    pub fn on(&self, cell: Cell) -> Option<Stop> {
        let stops = match self.maze.mark(cell) {
            mark if mark.is_plain() => return None,
            Mark::EXIT => return self.exit,
            Mark(b'0' | b'@') => 0..self.robots,
            _ => self.robots..self.cells.len(),
        };
        self.cells[stops.clone()].binary_search(&cell).ok().map(|index| stops.start + index)
    }
}
