//! Solves Connect Four with `score_solver`, from an expert's rules.

#[allow(dead_code)]
#[path = "rules/connect_four.rs"]
mod connect_four;
#[path = "rules/connect_four_expert.rs"]
mod expert;
#[path = "tool/progress.rs"]
mod progress;
mod tool;

use clap::Parser;
use connect_four::ConnectFour;
use expert::Expert;
use search_core::sparse::{Search, Space};
use search_core::{Error, Outcome, Turn};
use std::io::{stdout, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use tool::Fallible;

/// Prints who wins a game of Connect Four, and what each move leads to
#[derive(Parser)]
struct Arguments {
    /// Columns by rows, such as 7x6
    size: String,
    /// The columns played so far, counted from 1: `3 3 2`, or `332` on up to nine columns
    played: Vec<String>,
    /// Read a game from each line of standard input, and print it with its score
    ///
    /// A line is the columns played as one word, `332`, or `3-3-2` on more than nine columns. A score
    /// after it is passed over. The score is for the player to move: 0 for a draw, or else one more
    /// than the discs that the winner has left, and below zero for a loss.
    #[arg(long, conflicts_with = "played")]
    each: bool,
    /// The most threads to use [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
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
    // The usual height is worth a copy of the rules in which every shift is a constant.
    match game.height {
        7 => solve(arguments, game, Expert::<7>::new(game)),
        _ => solve(arguments, game, Expert::<0>::new(game)),
    }
}

fn solve<const HEIGHT: u32>(
    arguments: &Arguments,
    game: ConnectFour,
    expert: Expert<HEIGHT>,
) -> Fallible<()> {
    let line = progress::progress_line();
    let mut search = Search::new(expert)
        .with_threads(arguments.threads.map_or_else(progress::all_threads, usize::from))
        .with_memory_limit(u64::from(arguments.max_memory) << 30)
        .with_progress(progress::shown_on(&line));
    let print = |text: String| line.suspend(|| writeln!(stdout(), "{text}"));

    if arguments.each {
        // Games that are unrelated share few positions, and a small table is the faster.
        for (played, board) in read_games(&game)? {
            print(format!("{played} {}", scorer(&mut search, &expert)(board)?))?;
        }
        return Ok(());
    }
    let board = play(&game, &arguments.played.join(" "))?;
    let mut score = scorer(&mut search, &expert);
    print(format!("The player to move {}", told(expert.outcome(board, score(board)?), 0)))?;
    let mut moves = Vec::new();
    if game.ending(&board).is_none() {
        game.successors(&board, |column, next| moves.push((column, next)));
    }
    for (column, next) in moves {
        print(format!("Column {} {}", column + 1, told(expert.outcome(next, score(next)?), 1)))?;
    }
    Ok(())
}

/// Scores boards with one solver, whose table serves them all.
fn scorer<'a, const HEIGHT: u32>(
    search: &'a mut Search<Expert<HEIGHT>>,
    expert: &'a Expert<HEIGHT>,
) -> impl FnMut(u64) -> Result<i32, Error> + 'a {
    let mut solver = search
        .score_solver(|_| Turn::Ends(0), |board| expert.ending(board))
        .with_bounds(|board| expert.bounds(board));
    move |board| expert.score(board, |board| solver.score(board))
}

/// The outcome for the player who was to move `earlier` plies before.
fn told(outcome: Outcome, earlier: u32) -> String {
    match (outcome, earlier % 2) {
        (Outcome::Loss(0), 0) => "has lost".to_owned(),
        (Outcome::Win(plies), 0) | (Outcome::Loss(plies), 1) => {
            format!("wins at ply {}", plies + earlier)
        }
        (Outcome::Win(plies) | Outcome::Loss(plies), _) => {
            format!("loses at ply {}", plies + earlier)
        }
        _ => "draws".to_owned(),
    }
}

/// Each game on standard input: its columns, and its board.
fn read_games(game: &ConnectFour) -> Fallible<Vec<(String, u64)>> {
    let read = |words: &[String]| -> Fallible<_> {
        let is_score = |word: &str| word.parse::<i32>().is_ok_and(|it| (-32..=32).contains(&it));
        let played = match words {
            [played] => played,
            [played, score] if is_score(score) => played,
            _ => return Err("expected the columns as one word, and perhaps a score".into()),
        };
        let columns = if game.columns > 9 { played.replace('-', " ") } else { played.clone() };
        Ok((played.clone(), play(game, &columns)?))
    };
    let lines = tool::read_lines(None)?.into_iter();
    lines
        .map(|(number, words)| {
            read(&words).map_err(|cause| format!("line {number}: {cause}").into())
        })
        .collect()
}

fn play(game: &ConnectFour, played: &str) -> Fallible<u64> {
    let columns = game.columns;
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
