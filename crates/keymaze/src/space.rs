//! The maze as a search space.
//!
//! Walking back over a cell only helps with a new key in hand, so a state is the keys held and a
//! cell. Key set 0 is the empty one, so the start's state is its cell.

use crate::locks::{Locks, Pass};
use crate::maze::{Cell, Direction, Goal, Mark, Maze};
use key_routes::Keys;
use search_core::{Error, Radix, Space};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// One walker, who picks up keys.
pub(crate) struct MazeSpace<'a> {
    maze: &'a Maze,
    locks: &'a Locks,
    radix: Radix<2>,
}

impl<'a> MazeSpace<'a> {
    pub fn new(maze: &'a Maze, locks: &'a Locks) -> Result<Self, Error> {
        Ok(MazeSpace {
            maze,
            locks,
            radix: Radix::new([locks.all.0 + 1, maze.marks.len() as u32])?,
        })
    }

    #[inline]
    pub fn is_goal(&self, state: u32) -> bool {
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
            let mark = self.maze.mark(next);
            if Keys(keys).covers(self.locks.key_for(mark)) {
                let gained = self.locks.key_on(mark).without(Keys(keys));
                emit(direction, state - cell + next + gained.0 * self.maze.marks.len() as u32);
            }
        }
    }
}

/// The cells, for a walk that picks nothing up. It can step on any door or key, but goes on only
/// from those that its [`Pass`] names.
pub(crate) struct FixedKeySpace<'a> {
    pub maze: &'a Maze,
    pub locks: &'a Locks,
    /// Changed between the queries of one search, which so keeps its buffers.
    pass: AtomicU64,
}

impl<'a> FixedKeySpace<'a> {
    pub fn new(maze: &'a Maze, locks: &'a Locks, pass: Pass) -> Self {
        FixedKeySpace { maze, locks, pass: pass.0.into() }
    }

    pub fn set_pass(&self, pass: Pass) {
        self.pass.store(pass.0, Relaxed);
    }

    #[inline(always)]
    pub fn goes_on_from(&self, cell: Cell) -> bool {
        self.locks.lets_by(Pass(self.pass.load(Relaxed)), self.maze.mark(cell))
    }
}

impl Space for FixedKeySpace<'_> {
    type Move = Direction;

    fn state_count(&self) -> u64 {
        self.maze.marks.len() as u64
    }

    #[inline(always)]
    fn successors(&self, cell: Cell, mut emit: impl FnMut(Direction, Cell)) {
        if self.goes_on_from(cell) {
            for (direction, next) in self.maze.neighbours(cell) {
                if self.maze.mark(next) != Mark::WALL {
                    emit(direction, next);
                }
            }
        }
    }
}
