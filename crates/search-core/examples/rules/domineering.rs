//! Domineering, on up to 8×8 cells. One player lays dominoes along the columns, the other along the
//! rows, and whoever cannot loses. The first lays them along the columns.

use search_core::sparse::Space;
use search_core::Outcome;

const LAST_COLUMN: u64 = 0x8080_8080_8080_8080;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    /// A byte for each row.
    free: u64,
    /// How many bits apart the halves of the next domino are: 8 or 1.
    apart: u32,
}

impl Board {
    /// The lower cell of each place for the next domino.
    #[inline(always)]
    fn places(&self) -> u64 {
        self.free & self.free >> self.apart & if self.apart == 1 { !LAST_COLUMN } else { u64::MAX }
    }
}

#[derive(Clone, Copy)]
pub struct Domineering {
    rows: u32,
    columns: u32,
}

impl Domineering {
    pub fn new(rows: u32, columns: u32) -> Domineering {
        assert!((1..=8).contains(&rows) && (1..=8).contains(&columns));
        Domineering { rows, columns }
    }

    pub fn start(&self) -> Board {
        let row = (1 << self.columns) - 1;
        Board { free: (0..self.rows).fold(0, |free, _| free << 8 | row), apart: 8 }
    }

    #[inline(always)]
    pub fn ending(&self, board: &Board) -> Option<Outcome> {
        (board.places() == 0).then_some(Outcome::Loss(0))
    }

    /// The least of a board's four mirror images.
    #[inline(always)]
    pub fn representative(&self, &Board { free, apart }: &Board) -> Board {
        let upside_down = |free: u64| free.swap_bytes() >> (64 - 8 * self.rows);
        let mirror = free.reverse_bits().swap_bytes() >> (8 - self.columns);
        Board { free: free.min(upside_down(free)).min(mirror).min(upside_down(mirror)), apart }
    }
}

impl Space for Domineering {
    type State = Board;
    /// The lower cell of the domino.
    type Move = u32;

    #[inline(always)]
    fn successors(&self, board: &Board, mut emit: impl FnMut(u32, Board)) {
        let mut places = board.places();
        while places != 0 {
            let place = places.trailing_zeros();
            let free = board.free ^ 1 << place ^ 1 << (place + board.apart);
            emit(place, Board { free, apart: 9 - board.apart });
            places &= places - 1;
        }
    }
}
