//! A position without pawns or castling, in Forsyth-Edwards Notation.

use crate::chess::{Piece, BLACK, KINDS, WHITE};
use crate::tool::{is_number, Fallible};

pub struct Position {
    /// The square of each piece of the material.
    pub places: Vec<u32>,
    pub side: usize,
    /// The plies since the last capture, which the fifty-move rule counts.
    pub clock: u32,
}

/// The fields after the side to move may be left out. Web addresses put `_` between them.
pub fn read_fen(fen: &str, pieces: &[Piece]) -> Fallible<Position> {
    let fen = fen.replace('_', " ");
    let mut fields = fen.split_whitespace();
    let places = read_places(fields.next().unwrap_or_default(), pieces)?;
    let side = match fields.next() {
        Some("w") => WHITE,
        Some("b") => BLACK,
        Some(other) => Err(format!("found {other:?} for the side to move; expected `w` or `b`"))?,
        None => Err("the side to move is missing; expected `w` or `b` after the ranks")?,
    };
    for (name, field) in ["castling", "en passant"].into_iter().zip(&mut fields) {
        if field != "-" {
            Err(format!("found {field:?} for {name}, which these tables lack; expected `-`"))?;
        }
    }
    let mut number = |name| match fields.next() {
        Some(field) if is_number(field) => Ok(field.parse().unwrap_or(u32::MAX)),
        Some(field) => Err(format!("found {field:?} for the {name}; expected a whole number")),
        None => Ok(0),
    };
    let clock = number("halfmove clock")?;
    number("move number")?;
    match fields.next() {
        Some(extra) => Err(format!("found {extra:?} after the six fields of the position").into()),
        None => Ok(Position { places, side, clock }),
    }
}

fn read_places(board: &str, pieces: &[Piece]) -> Fallible<Vec<u32>> {
    let ranks = Vec::from_iter(board.split('/'));
    if ranks.len() != 8 {
        return Err(
            format!("the position has {} ranks; expected 8, parted by `/`", ranks.len()).into()
        );
    }
    let mut places = vec![None; pieces.len()];
    for (text, rank) in ranks.iter().zip((0..8).rev()) {
        let mut file = 0;
        for letter in text.chars() {
            if !matches!(letter, '1'..='9') {
                let side = if letter.is_lowercase() { BLACK } else { WHITE };
                let found =
                    KINDS.find(letter.to_ascii_uppercase()).map(|kind| Piece { kind, side });
                let piece =
                    (0..pieces.len()).find(|&it| Some(pieces[it]) == found && places[it].is_none());
                let piece = piece.ok_or_else(|| {
                    format!("rank {} has {letter:?}, which is not in the material", rank + 1)
                })?;
                places[piece] = Some(8 * rank + file);
            }
            file += letter.to_digit(10).unwrap_or(1);
        }
        if file != 8 {
            return Err(format!("rank {} has {file} squares; expected 8", rank + 1).into());
        }
    }
    let places = places.into_iter().collect::<Option<_>>();
    Ok(places.ok_or("the position lacks a piece of the material")?)
}
