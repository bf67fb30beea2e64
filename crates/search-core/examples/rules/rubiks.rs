//! Rubik's cube. A state holds the piece at each place: eight corners, then twelve edges.
//!
//! The corners are URF, UFL, ULB, UBR, DFR, DLF, DBL and DRB, and a twist adds 8. The edges are UR, UF,
//! UL, UB, DR, DF, DL, DB, FR, FL, BL and BR, and a flip adds 16.

use search_core::sparse::Space;

pub type Cube = [u8; 20];

pub const SOLVED: Cube = [0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
/// Opposite faces stand together.
pub const FACES: &str = "UDRLFB";
/// The places that a clockwise turn of each face cycles. Each takes the next one's piece.
const CORNERS: [[usize; 4]; 6] =
    [[0, 3, 2, 1], [4, 5, 6, 7], [4, 7, 3, 0], [1, 2, 6, 5], [0, 1, 5, 4], [2, 3, 7, 6]];
const EDGES: [[usize; 4]; 6] =
    [[0, 3, 2, 1], [4, 5, 6, 7], [0, 8, 4, 11], [2, 10, 6, 9], [1, 9, 5, 8], [3, 11, 7, 10]];

/// A face, by its place in [`FACES`], and 1 to 3 quarter turns clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub face: u8,
    pub quarters: u8,
}

#[inline(always)]
pub fn turned(cube: &Cube, Turn { face, quarters }: Turn) -> Cube {
    let (face, mut next, is_quarter) = (usize::from(face), *cube, quarters != 2);
    for to in 0..4 {
        let from = (to + usize::from(quarters)) % 4;
        let twisted =
            cube[CORNERS[face][from]] + u8::from(face >= 2 && is_quarter) * [8, 16][to % 2];
        next[CORNERS[face][to]] =
            if face >= 2 && is_quarter { twisted.min(twisted.wrapping_sub(24)) } else { twisted };
        next[8 + EDGES[face][to]] =
            cube[8 + EDGES[face][from]] ^ (16 * u8::from(face >= 4 && is_quarter));
    }
    next
}

pub struct Rubiks;

impl Space for Rubiks {
    type State = Cube;
    type Move = Turn;

    #[inline(always)]
    fn successors(&self, cube: &Cube, mut emit: impl FnMut(Turn, Cube)) {
        // Written out, so that the places are constants in each turn.
        macro_rules! turns {
            ($($face:literal)*) => { $(turns!($face, 1 2 3);)* };
            ($face:literal, $($quarters:literal)*) => {$(
                let turn = Turn { face: $face, quarters: $quarters };
                emit(turn, turned(cube, turn));
            )*};
        }
        turns!(0 1 2 3 4 5);
    }

    /// Two turns of one face are one, and opposite faces turn in either order.
    #[inline(always)]
    fn may_follow(&self, previous: Turn, next: Turn) -> bool {
        previous.face / 2 != next.face / 2 || previous.face < next.face
    }
}
