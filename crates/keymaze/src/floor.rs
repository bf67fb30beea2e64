//! The walks that measure the legs between landmarks.
//!
//! A leg is as long one way as the other, so a landmark's walk only looks for those whose own walk
//! is still to come. Outliers go first; the walks among the rest then end early.

use crate::landmarks::Length;
use crate::map::keys::{Keys, Locks};
use crate::map::maze::{Cell, Mark};
use crate::{Direction, Goal, Maze};
use judge_io::{reserve, Effort, Failure};
use search_core::Space;

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Open,
    Landmark,
    Blocked,
}

/// The cells as a space in which landmarks can be entered but not left.
pub(crate) struct Floor<'a> {
    pub maze: &'a Maze,
    grounds: [Ground; 256],
}

impl<'a> Floor<'a> {
    pub fn new(maze: &'a Maze, locks: &Locks) -> Floor<'a> {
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

    /// The legs from each of `cells`, which are the starts and then the other landmarks, each in
    /// ascending order. One more place, with no legs of its own, stands for every exit.
    pub fn legs(
        &self,
        cells: &[Cell],
        effort: &Effort,
    ) -> Result<Vec<Vec<(Length, u32)>>, Failure> {
        let (maze, exit) = (self.maze, cells.len());
        let (starts, others) = cells.split_at(maze.starts.len());
        let place_of = |cell| {
            starts
                .binary_search(&cell)
                .or_else(|_| others.binary_search(&cell).map(|index| starts.len() + index))
                .unwrap_or(exit)
        };
        let exits: Vec<Cell> = maze
            .features
            .iter()
            .copied()
            .filter(|&cell| maze.mark(cell) == Mark::EXIT && self.stops_at(cell))
            .collect();
        let (mut pending, home): (Vec<usize>, _) = ((0..=exit).collect(), maze.position(cells[0]));
        pending[..exit].sort_by_key(|&place| {
            let (row, column) = maze.position(cells[place]);
            row.abs_diff(home.0) + column.abs_diff(home.1)
        });

        let (mut search, mut bytes) = (effort.search(self), 0);
        let (mut legs, mut walked) = (vec![Vec::new(); exit + 1], vec![false; exit + 1]);
        effort.plan(exit as u64);
        while let Some(from) = pending.pop().filter(|_| !pending.is_empty()) {
            walked[from] = true;
            let origins = cells.get(from..=from).unwrap_or(&exits);
            let mut found = Vec::new();
            effort.ask(&mut search, |search| {
                let first_steps = origins.iter().flat_map(|&origin| self.first_steps(origin));
                let mut layers = search.layers(first_steps.map(|(_, cell)| cell))?;
                loop {
                    let places = layers.states().filter(|&cell| self.stops_at(cell)).map(place_of);
                    places
                        .filter(|&to| !walked[to])
                        .for_each(|to| found.push((layers.depth() + 1, to)));
                    if found.len() == pending.len() || !layers.advance()? {
                        return Ok(());
                    }
                }
            })?;
            bytes += 16 * found.len() as u64;
            effort.afford(bytes)?;
            for (length, to) in found {
                for (from, to) in [(from, to), (to, from)].into_iter().filter(|leg| leg.0 != exit) {
                    reserve(&mut legs[from], 1)?;
                    legs[from].push((length, to as u32));
                }
            }
            effort.complete(1);
        }
        Ok(legs)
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
