//! Chasing the lights down the board.
//!
//! Presses commute and undo themselves, so a solution is a set. Once a row's presses are fixed,
//! only the next row can clear what is still lit in it, so the first row decides all the others.
//! Call it the seed, and what is left lit at the end the residue: the board is solved when that is
//! zero. On a torus the seed is the last row and the first, and the residue is how far the chase
//! misses them when it comes round.
//!
//! The residue is linear in the seed and the lights. Each seed bit has a fixed effect on it.

use crate::gf2::{add, flip, Vector};
use crate::{Board, Edges};

#[derive(Clone, Copy)]
pub(crate) struct Chase {
    rows: usize,
    columns: usize,
    edges: Edges,
}

impl Chase {
    pub fn over(lights: &Board, edges: Edges) -> Chase {
        Chase { rows: lights.rows(), columns: lights.columns(), edges }
    }

    fn row_words(self) -> usize {
        self.columns.div_ceil(64)
    }

    fn seed_rows(self) -> usize {
        1 + usize::from(self.edges.join(self.rows))
    }

    /// The length of a seed, and of a residue.
    pub fn seed_words(self) -> usize {
        self.seed_rows() * self.row_words()
    }

    /// Toggles in `toggled` the left and right neighbours of each of `presses`.
    fn add_neighbours(self, toggled: &mut [u64], presses: &[u64]) {
        for (index, (toggled, word)) in toggled.iter_mut().zip(presses).enumerate() {
            let before = index.checked_sub(1).map_or(0, |before| presses[before] >> 63);
            let after = presses.get(index + 1).map_or(0, |after| after << 63);
            *toggled ^= (word << 1 | before) ^ (word >> 1 | after);
        }
        let last = self.columns - 1;
        toggled[last / 64] &= u64::MAX >> (63 - last % 64);
        if self.edges.join(self.columns) {
            toggled[0] ^= presses[last / 64] >> (last % 64);
            toggled[last / 64] ^= (presses[0] & 1) << (last % 64);
        }
    }

    /// The presses that follow from `seed`, and the residue. Without `lights`, all are off.
    pub fn run(self, lights: Option<&Board>, seed: &[u64]) -> (Board, Vector) {
        let width = self.row_words();
        let mut presses = Board::blank(self.rows, self.columns);
        // The row being pressed, then the row above it: the same layout as a seed.
        let mut window = seed.to_vec();
        window.resize(2 * width, 0);
        for row in 0..self.rows {
            let (pressed, above) = window.split_at_mut(width);
            presses.row_mut(row).copy_from_slice(pressed);
            add(above, pressed);
            self.add_neighbours(above, pressed);
            add(above, lights.map_or(&[], |lights| lights.row(row)));
            pressed.swap_with_slice(above);
        }
        window.truncate(seed.len());
        if self.edges.join(self.rows) {
            add(&mut window, seed);
        }
        (presses, window)
    }

    /// Shows `visit` the index of each seed bit, with its effect on the residue.
    ///
    /// The chase commutes with taking neighbours. A column is the neighbours of the one before,
    /// less the one before that; so are the effects, and only two columns need to be chased.
    pub fn effects(self, mut visit: impl FnMut(usize, &[u64])) {
        let width = self.row_words();
        for first in (0..self.seed_rows()).map(|row| row * width * 64) {
            let (mut older, mut newer) = (Vector::new(), Vector::new());
            for column in 0..self.columns {
                if column < 2 {
                    let mut seed = vec![0; self.seed_words()];
                    flip(&mut seed, first + column);
                    older = self.run(None, &seed).1;
                } else {
                    let rows = older.chunks_mut(width).zip(newer.chunks(width));
                    rows.for_each(|(older, newer)| self.add_neighbours(older, newer));
                }
                std::mem::swap(&mut older, &mut newer);
                visit(first + column, &newer);
            }
        }
    }
}
