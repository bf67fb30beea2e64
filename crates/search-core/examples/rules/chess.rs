//! Chess endgames of up to four pieces, with no pawns and no castling.
//!
//! A state has six bits for the square of each piece, and above them one for the side to move. A piece
//! that has just been captured stands on its own king's square. Play stops there, with the outcome
//! from the table of the smaller endgame.

use search_core::{Error, Outcome, OutcomeTable, Predecessors, Space};
use std::sync::LazyLock;

pub const KINDS: &str = "KQRBN";
pub const WHITE: usize = 0;
pub const BLACK: usize = 1;

/// An index into [`KINDS`], and a side.
#[derive(Clone, Copy, PartialEq)]
pub struct Piece {
    pub kind: usize,
    pub side: usize,
}

struct Geometry {
    /// For each kind and square, what it attacks on an empty board.
    reach: [[u64; 64]; 5],
    /// Seen from a square: the line up to another, and the line beyond it.
    between: [[u64; 64]; 64],
    beyond: [[u64; 64]; 64],
}

static GEOMETRY: LazyLock<Geometry> = LazyLock::new(|| {
    let mut all = Geometry { reach: [[0; 64]; 5], between: [[0; 64]; 64], beyond: [[0; 64]; 64] };
    for (from, to) in (0..64 * 64).map(|pair| (pair / 64, pair % 64)).filter(|(a, b)| a != b) {
        let (right, up) = (to as i32 % 8 - from as i32 % 8, to as i32 / 8 - from as i32 / 8);
        let (is_straight, is_diagonal) = (right * up == 0, right.abs() == up.abs());
        let (steps, is_line) = (right.abs().max(up.abs()), is_straight || is_diagonal);
        let kinds = [steps == 1, is_line, is_straight, is_diagonal, (right * up).abs() == 2];
        (0..5).for_each(|kind| all.reach[kind][from] |= u64::from(kinds[kind]) << to);
        for step in (1..steps).filter(|_| is_line) {
            let passed = (from as i32 + step * (right.signum() + 8 * up.signum())) as usize;
            all.between[from][to] |= 1 << passed;
            all.beyond[from][passed] |= 1 << to;
        }
    }
    all
});

fn squares(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(square)
    })
}

pub struct Endgame {
    /// White's king, Black's king, and the others.
    pub pieces: Vec<Piece>,
    /// The same at a fixed length. One that is lacking belongs to neither side.
    slots: [Piece; 4],
    /// The endgame without each of the others, and its table.
    smaller: Vec<(Endgame, OutcomeTable)>,
    geometry: &'static Geometry,
}

/// Runs `$body` for each piece of a side but its king. Written out, so that `$piece` is a constant.
macro_rules! for_others {
    ($piece:ident of $game:ident, $side:expr => $body:block) => {
        if $game.slots[2].side == $side {
            let $piece = 2;
            $body
        }
        if $game.slots[3].side == $side {
            let $piece = 3;
            $body
        }
    };
}

impl Endgame {
    /// `solve` makes the table of each smaller endgame.
    pub fn new(
        pieces: Vec<Piece>,
        solve: &impl Fn(&Endgame) -> Result<OutcomeTable, Error>,
    ) -> Result<Endgame, Error> {
        let without = |captured| {
            let endgame =
                Endgame::new([&pieces[..captured], &pieces[captured + 1..]].concat(), solve)?;
            solve(&endgame).map(|table| (endgame, table))
        };
        let smaller = (2..pieces.len()).map(without).collect::<Result<_, Error>>()?;
        let slots =
            std::array::from_fn(|slot| *pieces.get(slot).unwrap_or(&Piece { kind: 0, side: 2 }));
        Ok(Endgame { pieces, slots, smaller, geometry: &GEOMETRY })
    }

    pub fn state(&self, places: &[u32], side: usize) -> u32 {
        places.iter().rev().fold(side as u32, |state, place| state << 6 | place)
    }

    #[inline(always)]
    pub fn side_to_move(&self, state: u32) -> usize {
        (state >> (6 * self.pieces.len())) as usize % 2
    }

    /// Whether the pieces stand apart, and the side that has just moved is not in check.
    #[inline(always)]
    pub fn is_legal(&self, state: u32) -> bool {
        let (side, places) = (self.side_to_move(state), self.places(state));
        set_of(places).count_ones() as usize == self.pieces.len()
            && self.attacked_by(side, places) >> place(state, 1 - side) & 1 == 0
    }

    /// If a piece has just been captured: the smaller endgame, its table, and the position there.
    #[inline(always)]
    pub fn after_capture(&self, state: u32) -> Option<(&Endgame, &OutcomeTable, u32)> {
        let captured = self.captured(state)?;
        let (endgame, table) = &self.smaller[captured - 2];
        let below = (1 << (6 * captured)) - 1;
        Some((endgame, table, state & below | state >> 6 & !below))
    }

    #[inline(always)]
    pub fn ending(&self, state: u32) -> Option<Outcome> {
        if let Some((endgame, table, state)) = self.after_capture(state) {
            return table
                .outcome(state)
                .filter(|_| endgame.captured(state).is_none())
                .or(Some(Outcome::Draw));
        }
        let (side, places) = (self.side_to_move(state), self.places(state));
        let is_drawn = !self.is_legal(state)
            || self.king_targets(places, side) == 0 && self.is_stalemate(state);
        is_drawn.then_some(Outcome::Draw)
    }

    #[cold]
    fn is_stalemate(&self, state: u32) -> bool {
        let (side, mut can_move) = (self.side_to_move(state), false);
        self.successors(state, |_, _| can_move = true);
        !can_move && self.attacked_by(1 - side, self.places(state)) >> place(state, side) & 1 == 0
    }

    #[inline(always)]
    fn captured(&self, state: u32) -> Option<usize> {
        let side = self.side_to_move(state);
        for_others!(piece of self, side => {
            if place(state, piece) == place(state, side) {
                return Some(piece);
            }
        });
        None
    }

    /// The squares of four pieces. Any that are lacking stand on White's king, and so hide nothing.
    #[inline(always)]
    fn places(&self, state: u32) -> u32 {
        let real = (1 << (6 * self.pieces.len())) - 1;
        state & real | (place(state, 0) * 0o0101_0101) & !real
    }

    #[inline(always)]
    fn around_king(&self, places: u32, side: usize) -> u64 {
        self.geometry.reach[0][place(places, side) as usize]
    }

    /// For a piece that is no king.
    #[inline(always)]
    fn attacks(&self, places: u32, piece: usize) -> u64 {
        let from = place(places, piece) as usize;
        let beyond = |other| self.geometry.beyond[from][place(places, other) as usize];
        self.geometry.reach[self.slots[piece].kind][from]
            & !(beyond(0) | beyond(1) | beyond(5 - piece))
    }

    #[inline(always)]
    fn attacked_by(&self, side: usize, places: u32) -> u64 {
        let mut attacked = self.around_king(places, side);
        for_others!(piece of self, side => { attacked |= self.attacks(places, piece) });
        attacked
    }

    /// The squares that the king can go to.
    #[inline(always)]
    fn king_targets(&self, places: u32, side: usize) -> u64 {
        // On the other king's square, it hides nothing more.
        let without = self.places(placed(places, side, place(places, 1 - side)));
        let mut targets = self.around_king(places, side) & !self.attacked_by(1 - side, without);
        for_others!(friend of self, side => { targets &= !(1 << place(places, friend)) });
        targets
    }

    /// The squares that `piece` attacks, and from which its king would be safe.
    #[inline(always)]
    fn targets(&self, places: u32, piece: usize, side: usize) -> u64 {
        let (king, other, at) = (place(places, side), 5 - piece, place(places, 5 - piece));
        let is_check = self.slots[other].side == 1 - side
            && self.attacks(placed(places, piece, king), other) >> king & 1 == 1;
        let answers = self.geometry.between[king as usize][at as usize] | 1 << at;
        self.attacks(places, piece) & if is_check { answers } else { !0 }
    }

    #[inline(always)]
    fn emit_moves(
        &self,
        state: u32,
        piece: usize,
        targets: u64,
        emit: &mut impl FnMut((usize, u32), u32),
    ) {
        let (side, passed) = (self.side_to_move(state), state ^ 1 << (6 * self.pieces.len()));
        for to in squares(targets & !set_of(self.places(state))) {
            emit((piece, to), placed(passed, piece, to));
        }
        for_others!(enemy of self, 1 - side => {
            let to = place(state, enemy);
            if targets >> to & 1 == 1 {
                emit((piece, to), placed(placed(passed, piece, to), enemy, place(state, 1 - side)));
            }
        });
    }

    #[inline(always)]
    fn emit_origins(&self, state: u32, piece: usize, attacks: u64, emit: &mut impl FnMut(u32)) {
        let passed = state ^ 1 << (6 * self.pieces.len());
        let before =
            self.captured(state).map_or(passed, |enemy| placed(passed, enemy, place(state, piece)));
        for from in squares(attacks & !set_of(self.places(state))) {
            emit(placed(before, piece, from));
        }
    }
}

#[inline(always)]
fn set_of(places: u32) -> u64 {
    (0..4).fold(0, |all, piece| all | 1 << place(places, piece))
}

#[inline(always)]
pub fn place(state: u32, piece: usize) -> u32 {
    state >> (6 * piece) & 63
}

#[inline(always)]
fn placed(state: u32, piece: usize, square: u32) -> u32 {
    state & !(63 << (6 * piece)) | square << (6 * piece)
}

impl Space for Endgame {
    /// A piece, and the square that it goes to.
    type Move = (usize, u32);

    fn state_count(&self) -> u64 {
        2 << (6 * self.pieces.len())
    }

    #[inline(always)]
    fn successors(&self, state: u32, mut emit: impl FnMut((usize, u32), u32)) {
        let (side, places) = (self.side_to_move(state), self.places(state));
        self.emit_moves(state, side, self.king_targets(places, side), &mut emit);
        for_others!(piece of self, side => {
            self.emit_moves(state, piece, self.targets(places, piece, side), &mut emit);
        });
    }
}

impl Predecessors for Endgame {
    /// Those of a capture are the positions before it. Some are illegal, and so have an ending.
    #[inline(always)]
    fn predecessors(&self, state: u32, mut emit: impl FnMut(u32)) {
        let (side, places) = (1 - self.side_to_move(state), self.places(state));
        self.emit_origins(state, side, self.around_king(places, side), &mut emit);
        for_others!(piece of self, side => {
            self.emit_origins(state, piece, self.attacks(places, piece), &mut emit);
        });
    }
}

/// The pieces of a name such as `KQKR`, if it has one or two besides the kings.
pub fn material(name: &str) -> Option<Vec<Piece>> {
    let name = name.to_uppercase();
    let (white, black) = name.strip_prefix('K')?.split_once('K')?;
    let white = white.strip_suffix('V').unwrap_or(white);
    let letters = white.chars().map(|it| (it, WHITE)).chain(black.chars().map(|it| (it, BLACK)));
    let others = letters
        .map(|(letter, side)| Some(Piece { kind: KINDS.find(letter).filter(|&it| it > 0)?, side }));
    let pieces: Vec<_> = [WHITE, BLACK]
        .map(|side| Some(Piece { kind: 0, side }))
        .into_iter()
        .chain(others)
        .collect::<Option<_>>()?;
    matches!(pieces.len(), 3 | 4).then_some(pieces)
}
