//! Rush Hour: slide cars along their lanes until one of them reaches the right edge.

use search_core::sparse::Space;

/// Six rows of six: `o` is empty, `x` a wall, and a capital letter part of a car.
pub type Board = [u8; 36];

pub struct RushHour;

impl Space for RushHour {
    type State = Board;
    /// The car, and how many cells it slides right or down.
    type Move = (char, i8);

    fn successors(&self, board: &Board, mut emit: impl FnMut((char, i8), Board)) {
        for (end, &car) in board.iter().enumerate().filter(|(_, mark)| mark.is_ascii_uppercase()) {
            for step in [1, 6, -1, -6] {
                // A car leads with `end`, away from the rest of itself.
                let behind = |&cell: &usize| beside(cell, -step).filter(|&cell| board[cell] == car);
                let Some(mut tail) = std::iter::successors(behind(&end), behind).last() else {
                    continue;
                };
                let (mut next, mut head, mut cells) = (*board, end, 0);
                while let Some(free) = beside(head, step).filter(|&cell| next[cell] == b'o') {
                    next.swap(free, tail);
                    (head, tail, cells) =
                        (free, tail.wrapping_add_signed(step), cells + step.signum());
                    emit((car.into(), cells as i8), next);
                }
            }
        }
    }
}

/// The neighbour of `cell`, unless that is off the board.
pub fn beside(cell: usize, step: isize) -> Option<usize> {
    cell.checked_add_signed(step)
        .filter(|&next| next < 36 && (next / 6 == cell / 6 || step % 6 == 0))
}

pub fn is_free(board: &Board, car: u8) -> bool {
    board.chunks(6).any(|row| row[5] == car)
}
