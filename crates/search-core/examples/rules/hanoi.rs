//! The Towers of Hanoi with four pegs.
//!
//! A state holds each disc's peg in two bits, the smallest disc lowest. Between two pegs there is
//! one legal move, that of the smallest disc on either, and it XORs that disc's bits with `a ^ b`.
//!
//! The 64 states of a block differ only in the three smallest discs. Moving one of those shifts
//! bits within the word; moving a larger disc carries them to the same places in another word.

use search_core::Space;

/// Written out, so that the pegs are constants in each copy of `visit`.
#[inline(always)]
fn for_each_pair(mut visit: impl FnMut((u32, u32))) {
    visit((0, 1));
    visit((0, 2));
    visit((0, 3));
    visit((1, 2));
    visit((1, 3));
    visit((2, 3));
}

/// For each of the three smallest discs, the states of a block that have it on peg 0.
const ON_PEG_0: [u64; 3] = [0x1111_1111_1111_1111, 0x000F_000F_000F_000F, 0xFFFF];

/// State 0 has every disc on the first peg.
pub struct Hanoi {
    /// The low bit of each disc.
    discs: u32,
    /// The states of a block that exist: all, unless there are fewer than three discs.
    in_block: u64,
}

impl Hanoi {
    /// A tower of 1 to 16 discs.
    pub fn new(discs: u32) -> Hanoi {
        assert!((1..=16).contains(&discs), "a tower has 1 to 16 discs");
        let in_block = u64::MAX >> (64 - 4u32.pow(discs.min(3)));
        Hanoi { discs: 0x5555_5555 >> (32 - 2 * discs), in_block }
    }

    /// The state with every disc on the last peg.
    pub fn goal(&self) -> u32 {
        self.discs * 3
    }
}

/// For each peg, which of `discs` are on it.
#[inline(always)]
fn pegs(state: u32, discs: u32) -> [u32; 4] {
    let (low, high) = (state, state >> 1);
    [!high & !low, !high & low, high & !low, high & low].map(|peg| peg & discs)
}

/// The state after the move between two pegs. If both are empty, it is unchanged.
#[inline(always)]
fn moved(state: u32, pegs: [u32; 4], (a, b): (u32, u32)) -> u32 {
    let either = pegs[a as usize] | pegs[b as usize];
    state ^ ((either & either.wrapping_neg()) * (a ^ b))
}

impl Space for Hanoi {
    /// The two pegs between which a disc moves.
    type Move = (u32, u32);

    fn state_count(&self) -> u64 {
        u64::from(self.goal()) + 1
    }

    #[inline(always)]
    fn successors(&self, state: u32, mut emit: impl FnMut((u32, u32), u32)) {
        let pegs = pegs(state, self.discs);
        for_each_pair(|pair| emit(pair, moved(state, pegs, pair)));
    }

    #[inline(always)]
    fn block_successors(&self, block: u32, states: u64, mut emit: impl FnMut(u32, u64)) {
        let large = pegs(block, self.discs >> 6);
        let mut within = 0;
        for_each_pair(
            #[inline(always)]
            |(a, b)| {
                let mut unmoved = states;
                for (disc, on_peg_0) in ON_PEG_0.into_iter().enumerate() {
                    let (a, b) = (a << (2 * disc), b << (2 * disc));
                    within |=
                        (unmoved & on_peg_0 << a) << (b - a) | (unmoved & on_peg_0 << b) >> (b - a);
                    unmoved &= !(on_peg_0 << a | on_peg_0 << b);
                }
                emit(moved(block, large, (a, b)), unmoved);
            },
        );
        emit(block, within & self.in_block);
    }
}
