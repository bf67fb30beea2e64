//! The 15-puzzle, and the patterns that bound it. The goal has tile `t` on cell `t`, and the gap first.
//!
//! A pattern is a few of the tiles, with the others unmarked and free to move. Its table counts only
//! the moves of its own tiles, so the costs of patterns that share no tile add up to a lower bound.

use search_core::{sparse, CostTable, Space};
use std::hash::{Hash, Hasher};

/// The tiles in the order in which patterns take them, and the gap.
const ORDER: [usize; 16] = [1, 4, 5, 8, 9, 12, 2, 3, 6, 7, 10, 11, 13, 14, 15, 0];

/// For each tile, the shift of its four bits in a word of places.
const SHIFT: [u32; 16] = {
    let (mut shifts, mut slot) = ([0; 16], 0);
    while slot < 16 {
        shifts[ORDER[slot]] = 4 * slot as u32;
        slot += 1;
    }
    shifts
};

/// The cells beside any of `cells`, with a bit for each.
#[inline(always)]
fn beside(cells: u16) -> u16 {
    cells << 4 | cells >> 4 | (cells & 0x7777) << 1 | (cells & 0xEEEE) >> 1
}

#[inline(always)]
fn each_cell(mut cells: u16, mut visit: impl FnMut(u32)) {
    while cells != 0 {
        visit(cells.trailing_zeros());
        cells &= cells - 1;
    }
}

/// A cell or a tile, reflected in the diagonal through the gap's home. That keeps every distance.
#[inline(always)]
fn reflect(cell: u32) -> u32 {
    cell % 4 * 4 + cell / 4
}

#[derive(Clone, Copy, Eq)]
pub struct Board {
    /// Four bits for the tile on each cell.
    tiles: u64,
    /// Four bits for the cell of each tile, so that a pattern's entry is a run of bits: for this
    /// board, and for its reflection.
    places: [u64; 2],
}

// The places follow from the tiles.
impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        self.tiles == other.tiles
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.tiles.hash(hasher);
    }
}

impl Board {
    pub fn new(tiles: [u8; 16]) -> Board {
        let mut board = Board { tiles: 0, places: [0; 2] };
        for (cell, tile) in (0..).zip(tiles.map(u32::from)) {
            board.tiles |= u64::from(tile) << (4 * cell);
            board.places[0] |= u64::from(cell) << SHIFT[tile as usize];
            board.places[1] |= u64::from(reflect(cell)) << SHIFT[reflect(tile) as usize];
        }
        board
    }

    pub fn is_solved(&self) -> bool {
        self.tiles == 0xFEDC_BA98_7654_3210
    }
}

/// A move is the tile that slides.
pub struct Fifteen;

impl sparse::Space for Fifteen {
    type State = Board;
    type Move = u8;

    #[inline(always)]
    fn successors(&self, board: &Board, mut emit: impl FnMut(u8, Board)) {
        let gap = (board.places[0] >> 60) as u32;
        each_cell(beside(1 << gap), |cell| {
            let tile = board.tiles >> (4 * cell) & 15;
            let swap =
                |tile: u32, cells: u32| u64::from(cells) * (1 << SHIFT[tile as usize] | 1 << 60);
            let tiles = board.tiles ^ tile << (4 * cell) ^ tile << (4 * gap);
            let places = [
                board.places[0] ^ swap(tile as u32, cell ^ gap),
                board.places[1] ^ swap(reflect(tile as u32), reflect(cell ^ gap)),
            ];
            emit(tile as u8, Board { tiles, places });
        });
    }
}

/// `TILES` tiles as a packed space. The gap roams for free, so all that matters is which region of
/// free cells it is in. A state is the number of that region, then four bits for each tile's cell.
pub struct Pattern<const TILES: u32> {
    /// For each set of filled cells, the regions of the others.
    regions: Vec<[u16; 8]>,
    /// The same, as four bits for the number of each cell's region.
    numbers: Vec<u64>,
}

impl<const TILES: u32> Pattern<TILES> {
    pub const ENTRIES: u32 = 1 << (4 * TILES);

    pub fn new() -> Self {
        let regions_around = |filled: u16| {
            let mut free = !filled;
            let mut regions = [(); 8].map(|()| {
                let first = free & free.wrapping_neg();
                let region = (0..16).fold(first, |region, _| region | beside(region) & free);
                free ^= region;
                region
            });
            // With the largest first, most states lie close together.
            regions.sort_by_key(|region| region.count_zeros());
            regions
        };
        let is_used = |filled: u16| filled.count_ones() == TILES;
        let regions =
            (0..=u16::MAX)
                .map(|filled| if is_used(filled) { regions_around(filled) } else { [0; 8] });
        let regions = Vec::from_iter(regions);
        let numbers = regions.iter().map(|regions| {
            let mut numbers = 0;
            (0..).zip(regions).for_each(|(number, &cells)| {
                each_cell(cells, |cell| numbers |= number << (4 * cell))
            });
            numbers
        });
        Pattern { numbers: numbers.collect(), regions }
    }

    /// The entry of the goal, for the tiles from `ORDER[first]` on.
    pub fn home(first: u32) -> u32 {
        (Board::new(std::array::from_fn(|tile| tile as u8)).places[0] >> (4 * first)) as u32
            % Self::ENTRIES
    }

    pub fn goal(&self, first: u32) -> u32 {
        let home = Self::home(first);
        self.state(home, Self::filled(home), 0)
    }

    #[inline(always)]
    fn filled(places: u32) -> u16 {
        (0..TILES).fold(0, |filled, tile| filled | 1 << (places >> (4 * tile) & 15))
    }

    #[inline(always)]
    fn state(&self, places: u32, filled: u16, gap: u32) -> u32 {
        (self.numbers[usize::from(filled)] >> (4 * gap) & 15) as u32 * Self::ENTRIES + places
    }
}

impl<const TILES: u32> Space for Pattern<TILES> {
    type Move = ();

    fn state_count(&self) -> u64 {
        8 * u64::from(Self::ENTRIES)
    }

    #[inline(always)]
    fn successors(&self, state: u32, mut emit: impl FnMut((), u32)) {
        let cell_of = |tile: u32| state >> (4 * tile) & 15;
        let filled = Self::filled(state);
        let region = self.regions[usize::from(filled)][(state / Self::ENTRIES) as usize];
        // One list of all the moves, 16 bits for each tile, makes one loop with one unsure branch.
        let mut moves = (0..TILES).fold(0u128, |moves, tile| {
            moves | u128::from(beside(1 << cell_of(tile)) & region) << (16 * tile)
        });
        while moves != 0 {
            let (tile, to) = (moves.trailing_zeros() / 16, moves.trailing_zeros() % 16);
            let (from, places) = (cell_of(tile), state % Self::ENTRIES);
            emit(
                (),
                self.state(places ^ (from ^ to) << (4 * tile), filled ^ 1 << from ^ 1 << to, from),
            );
            moves &= moves - 1;
        }
    }
}

/// The larger of the bounds for a board and its reflection. `tables` take `TILES` tiles each, in
/// order, and the last one what is left.
#[inline(always)]
pub fn lower_bound<const TILES: u32, const N: usize>(
    tables: &[CostTable; N],
    board: &Board,
) -> u64 {
    let sum = |places: u64| {
        let entry = |index| (places << 4 >> 4 >> (4 * TILES * index)) as u32 % (1 << (4 * TILES));
        (0..).zip(tables).map(|(index, table)| table.cost(entry(index)).unwrap_or(0)).sum::<u32>()
    };
    sum(board.places[0]).max(sum(board.places[1])).into()
}
