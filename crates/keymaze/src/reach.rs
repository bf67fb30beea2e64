//! Everything that can be reached at all, in however many moves.
//!
//! A key is never lost and every step can be undone, so it is enough to flood the map, open the
//! doors whose keys turned up, and flood on from them. That decides whether there is a solution.

use crate::locks::Locks;
use crate::maze::{Cell, Goal, Mark, Maze};
use judge_io::{Effort, Failure};
use search_core::from_fn;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// What is known of a cell.
#[derive(Clone, Copy)]
enum Access {
    /// A wall, or a door whose key has not turned up.
    Shut,
    Open,
    Reached,
}

/// An [`Access`] for each cell. They are atomic, as the flood's rules read them while it marks them.
struct Cells(Vec<AtomicU8>);

impl Cells {
    #[inline(always)]
    fn is(&self, cell: Cell, access: Access) -> bool {
        self.0[cell as usize].load(Relaxed) == access as u8
    }

    #[inline(always)]
    fn set(&self, cell: Cell, access: Access) {
        self.0[cell as usize].store(access as u8, Relaxed);
    }
}

/// The cells that some walker can get to.
pub(crate) struct Reach {
    cells: Cells,
    /// Whether each mark is on one of them.
    found: [bool; 256],
}

impl Reach {
    /// Takes its memory off `effort`.
    pub fn of(maze: &Maze, effort: &mut Effort) -> Result<Reach, Failure> {
        let cells = Cells(effort.list(maze.marks.iter().map(|&mark| {
            let is_shut = (mark == Mark::WALL) | mark.0.is_ascii_uppercase();
            AtomicU8::new(if is_shut { Access::Shut } else { Access::Open } as u8)
        }))?);
        // No flood goes back over an earlier one, so together they visit each cell once.
        let mut search = effort.search(from_fn(maze.marks.len() as u64, |cell| {
            maze.neighbours(cell).into_iter().filter(|&(_, next)| cells.is(next, Access::Open))
        }));
        let mut flood = |origins: &mut dyn Iterator<Item = Cell>| {
            effort.ask(&mut search, |search| {
                let mut layers = search.layers(origins)?;
                loop {
                    layers.states().for_each(|cell| cells.set(cell, Access::Reached));
                    if !layers.advance()? {
                        return Ok(layers.size() > 0);
                    }
                }
            })
        };
        let is_way_on = |&cell: &Cell| {
            cells.is(cell, Access::Open)
                && maze.neighbours(cell).iter().any(|&(_, next)| cells.is(next, Access::Reached))
        };
        let mut found = [false; 256];
        let mut has_grown = flood(&mut maze.starts.iter().copied())?;
        while has_grown {
            for &cell in &maze.features {
                found[usize::from(maze.mark(cell).0)] |= cells.is(cell, Access::Reached);
            }
            for &cell in &maze.features {
                let key = maze.mark(cell).0.to_ascii_lowercase();
                if cells.is(cell, Access::Shut) && found[usize::from(key)] {
                    cells.set(cell, Access::Open);
                }
            }
            has_grown = flood(&mut maze.features.iter().copied().filter(is_way_on))?;
        }
        drop(search);
        Ok(Reach { cells, found })
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.cells.is(cell, Access::Reached)
    }

    /// The locks of a maze that can be solved. For an exit, a key matters only if it opens a door.
    pub fn locks(&self, maze: &Maze) -> Option<Locks> {
        let is_found = |mark: u8| self.found[usize::from(mark)];
        let mut marks = maze.features.iter().map(|&cell| maze.mark(cell).0);
        let solvable = match maze.goal {
            Goal::Exit => is_found(Mark::EXIT.0),
            Goal::Collect => marks.all(|mark| !mark.is_ascii_lowercase() || is_found(mark)),
        };
        let has_door = |key: u8| is_found(key.to_ascii_uppercase());
        let matters = |&key: &u8| is_found(key) && (maze.goal == Goal::Collect || has_door(key));
        solvable.then(|| Locks::new(maze.goal, (b'a'..=b'z').filter(matters)))
    }
}
