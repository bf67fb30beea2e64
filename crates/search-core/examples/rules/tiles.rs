//! Sliding tiles on a board of three rows.
//!
//! A state is the rank of the board read row by row, with 0 for the gap. State 0 is solved: the
//! gap at the top left, then the tiles in order.

use search_core::{Permutation, Space};

/// A board of `CELLS` cells: 9 or 12.
pub struct Tiles<const CELLS: usize>;

impl<const CELLS: usize> Space for Tiles<CELLS> {
    /// The tile that slides.
    type Move = u8;

    fn state_count(&self) -> u64 {
        Permutation::<CELLS>::COUNT.into()
    }

    #[inline]
    fn successors(&self, state: u32, mut emit: impl FnMut(u8, u32)) {
        let (board, width) = (Permutation::<CELLS>::unrank(state), CELLS / 3);
        let gap = board.iter().position(|&tile| tile == 0).expect("there is a gap");
        let neighbours = [
            (gap >= width).then(|| gap - width),
            (gap % width + 1 < width).then(|| gap + 1),
            (gap + width < CELLS).then(|| gap + width),
            (gap % width > 0).then(|| gap - 1),
        ];
        for cell in neighbours.into_iter().flatten() {
            let mut next = board;
            next.swap(gap, cell);
            emit(board[cell], Permutation::rank(next));
        }
    }
}
