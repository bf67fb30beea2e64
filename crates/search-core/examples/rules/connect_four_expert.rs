//! Connect Four as an expert would tell it to a solver, after Pascal Pons: only the moves that do not
//! lose at once, those that make most threats first, and bounds on the score.
//!
//! A score is one more than the discs that the winner has left, below zero for a loss, and 0 for a
//! draw. So it tells the ply of the end, and depends on the board alone.

use super::connect_four::ConnectFour;
use search_core::sparse::Space;
use search_core::Outcome;
use std::ops::RangeInclusive;

/// The discs of the player to move, and of both, laid out as in [`ConnectFour`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    own: u64,
    discs: u64,
}

/// The rules, for boards on which the player to move cannot win at once. No move leads to any other.
/// `HEIGHT` is the bits of a column, or 0 if that is known only when the program runs.
#[derive(Clone, Copy)]
pub struct Expert<const HEIGHT: u32> {
    plain: ConnectFour,
    cell_count: i32,
    /// The cells of each column, from the middle outwards.
    columns: [u64; 32],
}

impl<const HEIGHT: u32> Expert<HEIGHT> {
    pub fn new(plain: ConnectFour) -> Self {
        assert!(HEIGHT == 0 || HEIGHT == plain.height);
        let (count, mut columns) = (plain.columns, [0; 32]);
        for (place, column) in (0..count).zip(&mut columns) {
            let index =
                if place % 2 == 0 { count / 2 + place / 2 } else { count / 2 - 1 - place / 2 };
            *column = ((1 << (plain.height - 1)) - 1) << (index * plain.height);
        }
        Expert { plain, cell_count: plain.cells.count_ones() as i32, columns }
    }

    #[inline(always)]
    fn height(&self) -> u32 {
        match HEIGHT {
            0 => self.plain.height,
            _ => HEIGHT,
        }
    }

    /// The score of a `plain` board. `solve` is asked unless the game is over or can be won at once.
    pub fn score<E>(
        &self,
        plain: u64,
        solve: impl FnOnce(&Board) -> Result<i32, E>,
    ) -> Result<i32, E> {
        let discs = self.plain.discs(plain);
        let board = Board { own: discs & !plain, discs };
        let can_win = self.threats(board.own, discs) & self.playable(discs) != 0;
        match self.plain.ending(&plain) {
            Some(Outcome::Draw) => Ok(0),
            Some(_) => Ok(-self.win_at(&board, 0)),
            None if can_win => Ok(self.win_at(&board, 1)),
            None => solve(&board),
        }
    }

    /// What a score at the `plain` board means.
    pub fn outcome(&self, plain: u64, score: i32) -> Outcome {
        let empty = self.cell_count - self.plain.discs(plain).count_ones() as i32;
        let most_plies = (empty + 2 - 2 * score.abs()) as u32;
        match score {
            0 => Outcome::Draw,
            1.. => Outcome::Win(most_plies - (1 - most_plies % 2)),
            _ => Outcome::Loss(most_plies - most_plies % 2),
        }
    }

    /// The score of whoever wins so many `plies` on, or 0 if the board is full before then.
    #[inline(always)]
    fn win_at(&self, board: &Board, plies: i32) -> i32 {
        (self.cell_count + 2 - board.discs.count_ones() as i32 - plies).max(0) / 2
    }

    #[inline(always)]
    fn playable(&self, discs: u64) -> u64 {
        (discs + self.plain.bottom) & self.plain.cells
    }

    /// The empty cells that would give `own` four in a line.
    #[inline(always)]
    fn threats(&self, own: u64, discs: u64) -> u64 {
        let mut cells = own << 1 & own << 2 & own << 3;
        for step in [self.height() - 1, self.height(), self.height() + 1] {
            let after = |count: u32| own.unbounded_shl(count * step);
            let before = |count: u32| own.unbounded_shr(count * step);
            cells |= after(1) & after(2) & (after(3) | before(1));
            cells |= before(1) & before(2) & (before(3) | after(1));
        }
        cells & self.plain.cells & !discs
    }

    /// The cells that can be played without letting the other player win at once.
    #[inline(always)]
    fn safe_cells(&self, &Board { own, discs }: &Board) -> u64 {
        let (playable, threats) = (self.playable(discs), self.threats(own ^ discs, discs));
        let cells = match playable & threats {
            0 => playable,
            forced if forced & (forced - 1) == 0 => forced,
            _ => 0,
        };
        cells & !(threats >> 1)
    }

    #[inline(always)]
    pub fn ending(&self, board: &Board) -> Option<i32> {
        (self.safe_cells(board) == 0).then(|| -self.win_at(board, 2))
    }

    /// With no ending, nobody wins in the next two plies.
    #[inline(always)]
    pub fn bounds(&self, board: &Board) -> RangeInclusive<i32> {
        -self.win_at(board, 4)..=self.win_at(board, 3)
    }
}

impl<const HEIGHT: u32> Space for Expert<HEIGHT> {
    type State = Board;
    /// The bit of the cell that is played.
    type Move = u8;

    #[inline(always)]
    fn successors(&self, board: &Board, mut emit: impl FnMut(u8, Board)) {
        let safe = self.safe_cells(board);
        // An insertion sort of each cell's threats, with the cell.
        let (mut moves, mut count) = ([(0u8, 0u8); 32], 0);
        for column in &self.columns[..self.plain.columns as usize] {
            let cell = safe & column;
            if cell == 0 {
                continue;
            }
            let threats = self.threats(board.own | cell, board.discs).count_ones() as u8;
            let mut place = count;
            while place > 0 && moves[place - 1].0 < threats {
                moves[place] = moves[place - 1];
                place -= 1;
            }
            moves[place] = (threats, cell.trailing_zeros() as u8);
            count += 1;
        }
        for &(_, bit) in &moves[..count] {
            emit(bit, Board { own: board.own ^ board.discs, discs: board.discs | 1 << bit });
        }
    }
}
