//! The maze with its floor contracted away.
//!
//! The landmarks are the starts, and the keys and doors that matter. A leg is a shortest walk from
//! one to another that touches no third, so it does not depend on the keys held, and one walk from
//! each landmark finds them all. Loops survive: two ways behind different doors are different legs.

use crate::floor::Floor;
use crate::map::keys::{Keys, Locks};
use crate::map::maze::{Cell, Mark};
use crate::space::Terrain;
use crate::{Maze, Reach};
use judge_io::{Effort, Failure};

/// The number of steps in a leg.
pub(crate) type Length = u32;

/// The places are the starts, the other landmarks, and last one that stands for every exit.
pub(crate) struct Landmarks<'a> {
    pub floor: Floor<'a>,
    pub cells: Vec<Cell>,
    marks: Vec<Mark>,
    legs: Vec<Vec<(Length, u32)>>,
}

/// The cells of the landmarks that can be reached.
pub(crate) fn landmark_cells(maze: &Maze, reach: &Reach, locks: &Locks) -> Vec<Cell> {
    let matters = |&cell: &Cell| reach.has(cell) && locks.toll(maze.mark(cell)) != Keys::NONE;
    maze.starts.iter().copied().chain(maze.features.iter().copied().filter(matters)).collect()
}

impl<'a> Landmarks<'a> {
    pub fn survey(
        maze: &'a Maze,
        locks: &Locks,
        cells: Vec<Cell>,
        effort: &Effort,
    ) -> Result<Self, Failure> {
        let floor = Floor::new(maze, locks);
        let legs = floor.legs(&cells, effort)?;
        let marks = cells.iter().map(|&cell| maze.mark(cell)).chain([Mark::EXIT]).collect();
        Ok(Landmarks { floor, cells, marks, legs })
    }

    /// Whether a walk to the place `to` ends on `cell`.
    pub fn ends_on(&self, to: u32, cell: Cell) -> bool {
        self.cells
            .get(to as usize)
            .map_or(self.floor.maze.mark(cell) == Mark::EXIT, |&end| end == cell)
    }
}

impl Terrain for Landmarks<'_> {
    type Way = Length;

    fn places(&self) -> u32 {
        self.marks.len() as u32
    }

    #[inline(always)]
    fn mark_of(&self, place: u32) -> Mark {
        self.marks[place as usize]
    }

    #[inline(always)]
    fn ways(&self, place: u32, mut emit: impl FnMut(Length, u32)) {
        self.legs[place as usize].iter().for_each(|&(length, next)| emit(length, next));
    }
}
