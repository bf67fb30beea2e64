//! Everything that can be reached at all, in however many moves.
//!
//! A key is never lost and every step can be undone, so it is enough to flood the map, open the
//! doors whose keys turned up, and flood on from them. That decides whether there is a solution.

use crate::map::keys::Locks;
use crate::map::maze::{Cell, Mark};
use crate::{Goal, Maze};
use judge_io::{reserve, Effort, Failure};
use search_core::from_fn;

/// The cells that some walker can get to.
pub(crate) struct Reach {
    cells: Vec<bool>,
}

/// Which marks are present.
type Marks = [bool; 256];

impl Reach {
    pub fn of(maze: &Maze, effort: &Effort) -> Result<Reach, Failure> {
        let (mut reach, mut open) = (Reach { cells: Vec::new() }, Vec::new());
        reserve(&mut reach.cells, maze.marks.len())?;
        reserve(&mut open, maze.marks.len())?;
        reach.cells.resize(maze.marks.len(), false);
        open.extend(
            maze.marks.iter().map(|&mark| mark != Mark::WALL && !mark.0.is_ascii_uppercase()),
        );
        let mut starts = maze.starts.clone();
        while !starts.is_empty() {
            // A blocked step stays in place, which spares a branch that is hard to predict.
            let step =
                |cell, (_, next): (_, Cell)| ((), if open[next as usize] { next } else { cell });
            let space = from_fn(open.len() as u64, |cell| {
                maze.neighbours(cell).map(|next| step(cell, next))
            });
            effort.ask(&mut effort.search(space), |search| {
                let mut layers = search.layers(starts.drain(..))?;
                loop {
                    layers.states().for_each(|cell| reach.cells[cell as usize] = true);
                    if !layers.advance()? {
                        return Ok(());
                    }
                }
            })?;
            open.iter_mut().zip(&reach.cells).for_each(|(open, reached)| *open &= !reached);
            let found = reach.marks(maze);
            for &cell in maze.features.iter().filter(|&&cell| !reach.has(cell)) {
                let mark = maze.mark(cell).0;
                if mark.is_ascii_uppercase() && found[usize::from(mark.to_ascii_lowercase())] {
                    open[cell as usize] = true;
                    starts.extend(reach.touches(maze, cell).then_some(cell));
                }
            }
        }
        Ok(reach)
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.cells[cell as usize]
    }

    fn touches(&self, maze: &Maze, cell: Cell) -> bool {
        maze.neighbours(cell).iter().any(|&(_, next)| self.has(next))
    }

    fn marks(&self, maze: &Maze) -> Marks {
        let mut found = [false; 256];
        maze.features
            .iter()
            .for_each(|&cell| found[usize::from(maze.mark(cell).0)] |= self.has(cell));
        found
    }

    /// The locks of a maze that can be solved. For an exit, a key matters only if it opens a door.
    pub fn locks(&self, maze: &Maze) -> Option<Locks> {
        let found = self.marks(maze);
        let is_found = |mark: u8| found[usize::from(mark)];
        let mut marks = maze.features.iter().map(|&cell| maze.mark(cell).0);
        let solvable = match maze.goal {
            Goal::Exit => is_found(Mark::EXIT.0),
            Goal::Collect => marks.all(|mark| !mark.is_ascii_lowercase() || is_found(mark)),
        };
        let matters = |&key: &u8| {
            is_found(key) && (maze.goal == Goal::Collect || is_found(key.to_ascii_uppercase()))
        };
        solvable.then(|| Locks::new((b'a'..=b'z').filter(matters)))
    }
}
