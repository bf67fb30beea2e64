//! Solves a chess endgame of three or four pieces with the packed `outcome_table`.

#[path = "rules/chess.rs"]
mod chess;
#[path = "tool/fen.rs"]
mod fen;
#[path = "tool/progress.rs"]
mod progress;
mod tool;

use chess::{material, place, Endgame, KINDS};
use clap::Parser;
use fen::{read_fen, Position};
use search_core::{Error, Outcome, OutcomeTable, Search, Space};
use std::collections::BTreeMap;
use std::io::{stdout, Write};
use std::process::ExitCode;
use tool::Fallible;

const SIDES: [&str; 2] = ["White", "Black"];
/// The fifty-move rule draws the game after so many plies without a capture.
const QUIET_PLIES: u32 = 100;

/// Prints how many positions of an endgame are won at each depth, or the best line from one
#[derive(Parser)]
struct Arguments {
    /// White's pieces and then Black's, such as KRK or KQKR: three or four, and no pawns
    material: String,
    /// A position in FEN, such as `8/8/8/4k3/8/8/8/R3K3 w`. Its halfmove clock counts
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
    let solve = |endgame: &Endgame| table_of(endgame, |state| endgame.ending(state));
    let endgame = Endgame::new(pieces, &solve)?;
    let Some(Position { places, side, clock }) = position else {
        return print_depths(&endgame, &solve(&endgame)?);
    };
    let state = endgame.state(&places, side);
    if !endgame.is_legal(state) {
        return Err(format!(
            "the position is illegal: {} is to move, and {} is in check",
            SIDES[side],
            SIDES[1 - side]
        )
        .into());
    }
    let plies_left = QUIET_PLIES.saturating_sub(clock);
    Ok(writeln!(stdout(), "{}", verdict(&endgame, &solve(&endgame)?, state, plies_left)?)?)
}

fn table_of(
    endgame: &Endgame,
    ending: impl Fn(u32) -> Option<Outcome> + Sync,
) -> Result<OutcomeTable, Error> {
    Search::new(endgame)
        .with_threads(progress::all_threads())
        .with_progress(progress::shown_on(&progress::progress_line()))
        .outcome_table(ending)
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

/// Who wins and how, when a capture or mate must come within `plies_left`.
fn verdict(
    endgame: &Endgame,
    table: &OutcomeTable,
    state: u32,
    plies_left: u32,
) -> Fallible<String> {
    let side = endgame.side_to_move(state);
    let best_move = table.best_move(endgame, state);
    let (winner, plies) = match table.outcome(state) {
        Some(Outcome::Loss(0)) => return Ok(format!("{} is mated", SIDES[side])),
        Some(Outcome::Win(plies)) => (side, plies),
        Some(Outcome::Loss(plies)) => (1 - side, plies),
        // A draw may go on for ever, so it gets only its first move.
        _ if best_move.is_some() => return Ok(format!("Draw:{}", line(endgame, table, state, 1))),
        _ => return Ok("Draw by stalemate".to_owned()),
    };
    // With three pieces, no mate takes fifty moves. So one capture in time is enough.
    let captures_at_once = winner == side
        && plies_left > 0
        && best_move.is_some_and(|(_, next)| endgame.after_capture(next).is_some());
    let (winner, moves) = (SIDES[winner], plies.div_ceil(2));
    if plies <= plies_left || captures_at_once {
        return Ok(format!("{winner} mates in {moves}:{}", line(endgame, table, state, plies)));
    }

    // This table has the plies to a mate or to a capture that keeps the win.
    let to_capture = table_of(endgame, |state| {
        endgame.ending(state).map(|outcome| match outcome {
            Outcome::Win(_) => Outcome::Win(0),
            Outcome::Loss(_) => Outcome::Loss(0),
            Outcome::Draw => Outcome::Draw,
        })
    })?;
    Ok(match to_capture.outcome(state) {
        Some(Outcome::Win(plies) | Outcome::Loss(plies)) if plies <= plies_left => format!(
            "{winner} wins by a capture within the fifty-move rule, and but for that rule mates in {moves}:{}",
            line(endgame, &to_capture, state, u32::MAX)
        ),
        _ => format!("Draw: the fifty-move rule ends this before {winner} can mate"),
    })
}

/// The best moves from `state`, up to `plies` of them, each after a space.
fn line<'a>(
    mut endgame: &'a Endgame,
    mut table: &'a OutcomeTable,
    mut state: u32,
    plies: u32,
) -> String {
    let square = |at: u32| format!("{}{}", char::from(b'a' + at as u8 % 8), at / 8 + 1);
    let mut line = String::new();
    for _ in 0..plies {
        let Some(((piece, to), next)) = table.best_move(endgame, state) else { break };
        let (kind, capture) =
            (&KINDS[endgame.pieces[piece].kind..][..1], endgame.after_capture(next));
        line += &format!(
            " {kind}{}{}{}",
            square(place(state, piece)),
            if capture.is_some() { 'x' } else { '-' },
            square(to)
        );
        (endgame, table, state) = capture.unwrap_or((endgame, table, next));
    }
    line
}
