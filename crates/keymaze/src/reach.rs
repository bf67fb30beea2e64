//! Everything that can be reached at all, in however many moves.
//!
//! A key is never lost and every step can be undone, so it is enough to flood the map, open the
//! doors whose keys turned up, and flood on from them. That decides whether there is a solution.

use crate::locks::Locks;
use crate::maze::{Cell, Goal, Mark, Maze};
use judge_io::{Effort, Failure};
use search_core::from_fn;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

const SHUT: u8 = 0;
const OPEN: u8 = 1;
const REACHED: u8 = 2;

/// The cells that some walker can get to.
pub(crate) struct Reach {
    /// Atomic, as the flood reads them while they are being marked.
    cells: Vec<AtomicU8>,
    /// The marks on them.
    found: [bool; 256],
}

impl Reach {
    /// Takes its memory off `effort`.
    pub fn of(maze: &Maze, effort: &mut Effort) -> Result<Reach, Failure> {
        let is_open = |mark: Mark| (mark != Mark::WALL) & !mark.0.is_ascii_uppercase();
        let ground = |&mark| AtomicU8::new(if is_open(mark) { OPEN } else { SHUT });
        let cells = effort.list(maze.marks.iter().map(ground))?;
        let is = |ground, cell: Cell| cells[cell as usize].load(Relaxed) == ground;
        let space = from_fn(cells.len() as u64, |cell| {
            maze.neighbours(cell).into_iter().filter(|&(_, next)| is(OPEN, next))
        });
        let (mut search, mut found, mut seeds) = (effort.search(space), [false; 256], &maze.starts);
        loop {
            let adjoins = |cell| maze.neighbours(cell).iter().any(|&(_, next)| is(REACHED, next));
            let is_seed =
                |&cell: &Cell| is(OPEN, cell) && (is(OPEN, maze.starts[0]) || adjoins(cell));
            let is_dry = effort.ask(&mut search, |search| {
                let mut layers = search.layers(seeds.iter().copied().filter(is_seed))?;
                loop {
                    layers.states().for_each(|cell| cells[cell as usize].store(REACHED, Relaxed));
                    if !layers.advance()? {
                        return Ok(layers.size() == 0);
                    }
                }
            })?;
            if is_dry {
                drop(search);
                return Ok(Reach { cells, found });
            }
            seeds = &maze.features;
            seeds
                .iter()
                .for_each(|&cell| found[usize::from(maze.mark(cell).0)] |= is(REACHED, cell));
            for &cell in seeds.iter().filter(|&&cell| is(SHUT, cell)) {
                if found[usize::from(maze.mark(cell).0.to_ascii_lowercase())] {
                    cells[cell as usize].store(OPEN, Relaxed);
                }
            }
        }
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.cells[cell as usize].load(Relaxed) == REACHED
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
