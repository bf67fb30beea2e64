//! A rectangle of bits: the lights that are on, or the switches to press.

use crate::gf2::{flip, ones};

/// What happens at the edges of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edges {
    /// They end the board.
    Flat,
    /// They wrap round. A press toggles each distinct neighbour once.
    Torus,
}

impl Edges {
    /// Whether the ends of a line of `length` cells touch. Below three, wrapping adds no neighbour.
    pub(crate) fn join(self, length: usize) -> bool {
        self == Edges::Torus && length >= 3
    }
}

/// A rectangle of cells, each set or clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: usize,
    columns: usize,
    /// Row by row, each starting a new word, with column 0 lowest.
    pub(crate) words: Vec<u64>,
}

impl Board {
    pub(crate) fn blank(rows: usize, columns: usize) -> Board {
        Board { rows, columns, words: vec![0; rows * columns.div_ceil(64)] }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether a cell is set, counting from zero. False outside the board.
    pub fn get(&self, row: usize, column: usize) -> bool {
        row < self.rows
            && column < self.columns
            && self.row(row)[column / 64] >> (column % 64) & 1 == 1
    }

    /// The number of cells that are set.
    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub(crate) fn row(&self, row: usize) -> &[u64] {
        let width = self.columns.div_ceil(64);
        &self.words[row * width..][..width]
    }

    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let width = self.columns.div_ceil(64);
        &mut self.words[row * width..][..width]
    }

    pub(crate) fn transposed(&self) -> Board {
        let mut turned = Board::blank(self.columns, self.rows);
        for row in 0..self.rows {
            ones(self.row(row)).for_each(|column| flip(turned.row_mut(column), row));
        }
        turned
    }
}
