//! English peg solitaire: jump a peg over a neighbour into a hole, and take the neighbour.
//!
//! A state has a byte for each of the seven rows, and a bit for each peg.

use search_core::sparse::Space;

const BOARD: u64 = 0x1C_1C_7F_7F_7F_1C_1C;
pub const CENTRE: u64 = 1 << 27;
pub const START: u64 = BOARD ^ CENTRE;

pub struct Pegs;

impl Space for Pegs {
    type State = u64;
    /// The bits from which and to which a peg jumps.
    type Move = (u32, u32);

    fn successors(&self, &pegs: &u64, mut emit: impl FnMut((u32, u32), u64)) {
        // Right, down, left and up, as rotations of the word.
        for step in [1, 8, 63, 56] {
            let mut jumpers =
                pegs & pegs.rotate_right(step) & (BOARD & !pegs).rotate_right(2 * step);
            while jumpers != 0 {
                let from = jumpers.trailing_zeros();
                jumpers &= jumpers - 1;
                let (over, to) = ((from + step) % 64, (from + 2 * step) % 64);
                emit((from, to), pegs ^ (1 << from | 1 << over | 1 << to));
            }
        }
    }
}

/// The least of the eight turns and reflections of a position.
pub fn representative(&pegs: &u64) -> u64 {
    let mut transposed = pegs;
    for (shift, mask) in
        [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0)]
    {
        let differing = (transposed ^ transposed >> shift) & mask;
        transposed ^= differing | differing << shift;
    }
    let upside_down = |pegs: u64| pegs.swap_bytes() >> 8;
    let least = |pegs: u64| {
        let half_turn = pegs.reverse_bits() >> 9;
        pegs.min(upside_down(pegs)).min(half_turn).min(upside_down(half_turn))
    };
    least(pegs).min(least(transposed))
}
