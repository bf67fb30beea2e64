//! Solves Connect Four on a small board with the sparse `outcome_table`, up to mirror images.

#[path = "tool/progress.rs"]
mod progress;
#[path = "rules/connect_four.rs"]
mod rules;
mod tool;

use clap::Parser;
use rules::ConnectFour;
use search_core::sparse::{Search, Space};
use search_core::{Error, Outcome};
use std::io::{stdout, Write};
use std::process::ExitCode;
use tool::Fallible;

/// Prints who wins a game of Connect Four, and what each move leads to
#[derive(Parser)]
struct Arguments {
    /// Columns by rows, such as 5x4
    size: String,
    /// The columns played so far, counted from 1: `3 3 2`, or `332` on up to nine columns
    played: Vec<String>,
    /// The most memory to take, in GiB
    #[arg(long, default_value_t = 4)]
    max_memory: u32,
}

fn main() -> ExitCode {
    tool::report(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Fallible<()> {
    let size = arguments.size.trim().split_once(['x', 'X', '×']);
    let size = size.and_then(|(columns, rows)| Some((columns.parse().ok()?, rows.parse().ok()?)));
    let (columns, rows) = size.ok_or_else(|| {
        format!("found the size {:?}; expected columns by rows, such as 5x4", arguments.size)
    })?;
    let game = ConnectFour::new(columns, rows)
        .ok_or("the board must have cells, and columns times (rows + 1) must be at most 64")?;
    let board = play(&game, columns, &arguments.played.join(" "))?;

    let line = progress::progress_line();
    let mut search = Search::new(game)
        .with_symmetry(|board| game.representative(board))
        .with_threads(progress::all_threads())
        .with_memory_limit(u64::from(arguments.max_memory) << 30)
        .with_progress(progress::shown_on(&line));
    let table = search.outcome_table([board], |board| game.ending(board));
    line.finish_and_clear();
    let table = table.map_err(|error| match error {
        Error::MemoryLimit { .. } => {
            "too many positions; play more columns, or raise --max-memory".to_owned()
        }
        _ => error.to_string(),
    })?;

    let mut lines = vec![format!("The player to move {}", told(table.outcome(&board), 0))];
    if game.ending(&board).is_none() {
        game.successors(&board, |column, next| {
            lines.push(format!("Column {} {}", column + 1, told(table.outcome(&next), 1)));
        });
    }
    Ok(writeln!(stdout(), "{}", lines.join("\n"))?)
}

/// The outcome for the player who was to move `earlier` plies before.
fn told(outcome: Option<Outcome>, earlier: u32) -> String {
    match (outcome, earlier % 2) {
        (Some(Outcome::Loss(0)), 0) => "has lost".to_owned(),
        (Some(Outcome::Win(plies)), 0) | (Some(Outcome::Loss(plies)), 1) => {
            format!("wins at ply {}", plies + earlier)
        }
        (Some(Outcome::Win(plies) | Outcome::Loss(plies)), _) => {
            format!("loses at ply {}", plies + earlier)
        }
        _ => "draws".to_owned(),
    }
}

fn play(game: &ConnectFour, columns: u32, played: &str) -> Fallible<u64> {
    let is_separator = |mark: char| mark.is_whitespace() || mark == ',';
    let words: Vec<String> = match columns {
        ..=9 => played.chars().filter(|&mark| !is_separator(mark)).map(String::from).collect(),
        _ => played.split(is_separator).filter(|word| !word.is_empty()).map(String::from).collect(),
    };
    words.iter().zip(1..).try_fold(game.start(), |board, (word, number)| {
        let column = word.parse().ok().filter(|column| (1..=columns).contains(column));
        let column = column.ok_or_else(|| {
            format!("move {number} is {word:?}; expected a column from 1 to {columns}")
        })?;
        if game.ending(&board).is_some() {
            return Err(format!("move {number} comes after the end of the game").into());
        }
        let mut after = None;
        game.successors(&board, |step, next| {
            after = after.or((step + 1 == column).then_some(next))
        });
        after.ok_or_else(|| format!("move {number}: column {column} is full").into())
    })
}
