//! A maze of corridors as a small weighted graph, with its loops intact.
//!
//! No shortest walk enters an empty dead end, or turns round in an empty corridor. So the first are
//! filled in, and each of the second is one move between two junctions.

use crate::maze::{Cell, Mark, Maze};
use judge_io::{Effort, Failure};
use key_routes::Length;

/// A move along a corridor costs about as much as this many steps of a flood.
const CELLS_PER_JUNCTION: usize = 4;

pub(crate) struct Corridors {
    /// The forks, and the cells with a mark, in ascending order.
    pub junctions: Vec<Cell>,
    /// From each junction, the length and the far end of up to four corridors.
    pub ways: Vec<[Option<(Length, u32)>; 4]>,
}

impl Corridors {
    /// `None` where there are too many junctions for this to pay.
    pub fn of(maze: &Maze, effort: &mut Effort) -> Result<Option<Corridors>, Failure> {
        let (marks, stride) = (&maze.marks[..], maze.stride as usize);
        let open = |mark: &Mark| u8::from(*mark != Mark::WALL);
        let inside = stride..marks.len() - stride;
        // The ways out of each cell, as slices side by side, so that this compiles to vector code.
        let across =
            marks[stride - 1..].iter().zip(&marks[stride + 1..]).map(|(a, b)| open(a) + open(b));
        let along = marks.iter().zip(&marks[2 * stride..]).map(|(a, b)| open(a) + open(b));
        let ways = across.zip(along).zip(&marks[stride..]).map(|((a, b), own)| (a + b) * open(own));
        let floor: u32 = marks.iter().map(|mark| u32::from(open(mark))).sum();
        let forks: u32 = ways.clone().map(|ways| u32::from(ways > 2)).sum();
        if (forks as usize + maze.features.len() + maze.starts.len()) * CELLS_PER_JUNCTION
            > floor as usize
        {
            return Ok(None);
        }
        // Zero for a wall. A mark counts as three more ways out, so that it stays as a junction.
        let mut exits = effort.clone().list((0..marks.len()).map(|_| 0u8))?;
        exits[stride..].iter_mut().zip(ways).for_each(|(exits, ways)| *exits = ways);
        maze.features.iter().chain(&maze.starts).for_each(|&cell| exits[cell as usize] += 3);
        let onward =
            |exits: &[u8], cell, before| {
                let ways = maze.neighbours(cell).into_iter();
                ways.fold(0, |found, (_, next)| {
                    if (exits[next as usize] > 0) & (next != before) {
                        next
                    } else {
                        found
                    }
                })
            };
        for mut cell in inside.clone() {
            while exits[cell] == 1 {
                exits[cell] = 0;
                cell = onward(&exits, cell as Cell, 0) as usize;
                exits[cell] -= 1;
            }
        }
        let junctions =
            effort.list(inside.filter(|&cell| exits[cell] > 2).map(|cell| cell as Cell))?;
        let follow = |mut before, mut cell: Cell| {
            let mut length = 1;
            while exits[cell as usize] == 2 {
                (before, cell, length) = (cell, onward(&exits, cell, before), length + 1);
            }
            Some((length, junctions.binary_search(&cell).ok()? as u32))
        };
        let ways =
            junctions.iter().map(|&from| maze.neighbours(from).map(|(_, next)| follow(from, next)));
        Ok(Some(Corridors { ways: effort.list(ways)?, junctions }))
    }
}
