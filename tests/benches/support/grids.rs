//! Grids with a wall round them. A move is its own cost.

use fastrand::Rng;
use search_core::{sparse, Space};

const WALL: u32 = 0;

/// A state is a cell, which holds what it costs to enter.
pub struct Grid {
    side: u32,
    cells: Vec<u32>,
}

impl Grid {
    fn new(side: u32, mut cell: impl FnMut(u32, u32) -> u32) -> Grid {
        let inside = 1..side - 1;
        let cells = (0..side * side).map(|at| match (at / side, at % side) {
            (row, column) if inside.contains(&row) && inside.contains(&column) => cell(row, column),
            _ => WALL,
        });
        Grid { side, cells: cells.collect() }
    }

    /// Each cell costs from 1 to `most`.
    pub fn with_costs(side: u32, most: u32) -> Grid {
        let mut rng = Rng::with_seed(1);
        Grid::new(side, |_, _| rng.u32(1..=most))
    }

    /// So many cells of a hundred are rocks, but none near the start.
    pub fn with_rocks(side: u32, percent: u32) -> Grid {
        let mut rng = Rng::with_seed(1);
        Grid::new(side, |row, column| u32::from(rng.u32(..100) >= percent || row + column < 9))
    }

    /// A single track that winds to and fro.
    pub fn track(side: u32) -> Grid {
        Grid::new(side, |row, column| {
            u32::from(row % 2 == 1 || column == if row % 4 == 0 { 1 } else { side - 2 })
        })
    }

    pub fn start(&self) -> u32 {
        self.side + 1
    }

    pub fn far_corner(&self) -> u32 {
        self.side * self.side - self.side - 2
    }

    pub fn steps_to_far_corner(&self, cell: u32) -> u64 {
        (2 * (self.side - 2) - cell / self.side - cell % self.side).into()
    }

    pub fn open_cells(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.cells.len() as u32).filter(|&cell| self.cells[cell as usize] != WALL)
    }
}

impl Space for Grid {
    type Move = u32;

    fn state_count(&self) -> u64 {
        self.cells.len() as u64
    }

    #[inline(always)]
    fn successors(&self, cell: u32, mut emit: impl FnMut(u32, u32)) {
        for next in [cell - self.side, cell - 1, cell + 1, cell + self.side] {
            let cost = self.cells[next as usize];
            if cost != WALL {
                emit(cost, next);
            }
        }
    }
}

/// Baekjoon 14442: a state is a cell, and how many walls have been broken to get there.
pub struct Breakable {
    /// A cell that costs 3 is a wall that can be broken.
    pub grid: Grid,
    pub most_broken: u32,
}

impl Space for Breakable {
    type Move = u32;

    fn state_count(&self) -> u64 {
        self.grid.state_count() * u64::from(self.most_broken + 1)
    }

    #[inline(always)]
    fn successors(&self, state: u32, mut emit: impl FnMut(u32, u32)) {
        let cells = self.grid.state_count() as u32;
        self.grid.successors(state % cells, |cost, next| {
            let broken = state / cells + u32::from(cost == 3);
            if broken <= self.most_broken {
                emit(1, broken * cells + next);
            }
        });
    }
}

/// The same rules, for the sparse search.
pub struct Unpacked<'a>(pub &'a Grid);

impl sparse::Space for Unpacked<'_> {
    type State = u32;
    type Move = u32;

    #[inline(always)]
    fn successors(&self, &cell: &u32, emit: impl FnMut(u32, u32)) {
        self.0.successors(cell, emit);
    }
}
