//! Solves a chess endgame of three or four pieces with the packed `outcome_table`.

#[path = "rules/chess.rs"]
mod chess;
#[path = "tool/progress.rs"]
mod progress;
mod tool;

use chess::{material, place, Endgame, Piece, BLACK, KINDS, WHITE};
use clap::Parser;
use search_core::{Outcome, OutcomeTable, Search, Space};
use std::collections::BTreeMap;
use std::io::{stdout, Write};
use std::process::ExitCode;
use tool::Fallible;

const SIDES: [&str; 2] = ["White", "Black"];

/// Prints how many positions of an endgame are won at each depth, or the best line from one
#[derive(Parser)]
struct Arguments {
    /// White's pieces and then Black's, such as KRK or KQKR: three or four, and no pawns
    material: String,
    /// A position in FEN, such as `8/8/8/4k3/8/8/8/R3K3 w`
    #[arg(allow_hyphen_values = true)]
    position: Vec<String>,
}

fn main() -> ExitCode {
    tool::report(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Fallible<()> {
    let pieces = material(arguments.material.trim()).ok_or_else(|| {
        format!("found the material {:?}; expected three or four of K, Q, R, B and N, such as KRK or KQKR", arguments.material)
    })?;
    let fen = arguments.position.join(" ");
    let position = (!fen.trim().is_empty()).then(|| read_fen(&fen, &pieces)).transpose()?;
    let solve = |endgame: &Endgame| {
        let search = Search::new(endgame).with_threads(progress::all_threads());
        search
            .with_progress(progress::shown_on(&progress::progress_line()))
            .outcome_table(|state| endgame.ending(state))
    };
    let endgame = Endgame::new(pieces, &solve)?;
    let Some((places, side)) = position else { return print_depths(&endgame, &solve(&endgame)?) };
    let state = endgame.state(&places, side);
    if !endgame.is_legal(state) {
        return Err(format!(
            "the position is illegal: {} is to move, and {} is in check",
            SIDES[side],
            SIDES[1 - side]
        )
        .into());
    }
    print_line(&endgame, &solve(&endgame)?, state)
}

/// The square of each of `pieces`, and the side to move.
fn read_fen(fen: &str, pieces: &[Piece]) -> Fallible<(Vec<u32>, usize)> {
    let mut fields = fen.split_whitespace();
    let ranks = Vec::from_iter(fields.next().unwrap_or_default().split('/'));
    if ranks.len() != 8 {
        return Err(
            format!("the position has {} ranks; expected 8, parted by `/`", ranks.len()).into()
        );
    }
    let mut places = vec![None; pieces.len()];
    for (text, rank) in ranks.iter().zip((0..8).rev()) {
        let mut file = 0;
        for letter in text.chars() {
            if !letter.is_ascii_digit() {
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
    let side = match fields.next() {
        Some("w") | None => WHITE,
        Some("b") => BLACK,
        Some(other) => {
            return Err(format!("found {other:?} for the side to move; expected `w` or `b`").into())
        }
    };
    if fields.next().is_some_and(|castling| castling != "-") {
        return Err("these tables have no castling; expected `-` after the side to move".into());
    }
    Ok((
        places
            .into_iter()
            .collect::<Option<_>>()
            .ok_or("the position lacks a piece of the material")?,
        side,
    ))
}

fn print_depths(endgame: &Endgame, table: &OutcomeTable) -> Fallible<()> {
    let mut wins = BTreeMap::new();
    for state in 0..endgame.state_count() as u32 {
        if let (Some(Outcome::Win(plies)), None) =
            (table.outcome(state), endgame.after_capture(state))
        {
            *wins.entry((endgame.side_to_move(state), plies.div_ceil(2))).or_insert(0u64) += 1;
        }
    }
    for ((side, moves), count) in &wins {
        writeln!(stdout(), "{} to move mates in {moves}: {count}", SIDES[*side])?;
    }
    let longest = wins.keys().map(|&(_, moves)| moves).max();
    let last = longest.map_or("No position is won".to_owned(), |moves| {
        format!("The longest mate takes {moves} moves")
    });
    Ok(writeln!(stdout(), "{last}")?)
}

fn print_line<'a>(
    mut endgame: &'a Endgame,
    mut table: &'a OutcomeTable,
    mut state: u32,
) -> Fallible<()> {
    let (side, mut line) = (endgame.side_to_move(state), Vec::new());
    let (verdict, plies) = match table.outcome(state) {
        Some(Outcome::Loss(0)) => (format!("{} is mated", SIDES[side]), 0),
        Some(Outcome::Win(plies)) => {
            (format!("{} mates in {}:", SIDES[side], plies.div_ceil(2)), plies)
        }
        Some(Outcome::Loss(plies)) => {
            (format!("{} mates in {}:", SIDES[1 - side], plies / 2), plies)
        }
        // A draw may go on for ever, so it gets only its first move.
        _ if table.best_move(endgame, state).is_some() => ("Draw:".to_owned(), 1),
        _ => ("Draw by stalemate".to_owned(), 0),
    };
    let square = |at: u32| format!("{}{}", char::from(b'a' + at as u8 % 8), at / 8 + 1);
    for _ in 0..plies {
        let ((piece, to), next) = table.best_move(endgame, state).ok_or("the line breaks off")?;
        let (kind, capture) =
            (&KINDS[endgame.pieces[piece].kind..][..1], endgame.after_capture(next));
        line.push(format!(
            " {kind}{}{}{}",
            square(place(state, piece)),
            if capture.is_some() { 'x' } else { '-' },
            square(to)
        ));
        (endgame, table, state) = capture.unwrap_or((endgame, table, next));
    }
    Ok(writeln!(stdout(), "{verdict}{}", line.concat())?)
}
