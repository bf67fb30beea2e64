//! A maze of corridors as a small weighted graph, with its loops intact.
//!
//! No shortest walk enters an empty dead end, or turns round in an empty corridor. So the first are
//! filled in, and each of the second is one move between two junctions.

use crate::maze::{Cell, Mark, Maze};
use judge_io::{Effort, Failure};
use key_routes::{Length, Place};

/// A move along a corridor costs about as much as this many steps of a flood.
const CELLS_PER_JUNCTION: usize = 4;
/// A corner of the border, which is no neighbour of any floor.
const NO_CELL: Cell = 0;

#[derive(Clone, Copy)]
pub(crate) struct Corridor {
    pub length: Length,
    /// The index of the junction at its far end.
    pub to: Place,
}

pub(crate) struct Corridors {
    /// The forks, and the cells with a mark, in ascending order.
    pub junctions: Vec<Cell>,
    /// By junction and direction.
    pub ways: Vec<[Option<Corridor>; 4]>,
}

impl Corridors {
    /// `None` where there are too many junctions for this to pay.
    pub fn of(maze: &Maze, effort: &mut Effort) -> Result<Option<Corridors>, Failure> {
        let floor = sum(maze.marks.iter().map(is_open));
        let forks = sum(open_neighbours(maze).map(|count| u8::from(count > 2)));
        let most_junctions = forks as usize + maze.features.len() + maze.starts.len();
        if most_junctions * CELLS_PER_JUNCTION > floor as usize {
            return Ok(None);
        }
        // On a copy of the account, as they are dropped before any search.
        let mut degrees = Degrees::new(maze, &mut effort.clone())?;
        degrees.fill_dead_ends();
        let cells = 0..maze.marks.len() as Cell;
        let junctions = effort.list(cells.filter(|&cell| degrees.of(cell) > 2))?;
        let ways = effort.list(junctions.iter().map(|&from| {
            maze.neighbours(from).map(|(_, first)| degrees.follow(from, first, &junctions))
        }))?;
        Ok(Some(Corridors { junctions, ways }))
    }
}

/// The count fits a `u32`. Wrapping spares the dev profile's overflow check, which rules out vector code.
fn sum(bits: impl Iterator<Item = u8>) -> u32 {
    bits.map(u32::from).fold(0, u32::wrapping_add)
}

fn is_open(mark: &Mark) -> u8 {
    u8::from(*mark != Mark::WALL)
}

/// For each cell between the top and bottom borders, its neighbours that are not walls; zero for a
/// wall. It reads slices side by side, with no branch, so that it compiles to vector code.
fn open_neighbours(maze: &Maze) -> impl Iterator<Item = u8> + '_ {
    let (marks, stride) = (&maze.marks[..], maze.stride as usize);
    let both = |(a, b)| is_open(a) + is_open(b);
    let left_and_right = marks[stride - 1..].iter().zip(&marks[stride + 1..]).map(both);
    let up_and_down = marks.iter().zip(&marks[2 * stride..]).map(both);
    let around = left_and_right.zip(up_and_down).map(|(across, along)| across + along);
    around.zip(&marks[stride..]).map(|(count, own)| count * is_open(own))
}

/// The ways out of each cell: none for a wall, one for a dead end, two in a corridor and more at a
/// junction. A mark counts as three more, so that its cell stays a junction.
struct Degrees<'a> {
    maze: &'a Maze,
    by_cell: Vec<u8>,
}

impl<'a> Degrees<'a> {
    fn new(maze: &'a Maze, effort: &mut Effort) -> Result<Self, Failure> {
        let mut by_cell = effort.list((0..maze.marks.len()).map(|_| 0))?;
        for (degree, count) in by_cell[maze.stride as usize..].iter_mut().zip(open_neighbours(maze))
        {
            *degree = count;
        }
        for &cell in maze.features.iter().chain(&maze.starts) {
            by_cell[cell as usize] += 3;
        }
        Ok(Degrees { maze, by_cell })
    }

    #[inline(always)]
    fn of(&self, cell: Cell) -> u8 {
        self.by_cell[cell as usize]
    }

    /// The one way on from `cell` that is not back to `before`.
    #[inline(always)]
    fn onward(&self, cell: Cell, before: Cell) -> Cell {
        let mut found = NO_CELL;
        for (_, next) in self.maze.neighbours(cell) {
            // With `&` and no early exit, this has no branch to mispredict.
            if (self.of(next) > 0) & (next != before) {
                found = next;
            }
        }
        found
    }

    fn fill_dead_ends(&mut self) {
        for mut cell in 0..self.by_cell.len() as Cell {
            while self.of(cell) == 1 {
                self.by_cell[cell as usize] = 0;
                cell = self.onward(cell, NO_CELL);
                self.by_cell[cell as usize] -= 1;
            }
        }
    }

    /// The corridor that leaves the junction `from` by its neighbour `first`, unless that is a wall.
    fn follow(&self, from: Cell, first: Cell, junctions: &[Cell]) -> Option<Corridor> {
        let (mut before, mut cell) = (from, first);
        let mut length = 1;
        while self.of(cell) == 2 {
            (before, cell) = (cell, self.onward(cell, before));
            length += 1;
        }
        Some(Corridor { length, to: junctions.binary_search(&cell).ok()? as Place })
    }
}
