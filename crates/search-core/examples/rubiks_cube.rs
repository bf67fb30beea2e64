//! Solves Rubik's cube optimally from its rules alone, with a `perimeter`.

#[path = "tool/progress.rs"]
mod progress;
#[path = "rules/rubiks.rs"]
mod rules;
#[path = "tool/scramble.rs"]
mod scramble;
mod tool;

use clap::Parser;
use rules::{turned, Rubiks, FACES, SOLVED};
use search_core::sparse::{Reversible, Search};
use std::io::{stdout, Write};
use std::process::ExitCode;
use tool::Fallible;

/// Reads a scramble from each line, such as `R U2 F'`, and prints an optimal solution of each.
/// Fourteen moves take seconds, and each one more about 13 times as long.
///
/// `R1` is `R`, and `R3` is `R'`. A line's number, brackets round moves, and comments from # or //
/// on are passed over.
#[derive(Parser)]
struct Arguments {
    /// How many threads to use
    #[arg(long, default_value_t = progress::all_threads())]
    threads: usize,
    /// The most memory for the table, in MiB
    #[arg(long, default_value_t = 300)]
    max_memory: u32,
}

fn main() -> ExitCode {
    tool::report(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Fallible<()> {
    let scrambles = scramble::read_scrambles()?;
    let line = progress::progress_line();
    let mut search = Search::new(Reversible(Rubiks))
        .with_threads(arguments.threads)
        .with_memory_limit(u64::from(arguments.max_memory) << 20)
        .with_progress(progress::shown_on(&line));
    let mut perimeter = search.perimeter([SOLVED])?;
    for turns in scrambles {
        let cube = turns.into_iter().fold(SOLVED, |cube, turn| turned(&cube, turn));
        let path = perimeter.path(cube)?.ok_or("a scrambled cube can be solved")?;
        let spelled = path.moves().iter().map(|turn| {
            format!(
                " {}{}",
                &FACES[turn.face.into()..][..1],
                ["", "", "2", "'"][usize::from(turn.quarters)]
            )
        });
        line.suspend(|| {
            writeln!(stdout(), "{} moves:{}", path.distance(), String::from_iter(spelled))
        })?;
    }
    Ok(())
}
