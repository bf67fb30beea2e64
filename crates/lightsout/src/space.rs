//! Lights as a search space.
//!
//! A state is a pattern of up to 32 lights, and a move XORs a fixed pattern into it. That describes
//! whole small boards, where a move is a press, and also the residues of a chase, where a move is a
//! press in the first row.
//!
//! Within a block, XORing a pattern's upper bits picks another word, and its lower six bits shuffle
//! the word: each one swaps halves of a certain size.

use search_core::Space;

/// For each of the low six bits of a state, the states of a block that have it clear.
const BIT_CLEAR: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0F0F_0F0F_0F0F_0F0F,
    0x00FF_00FF_00FF_00FF,
    0x0000_FFFF_0000_FFFF,
    0x0000_0000_FFFF_FFFF,
];

pub(crate) struct Toggles {
    /// The number of lights.
    pub lights: usize,
    /// What each press toggles.
    pub patterns: Vec<u32>,
}

impl Space for Toggles {
    /// The index of the press.
    type Move = usize;

    fn state_count(&self) -> u64 {
        1 << self.lights
    }

    #[inline(always)]
    fn successors(&self, state: u32, mut emit: impl FnMut(usize, u32)) {
        for (press, pattern) in self.patterns.iter().enumerate() {
            emit(press, state ^ pattern);
        }
    }

    #[inline(always)]
    fn block_successors(&self, block: u32, states: u64, mut emit: impl FnMut(u32, u64)) {
        for pattern in &self.patterns {
            let (mut shuffled, mut low) = (states, pattern % 64);
            while low != 0 {
                let (clear, distance) =
                    (BIT_CLEAR[low.trailing_zeros() as usize], low & low.wrapping_neg());
                shuffled = (shuffled & clear) << distance | shuffled >> distance & clear;
                low -= distance;
            }
            emit(block ^ (pattern / 64), shuffled);
        }
    }
}
