//! Dobutsu shogi, always as the player to move sees it.
//!
//! A board has four bits for each of twelve cells, from that player's home row and left: a kind of
//! piece, plus 8 if it is the opponent's. Above those, two bits count each kind in hand, the mover's
//! first. Positions and endings are those of Tanaka (2009).

use search_core::sparse::Space;
use search_core::Outcome;
use std::sync::LazyLock;

/// By kind: none, giraffe, elephant, chick, lion, hen.
pub const LETTERS: &str = ".GECLH";
const CHICK: u64 = 3;
const LION: u64 = 4;
const HEN: u64 = 5;
const THEIRS: u64 = 8;
/// The lowest bit of each cell.
const CELLS: u64 = 0x1111_1111_1111;

#[allow(clippy::unusual_byte_groupings)]
pub const START: u64 = 0xAC9_0B0_030_142;

/// A piece of `kind` goes `to` a cell, `from` another or from the hand.
#[derive(Clone, Copy)]
pub struct Move {
    pub kind: u8,
    pub from: Option<u8>,
    pub to: u8,
}

pub struct Dobutsu {
    /// For each kind and cell, the lowest bit of each cell that it can move to.
    reach: [[u64; 12]; 8],
    /// For each row and what it holds: all that the mover's pieces reach, and one bit higher, the
    /// opponent's lion.
    threats: Vec<[u64; 4096]>,
}

pub static DOBUTSU: LazyLock<Dobutsu> = LazyLock::new(|| {
    let reach: [[u64; 12]; 8] = std::array::from_fn(|kind| {
        std::array::from_fn(|from| {
            let can_go = |&to: &i32| {
                let (right, up) = (to % 3 - from as i32 % 3, to / 3 - from as i32 / 3);
                let is_straight = right * up == 0;
                let kinds = [
                    false,
                    is_straight,
                    !is_straight,
                    (right, up) == (0, 1),
                    true,
                    is_straight || up == 1,
                ];
                right.abs().max(up.abs()) == 1 && kinds.get(kind) == Some(&true)
            };
            (0..12).filter(can_go).fold(0, |all, to| all | 1 << (4 * to))
        })
    });
    let threat = |cell: usize, piece: usize| match reach.get(piece) {
        Some(reach) => reach[cell],
        None => u64::from(piece as u64 == THEIRS + LION) << (4 * cell + 1),
    };
    let of_row = |row: usize, held: usize| {
        (0..3).fold(0, |all, file| all | threat(3 * row + file, held >> (4 * file) & 15))
    };
    Dobutsu {
        reach,
        threats: (0..4).map(|row| std::array::from_fn(|held| of_row(row, held))).collect(),
    }
});

impl Dobutsu {
    #[inline(always)]
    pub fn ending(&self, &board: &u64) -> Option<Outcome> {
        let threats = (0..4)
            .fold(0, |all, row| all | self.threats[row][(board >> (12 * row)) as usize % 4096]);
        let lion = threats >> 1 & CELLS;
        match threats & lion {
            0 => (lion < 1 << 12).then_some(Outcome::Loss(0)),
            _ => Some(Outcome::Win(1)),
        }
    }
}

/// The lesser of a board and its mirror image.
#[inline(always)]
pub fn representative(&board: &u64) -> u64 {
    let differences = (board ^ board >> 8) & 0x00F0_0F00_F00F;
    board.min(board ^ differences ^ differences << 8)
}

#[inline(always)]
fn occupied(board: u64) -> u64 {
    (board | board >> 1 | board >> 2) & CELLS
}

/// The board as the other player sees it.
#[inline(always)]
fn turned(board: u64) -> u64 {
    let bytes = (board << 16).swap_bytes();
    let cells = (bytes & 0x0F0F_0F0F_0F0F) << 4 | bytes >> 4 & 0x0F0F_0F0F_0F0F;
    cells ^ occupied(cells) << 3 | u64::from(((board >> 48) as u16).swap_bytes()) << 48
}

/// The shift of each cell in `set`.
#[inline(always)]
fn shifts(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let shift = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(shift)
    })
}

impl Space for Dobutsu {
    type State = u64;
    type Move = Move;

    #[inline(always)]
    fn successors(&self, &board: &u64, mut emit: impl FnMut(Move, u64)) {
        let (own, in_hand) = (occupied(board) & !(board >> 3), |kind: u64| 1u64 << (46 + 2 * kind));
        let step = |kind, from: Option<u32>, to| Move {
            kind: kind as u8,
            from: from.map(|it| it as u8 / 4),
            to: (to / 4) as u8,
        };
        for from in shifts(own) {
            let kind = board >> from & 7;
            for to in shifts(self.reach[kind as usize][from as usize / 4] & !own) {
                let prize = [0, in_hand(1), in_hand(2), in_hand(CHICK), 0, in_hand(CHICK), 0, 0]
                    [(board >> to & 7) as usize];
                let lands = if kind == CHICK && to >= 36 { HEN } else { kind };
                let next = (board & !(15 << from | 15 << to) | lands << to) + prize;
                emit(step(kind, Some(from), to), turned(next));
            }
        }
        for kind in (1..=CHICK).filter(|&kind| board & (3 * in_hand(kind)) != 0) {
            for to in shifts(CELLS & !occupied(board)) {
                emit(step(kind, None, to), turned((board - in_hand(kind)) | kind << to));
            }
        }
    }
}
