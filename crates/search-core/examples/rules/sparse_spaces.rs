//! Sparse spaces with states of several types.

use search_core::sparse::{from_fn, Space};

#[inline(always)]
pub fn for_each_neighbour(cell: usize, mut visit: impl FnMut(usize)) {
    if cell >= 4 {
        visit(cell - 4);
    }
    if cell % 4 < 3 {
        visit(cell + 1);
    }
    if cell < 12 {
        visit(cell + 4);
    }
    if cell % 4 > 0 {
        visit(cell - 1);
    }
}

/// The 15-puzzle, with four bits for the tile on each cell. A move is the tile that slides.
pub struct TilesInWord;

impl TilesInWord {
    pub const SOLVED: u64 = 0xFEDC_BA98_7654_3210;
    /// A board early in layer 23, which comes after 12.3 million others.
    pub const FAR: u64 = 0xA6DC_0398_E524_FB71;
    /// Korf's sixth board, 52 moves from the goal.
    pub const KORF_6: u64 = 0xD40A_52B8_F63C_917E;
}

impl Space for TilesInWord {
    type State = u64;
    type Move = u8;

    #[inline(always)]
    fn successors(&self, &board: &u64, mut emit: impl FnMut(u8, u64)) {
        let zeros = board.wrapping_sub(0x1111_1111_1111_1111) & !board & 0x8888_8888_8888_8888;
        let gap = zeros.trailing_zeros() as usize / 4;
        for_each_neighbour(gap, |cell| {
            let tile = board >> (4 * cell) & 15;
            emit(tile as u8, board ^ tile << (4 * cell) ^ tile << (4 * gap));
        });
    }
}

/// The steps that the tiles of a [`TilesInWord`] would take home if none were in another's way.
#[inline(always)]
pub fn manhattan(board: u64) -> u64 {
    static STEPS: [[u8; 256]; 8] = {
        let (mut steps, mut index) = ([[0; 256]; 8], 0usize);
        while index < 16 * 256 {
            let (cell, byte) = (index / 256, index % 256);
            let tile = byte >> (cell % 2 * 4) & 15;
            if tile > 0 {
                steps[cell / 2][byte] +=
                    ((cell / 4).abs_diff(tile / 4) + (cell % 4).abs_diff(tile % 4)) as u8;
            }
            index += 1;
        }
        steps
    };
    STEPS
        .iter()
        .zip(board.to_le_bytes())
        .map(|(steps, byte)| u64::from(steps[usize::from(byte)]))
        .sum()
}

/// A square of cells that cost 1 to 9 to enter. A move is its cost.
pub fn hills(side: i32) -> impl Space<State = (i32, i32), Move = u32> {
    from_fn(move |&(x, y): &(i32, i32), emit| {
        for (x, y) in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
            if (0..side).contains(&x) && (0..side).contains(&y) {
                let cell = (x * side + y) as u32;
                emit(1 + (cell.wrapping_mul(0x9E37_79B1).wrapping_mul(cell | 1) >> 16) % 9, (x, y));
            }
        }
    })
}

/// The 15-puzzle, with a byte for the tile on each cell.
pub struct TilesInBytes;

impl Space for TilesInBytes {
    type State = [u8; 16];
    type Move = u8;

    #[inline(always)]
    fn successors(&self, board: &[u8; 16], mut emit: impl FnMut(u8, [u8; 16])) {
        let gap = board.iter().position(|&tile| tile == 0).expect("there is a gap");
        for_each_neighbour(gap, |cell| {
            let mut next = *board;
            next.swap(gap, cell);
            emit(board[cell], next);
        });
    }
}

pub fn bytes_of(board: u64) -> [u8; 16] {
    std::array::from_fn(|cell| (board >> (4 * cell) & 15) as u8)
}

/// A cube of cells, `side` each way, with steps along its axes.
pub fn lattice(side: i32) -> impl Space<State = (i32, i32, i32), Move = ()> {
    from_fn(move |&(x, y, z): &(i32, i32, i32), emit| {
        for step in [1, -1] {
            for next in [(x + step, y, z), (x, y + step, z), (x, y, z + step)] {
                if [next.0, next.1, next.2].iter().all(|place| (0..side).contains(place)) {
                    emit((), next);
                }
            }
        }
    })
}

/// One state in each layer.
pub fn corridor() -> impl Space<State = u64, Move = ()> {
    from_fn(|&state: &u64, emit| emit((), state + 1))
}
