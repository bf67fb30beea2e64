//! Lights Out by the book, and by brute force.

use crate::{grid, verdict, Grid};
use std::ops::Range;

/// The fewest presses and how many sets have that many, trying each of `first_rows`. For flat
/// boards of up to 30 columns.
pub fn chase(board: &Grid, first_rows: Range<u32>) -> Option<(u64, u128)> {
    let bits =
        |row: &Vec<u8>| row.iter().fold(0, |bits, &cell| bits << 1 | u32::from(cell == b'O'));
    let (lights, all): (Vec<u32>, u32) =
        (board.iter().map(bits).collect(), (1 << board[0].len()) - 1);
    let mut best: Option<(u64, u128)> = None;
    for mut presses in first_rows {
        let (mut above, mut total) = (0, 0);
        for row in &lights {
            total += u64::from(presses.count_ones());
            (above, presses) =
                (presses, (row ^ above ^ presses ^ presses << 1 ^ presses >> 1) & all);
        }
        best = match best {
            _ if presses != 0 => best,
            Some((fewest, ties)) if fewest <= total => {
                Some((fewest, ties + u128::from(fewest == total)))
            }
            _ => Some((total, 1)),
        };
    }
    best
}

/// The judge's output, by trying every first row.
pub fn textbook(input: &str) -> String {
    let board = grid(input);
    verdict(chase(&board, 0..1 << board[0].len()).map(|(fewest, _)| fewest))
}

/// The shape of a board.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
    /// Whether the edges wrap.
    pub torus: bool,
}

impl Shape {
    /// The cells that a press on `cell` toggles, numbered in reading order.
    pub fn toggled(self, cell: usize) -> Vec<usize> {
        let along = |place: usize, by: isize, length: usize| {
            let moved = place as isize + by;
            (self.torus || (0..length as isize).contains(&moved))
                .then(|| moved.rem_euclid(length as isize) as usize)
        };
        let neighbour = |(down, right)| {
            Some(
                along(cell / self.columns, down, self.rows)? * self.columns
                    + along(cell % self.columns, right, self.columns)?,
            )
        };
        let mut cells = Vec::with_capacity(5);
        cells.extend([(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter_map(neighbour));
        // On a narrow torus, two neighbours may be one cell.
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The lights that the presses turn on, starting from a dark board.
    pub fn lit_by(self, mut is_pressed: impl FnMut(usize, usize) -> bool) -> Grid {
        let mut board = vec![vec![b'#'; self.columns]; self.rows];
        for press in (0..self.rows * self.columns)
            .filter(|press| is_pressed(press / self.columns, press % self.columns))
        {
            for cell in self.toggled(press) {
                board[cell / self.columns][cell % self.columns] ^= b'#' ^ b'O';
            }
        }
        board
    }
}
