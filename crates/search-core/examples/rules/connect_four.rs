//! Connect Four, on a board of any size that fits a word.
//!
//! Each column has a bit for each row, from the bottom, and one more. Its highest set bit marks the
//! first empty cell. Below that, a set bit is a disc of the player who has just moved. So with three
//! rows, `0110` is a column of two, with that player's disc on top.

use search_core::sparse::Space;
use search_core::Outcome;

#[derive(Clone, Copy)]
pub struct ConnectFour {
    pub columns: u32,
    /// The bits of a column.
    pub height: u32,
    /// The lowest bit of each column, and all that are cells.
    pub bottom: u64,
    pub cells: u64,
}

impl ConnectFour {
    /// `None` unless the board has cells, and fits.
    pub fn new(columns: u32, rows: u32) -> Option<ConnectFour> {
        let height = rows.checked_add(1)?;
        (rows > 0 && (1..=64).contains(&columns.checked_mul(height)?)).then(|| {
            let bottom = (0..columns).fold(0, |all, column| all | 1 << (column * height));
            ConnectFour { columns, height, bottom, cells: bottom * ((1 << rows) - 1) }
        })
    }

    pub fn start(&self) -> u64 {
        self.bottom
    }

    /// The cells that hold a disc.
    #[inline(always)]
    pub fn discs(&self, board: u64) -> u64 {
        (1..self.height).fold(0, |below, _| (board | below) >> 1 & self.cells)
    }

    #[inline(always)]
    pub fn ending(&self, &board: &u64) -> Option<Outcome> {
        let discs = self.discs(board);
        let has_four = |step: u32| {
            let pairs = board & discs & (board & discs).unbounded_shr(step);
            pairs & pairs.unbounded_shr(2 * step) != 0
        };
        match [1, self.height - 1, self.height, self.height + 1].into_iter().any(has_four) {
            true => Some(Outcome::Loss(0)),
            false => (discs == self.cells).then_some(Outcome::Draw),
        }
    }

    /// The lesser of a board and its mirror image.
    #[inline(always)]
    pub fn representative(&self, &board: &u64) -> u64 {
        let column = |index| board >> (index * self.height) & u64::MAX >> (64 - self.height);
        board.min(
            (0..self.columns)
                .fold(0, |mirror: u64, index| mirror.unbounded_shl(self.height) | column(index)),
        )
    }
}

impl Space for ConnectFour {
    type State = u64;
    /// A column, counted from zero.
    type Move = u32;

    #[inline(always)]
    fn successors(&self, &board: &u64, mut emit: impl FnMut(u32, u64)) {
        let discs = self.discs(board);
        let mut free = (discs + self.bottom) & self.cells;
        while free != 0 {
            let cell = free.trailing_zeros();
            emit(cell / self.height, board ^ discs | 2 << cell);
            free &= free - 1;
        }
    }
}
