//! The maze as a search space.
//!
//! Walking back over a cell only helps with a new key in hand, so a state is the keys held and a
//! cell. Key set 0 is the empty one, so the start's state is its cell.

use crate::locks::Locks;
use crate::maze::{Direction, Goal, Mark, Maze};
use judge_io::{Effort, Failure};
use key_routes::Keys;
use search_core::{Count, Error, Path, Radix, Space};

/// One walker, who picks up keys.
pub(crate) struct MazeSpace<'a> {
    maze: &'a Maze,
    locks: &'a Locks,
    radix: Radix<2>,
}

impl<'a> MazeSpace<'a> {
    /// The number of its states, if there is one walker and they can be packed.
    pub fn size(maze: &Maze, locks: &Locks) -> Option<u64> {
        let size = (u64::from(locks.all.0) + 1) * maze.marks.len() as u64;
        (maze.starts.len() == 1 && size <= 1 << 32).then_some(size)
    }

    pub fn new(maze: &'a Maze, locks: &'a Locks) -> Result<Self, Error> {
        Ok(MazeSpace {
            maze,
            locks,
            radix: Radix::new([locks.all.0 + 1, maze.marks.len() as u32])?,
        })
    }

    pub fn fewest_moves(&self, effort: &Effort) -> Result<Option<u64>, Failure> {
        let (start, is_goal) = (self.maze.starts[0], |state| self.is_goal(state));
        let moves =
            effort.ask(&mut effort.search(self), |search| search.distance([start], is_goal))?;
        Ok(moves.map(u64::from))
    }

    pub fn path(&self, effort: &Effort) -> Result<Path<Direction>, Failure> {
        let (start, is_goal) = (self.maze.starts[0], |state| self.is_goal(state));
        let path = effort.ask(&mut effort.search(self), |search| search.path([start], is_goal))?;
        Ok(path.expect("the goal is within reach"))
    }

    pub fn count(&self, effort: &Effort) -> Result<Count, Failure> {
        let (start, is_goal) = (self.maze.starts[0], |state| self.is_goal(state));
        effort.ask(&mut effort.search(self), |search| search.count_paths([start], is_goal))
    }

    #[inline]
    fn is_goal(&self, state: u32) -> bool {
        let [keys, cell] = self.radix.unpack(state);
        match self.maze.goal {
            Goal::Exit => self.maze.mark(cell) == Mark::EXIT,
            Goal::Collect => Keys(keys) == self.locks.all,
        }
    }
}

impl Space for MazeSpace<'_> {
    type Move = Direction;

    fn state_count(&self) -> u64 {
        self.radix.state_count()
    }

    #[inline(always)]
    fn successors(&self, state: u32, mut emit: impl FnMut(Direction, u32)) {
        let [keys, cell] = self.radix.unpack(state);
        for (direction, next) in self.maze.neighbours(cell) {
            let features = self.locks.on(self.maze.mark(next));
            if Keys(keys).covers(features.doors()) {
                let gained = features.keys().among(self.locks.all).without(Keys(keys));
                // The same as packing the new keys and cell, with less arithmetic.
                emit(direction, state - cell + next + gained.0 * self.maze.marks.len() as u32);
            }
        }
    }
}
