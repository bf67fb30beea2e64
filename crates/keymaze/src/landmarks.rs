//! The maze with its floor contracted away.
//!
//! The landmarks are the starts, and the keys and doors that matter. A leg is a shortest walk from
//! one to another that touches no third, so it does not depend on the keys held, and one walk from
//! each landmark finds them all. Loops survive: two ways behind different doors are different legs.

use crate::keys::{Keys, Locks};
use crate::maze::{Cell, Mark};
use crate::space::Terrain;
use crate::{Direction, Goal, Maze, Reach};
use judge_io::{reserve, Effort, Failure};
use search_core::Space;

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
        let (starts, others) = cells.split_at(maze.starts.len());
        let place_of = |cell| match (starts.binary_search(&cell), others.binary_search(&cell)) {
            (Ok(index), _) => index,
            (_, Ok(index)) => starts.len() + index,
            _ => cells.len(),
        };
        let (mut search, mut legs, mut bytes) = (effort.search(&floor), Vec::new(), 0);
        effort.plan(cells.len() as u64);
        for &origin in &cells {
            let (mut found, mut exit) = (Vec::new(), None);
            effort.ask(&mut search, |search| {
                let mut layers = search.layers(floor.first_steps(origin).map(|(_, cell)| cell))?;
                loop {
                    layers
                        .states()
                        .filter(|&cell| floor.stops_at(cell) && cell != origin)
                        .for_each(|cell| {
                            let leg = (layers.depth() + 1, place_of(cell) as u32);
                            if maze.mark(cell) == Mark::EXIT {
                                exit.get_or_insert(leg);
                            } else {
                                found.push(leg);
                            }
                        });
                    if !layers.advance()? {
                        return Ok(());
                    }
                }
            })?;
            let mut kept = Vec::new();
            bytes += 8 * found.len() as u64;
            effort.afford(bytes)?;
            reserve(&mut kept, found.len() + 1)?;
            kept.extend(found.into_iter().chain(exit));
            legs.push(kept);
            effort.complete(1);
        }
        drop(search);
        legs.push(Vec::new());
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

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Open,
    Landmark,
    Blocked,
}

/// The cells as a space in which landmarks can be entered but not left.
pub(crate) struct Floor<'a> {
    maze: &'a Maze,
    grounds: [Ground; 256],
}

impl<'a> Floor<'a> {
    fn new(maze: &'a Maze, locks: &Locks) -> Floor<'a> {
        let grounds = std::array::from_fn(|byte| match Mark(byte as u8) {
            mark if !locks.admits(locks.all, mark) => Ground::Blocked,
            Mark::EXIT if maze.goal == Goal::Exit => Ground::Landmark,
            Mark(b'0' | b'@') => Ground::Landmark,
            mark if locks.toll(mark) != Keys::NONE => Ground::Landmark,
            _ => Ground::Open,
        });
        Floor { maze, grounds }
    }

    #[inline(always)]
    fn ground(&self, cell: Cell) -> Ground {
        self.grounds[usize::from(self.maze.mark(cell).0)]
    }

    #[inline(always)]
    fn stops_at(&self, cell: Cell) -> bool {
        self.ground(cell) == Ground::Landmark
    }

    /// The steps off a landmark, from which a search of its legs starts.
    pub fn first_steps(&self, cell: Cell) -> impl Iterator<Item = (Direction, Cell)> + '_ {
        self.maze
            .neighbours(cell)
            .into_iter()
            .filter(|&(_, next)| self.ground(next) != Ground::Blocked)
    }
}

impl Space for Floor<'_> {
    type Move = Direction;

    fn state_count(&self) -> u64 {
        self.maze.marks.len() as u64
    }

    #[inline(always)]
    fn successors(&self, cell: Cell, mut emit: impl FnMut(Direction, Cell)) {
        if !self.stops_at(cell) {
            for (direction, next) in self.maze.neighbours(cell) {
                // A blocked step stays in place, which spares a branch that is hard to predict.
                emit(direction, if self.ground(next) == Ground::Blocked { cell } else { next });
            }
        }
    }
}
