//! The corners of a cube.
//!
//! A state is the order of the corners and their twists. A turn changes the two independently, so
//! each has a small table, and a successor is two lookups and an addition.

use search_core::{Permutation, Radix, Space};
use std::array;

/// For the faces U, R, F, D, L and B: the four places that a clockwise turn cycles, each taking
/// the next one's corner. Place 7 is on none of the first three faces.
const FACES: [[usize; 4]; 6] =
    [[0, 3, 2, 1], [0, 4, 6, 3], [1, 5, 4, 0], [4, 5, 7, 6], [2, 7, 5, 1], [3, 6, 7, 2]];

/// A cube with `TURNS` moves, numbered face by face. State 0 is solved.
pub struct Cube<const TURNS: usize> {
    radix: Radix<2>,
    /// Each order after each turn, packed with no twist.
    orders: Vec<[u32; TURNS]>,
    twists: Vec<[u32; TURNS]>,
}

impl<const TURNS: usize> Cube<TURNS> {
    /// The 2×2×2 cube. One corner is held still, so three faces turn, by each of `quarters`.
    pub fn pocket(quarters: &[usize]) -> Self {
        Self::new::<7>(quarters)
    }

    /// All eight corners of Rubik's cube. Six faces turn, by each of `quarters`.
    pub fn corners(quarters: &[usize]) -> Self {
        Self::new::<8>(quarters)
    }

    fn new<const N: usize>(quarters: &[usize]) -> Self {
        // The twists add up to a multiple of three, so the last one need not be stored.
        let twist_count = 3u32.pow(N as u32 - 1);
        let radix = Radix::new([Permutation::<N>::COUNT, twist_count]).expect("a cube fits");
        let turn = |mut corners: [u8; N], number: usize, twisting: bool| {
            let face = number / quarters.len();
            for _ in 0..quarters[number % quarters.len()] {
                let before = FACES[face].map(|place| corners[place]);
                for (step, place) in FACES[face].into_iter().enumerate() {
                    let twist =
                        if twisting && !matches!(face, 0 | 3) { 2 - step as u8 % 2 } else { 0 };
                    corners[place] = before[(step + 1) % 4] + twist;
                }
            }
            corners
        };
        let orders = (0..Permutation::<N>::COUNT).map(Permutation::unrank).map(|order| {
            array::from_fn(|number| radix.pack([Permutation::rank(turn(order, number, false)), 0]))
        });
        let twists = (0..twist_count).map(|code| {
            let mut twists = array::from_fn(|place| (code / 3u32.pow(place as u32) % 3) as u8);
            twists[N - 1] = 2 * twists.iter().sum::<u8>() % 3;
            array::from_fn(|number| {
                let turned = turn(twists, number, true);
                turned[..N - 1].iter().rev().fold(0, |code, &twist| code * 3 + u32::from(twist % 3))
            })
        });
        Cube { radix, orders: orders.collect(), twists: twists.collect() }
    }
}

impl<const TURNS: usize> Space for Cube<TURNS> {
    type Move = usize;

    fn state_count(&self) -> u64 {
        self.radix.state_count()
    }

    #[inline(always)]
    fn successors(&self, state: u32, mut emit: impl FnMut(usize, u32)) {
        let [order, twist] = self.radix.unpack(state);
        let (orders, twists) = (&self.orders[order as usize], &self.twists[twist as usize]);
        for turn in 0..TURNS {
            emit(turn, orders[turn] + twists[turn]);
        }
    }
}
