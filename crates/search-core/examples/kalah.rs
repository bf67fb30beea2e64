//! Solves Kalah, a game with points and extra turns, with `score_solver`.

#[path = "tool/progress.rs"]
mod progress;
#[path = "rules/kalah.rs"]
mod rules;
mod tool;

use clap::Parser;
use rules::Kalah;
use search_core::sparse::Search;
use search_core::Turn;
use std::io::{stdout, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use tool::Fallible;

/// Prints the first player's margin in Kalah, and a best line of play
///
/// Each player's holes are counted from 1, towards their store. The holes of one turn are joined by
/// dashes.
#[derive(Parser)]
struct Arguments {
    /// The holes on each side
    holes: usize,
    /// The seeds in each hole
    seeds: u8,
    /// The most threads to use [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

fn main() -> ExitCode {
    tool::report(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Fallible<()> {
    let game = Kalah::new(arguments.holes, arguments.seeds)
        .ok_or("there must be 1 to 8 holes on each side, and at most 255 seeds in all")?;
    let line = progress::progress_line();
    let mut search = Search::new(game)
        .with_threads(arguments.threads.map_or_else(progress::all_threads, usize::from))
        .with_progress(progress::shown_on(&line));
    let mut solver = search
        .score_solver(|sowing| sowing.turn, |board| game.ending(board))
        .with_bounds(|board| game.bounds(board));

    let mut board = game.start();
    let margin = solver.score(&board)?;
    line.suspend(|| writeln!(stdout(), "margin: {margin}"))?;

    let (mut played, mut separator) = (String::new(), ' ');
    while let Some((sowing, next)) = solver.best_move(&board)? {
        played += &format!("{separator}{}", sowing.hole + 1);
        separator = if matches!(sowing.turn, Turn::Continues(_)) { '-' } else { ' ' };
        board = next;
    }
    line.finish_and_clear();
    Ok(writeln!(stdout(), "best line:{played}")?)
}
