//! Klotski: slide blocks, a cell at a time, until the big one is at the bottom middle.
//!
//! The board is four cells wide, and a row takes five bits, so that a wall parts it from the next.

use search_core::sparse::Space;

/// For each shape, the top left cells of its blocks. Blocks of one shape are not told apart.
pub type Blocks = [u32; 4];

/// Big, wide, tall and small, with the top left cell at bit 0.
const SHAPES: [u32; 4] = [0b11_00011, 0b11, 0b1_00001, 0b1];
const BOARD: u32 = 0b01111_01111_01111_01111_01111;

pub const CLASSIC: Blocks = [
    cell(0, 1),
    cell(2, 1),
    cell(0, 0) | cell(0, 3) | cell(2, 0) | cell(2, 3),
    cell(3, 1) | cell(3, 2) | cell(4, 0) | cell(4, 3),
];

const fn cell(row: u32, column: u32) -> u32 {
    1 << (5 * row + column)
}

pub struct Klotski;

impl Space for Klotski {
    type State = Blocks;
    /// The row and column of a block's top left cell, and the way that it goes.
    type Move = (u8, u8, char);

    fn successors(&self, blocks: &Blocks, mut emit: impl FnMut(Self::Move, Blocks)) {
        let covered: u32 = blocks.iter().zip(SHAPES).map(|(corners, shape)| corners * shape).sum();
        for (kind, shape) in SHAPES.into_iter().enumerate() {
            let mut corners = blocks[kind];
            while corners != 0 {
                let at = corners.trailing_zeros();
                corners &= corners - 1;
                let free = BOARD & !covered | shape << at;
                for (way, turn) in [('U', 27), ('R', 1), ('D', 5), ('L', 31)] {
                    if (shape << at).rotate_left(turn) & !free == 0 {
                        let mut next = *blocks;
                        next[kind] ^= 1 << at | (1u32 << at).rotate_left(turn);
                        emit((at as u8 / 5, at as u8 % 5, way), next);
                    }
                }
            }
        }
    }
}

pub fn is_solved(blocks: &Blocks) -> bool {
    blocks[0] == cell(3, 1)
}
