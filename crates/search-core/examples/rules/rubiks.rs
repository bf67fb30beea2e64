//! Rubik's cube. A state says where one sticker of each of the twenty pieces is.

use search_core::sparse::Space;

/// Two for each axis, the positive one first.
pub const FACES: &str = "RLUDFB";

pub type Cube = [u8; 20];

/// A face, by its place in [`FACES`], and 1 to 3 quarter turns clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub face: u8,
    pub quarters: u8,
}

pub struct Rubiks {
    pub solved: Cube,
    /// Where each turn takes each sticker.
    images: [[[u8; 256]; 3]; 6],
}

impl Rubiks {
    pub fn new() -> Rubiks {
        // A sticker is where its piece is, each way from -1 to 1, and the axis that it faces along.
        let places = (0..27).map(|place| [place / 9 - 1, place / 3 % 3 - 1, place % 3 - 1]);
        let pieces = places.filter(|at| at.iter().filter(|&&it| it != 0).count() > 1);
        let stickers = Vec::from_iter(pieces.flat_map(|at: [i32; 3]| {
            (0..3).filter(move |&axis| at[axis] != 0).map(move |axis| (at, axis))
        }));
        let turned = |face: usize, (mut at, facing): ([i32; 3], usize)| {
            let (axis, sign, b, c) =
                (face / 2, 1 - face as i32 % 2 * 2, (face / 2 + 1) % 3, (face / 2 + 2) % 3);
            if at[axis] != sign {
                return (at, facing);
            }
            (at[b], at[c]) = (sign * at[c], -sign * at[b]);
            (at, if facing == axis { axis } else { b + c - facing })
        };
        let mut images = [[[0; 256]; 3]; 6];
        for (face, index) in (0..6).flat_map(|face| (0..48).map(move |index| (face, index))) {
            images[face].iter_mut().fold(stickers[index], |sticker, image| {
                image[index] = stickers.binary_search(&turned(face, sticker)).unwrap_or(0) as u8;
                turned(face, sticker)
            });
        }
        let mut firsts =
            (0..48).filter(|&index| index == 0 || stickers[index - 1].0 != stickers[index].0);
        Rubiks { solved: [(); 20].map(|()| firsts.next().unwrap_or(0) as u8), images }
    }

    #[inline(always)]
    pub fn turn(&self, cube: &Cube, Turn { face, quarters }: Turn) -> Cube {
        let image = &self.images[usize::from(face)][usize::from(quarters) - 1];
        std::array::from_fn(|piece| image[usize::from(cube[piece])])
    }
}

impl Space for Rubiks {
    type State = Cube;
    type Move = Turn;

    #[inline(always)]
    fn successors(&self, cube: &Cube, mut emit: impl FnMut(Turn, Cube)) {
        for face in 0..6 {
            for quarters in 1..4 {
                emit(Turn { face, quarters }, self.turn(cube, Turn { face, quarters }));
            }
        }
    }

    /// Two turns of one face are one, and opposite faces turn in either order.
    #[inline(always)]
    fn may_follow(&self, previous: Turn, next: Turn) -> bool {
        previous.face / 2 != next.face / 2 || previous.face < next.face
    }
}
