//! Solves Rubik's cube optimally from its rules alone, with a `perimeter`.

#[path = "tool/progress.rs"]
mod progress;
#[path = "rules/rubiks.rs"]
mod rules;
mod tool;

use clap::Parser;
use rules::{turned, Rubiks, Turn, FACES, SOLVED};
use search_core::sparse::{Reversible, Search};
use std::io::{stdout, Write};
use std::process::ExitCode;
use tool::Fallible;

/// Reads a scramble from each line, such as `R U2 F'`, and prints an optimal solution of each.
/// Fourteen moves take seconds, and each one more about 13 times as long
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
    let (line, mut cubes) = (progress::progress_line(), Vec::new());
    for (number, words) in tool::read_lines(Some('#'))? {
        let turns = scramble(&words).map_err(|cause| format!("line {number}, {cause}"))?;
        cubes.push(turns.into_iter().fold(SOLVED, |cube, turn| turned(&cube, turn)));
    }
    if cubes.is_empty() {
        return Err("the input is empty; expected a scramble such as `R U2 F'`".into());
    }
    let mut search = Search::new(Reversible(Rubiks))
        .with_threads(arguments.threads)
        .with_memory_limit(u64::from(arguments.max_memory) << 20)
        .with_progress(progress::shown_on(&line));
    let mut perimeter = search.perimeter([SOLVED])?;
    for cube in cubes {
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

/// A word may hold several moves.
fn scramble(words: &[String]) -> Result<Vec<Turn>, String> {
    let mut turns = Vec::new();
    for word in words {
        let (mut marks, place) = (word.chars().peekable(), turns.len() + 1);
        while let Some(mark) = marks.next() {
            let face = FACES.find(mark).ok_or_else(|| {
                format!(
                    "move {place}: found {word:?}; expected U, D, R, L, F or B, and perhaps 2 or '"
                )
            })?;
            let is_half = marks.next_if_eq(&'2').is_some();
            let is_reversed = marks.next_if(|&mark| "'’′".contains(mark)).is_some();
            turns.push(Turn {
                face: face as u8,
                quarters: if is_half { 2 } else { 1 + 2 * u8::from(is_reversed) },
            });
        }
    }
    Ok(turns)
}
