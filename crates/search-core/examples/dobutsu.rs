//! Solves Dobutsu shogi from its forward rules, with the sparse `outcome_table`.

#[path = "tool/progress.rs"]
mod progress;
#[path = "rules/dobutsu.rs"]
mod rules;
mod tool;

use clap::Parser;
use rules::{representative, Move, DOBUTSU, LETTERS, START};
use search_core::sparse::Search;
use search_core::Outcome;
use std::io::{stdout, Write};
use std::process::ExitCode;

/// Prints who wins Dobutsu shogi, its positions, and the best line. It takes about 4 GiB
#[derive(Parser)]
struct Arguments {
    /// How many threads to use
    #[arg(long, default_value_t = progress::all_threads())]
    threads: usize,
}

fn main() -> ExitCode {
    tool::report(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> tool::Fallible<()> {
    let (game, line) = (&*DOBUTSU, progress::progress_line());
    let search = Search::new(game).with_symmetry(representative).with_threads(arguments.threads);
    let mut search = search.with_progress(progress::shown_on(&line));
    let table = search.outcome_table([START], |board| game.ending(board));
    line.finish_and_clear();
    let (table, mut out) = (table?, stdout());

    writeln!(out, "The start is {:?}", table.outcome(&START).ok_or("the start is missing")?)?;
    let (mut wins, mut losses, mut draws, mut longest) = (0u64, 0u64, 0u64, 0);
    for (_, outcome) in table.iter() {
        match outcome {
            Outcome::Win(plies) => (wins, longest) = (wins + 1, longest.max(plies)),
            Outcome::Loss(_) => losses += 1,
            Outcome::Draw => draws += 1,
        }
    }
    writeln!(
        out,
        "{} positions have not ended: {wins} wins, {losses} losses and {draws} draws",
        table.iter().len()
    )?;
    writeln!(out, "The longest win is Win({longest})")?;
    let best = std::iter::successors(table.best_move(&START), |(_, board)| table.best_move(board));
    let spelled = best.enumerate().map(|(ply, (step, _))| spelled(step, ply % 2 == 1));
    Ok(writeln!(out, "Best line: {}", Vec::from_iter(spelled).join(" "))?)
}

/// Files are a to c from the first player's left, and rows 1 to 4 from the second player's home.
fn spelled(Move { kind, from, to }: Move, is_second: bool) -> String {
    let cell = |cell: u8| {
        let cell = if is_second { 11 - cell } else { cell };
        format!("{}{}", char::from(b'a' + cell % 3), 4 - cell / 3)
    };
    format!(
        "{}{}{}",
        &LETTERS[kind.into()..][..1],
        from.map_or("*".to_owned(), |from| cell(from) + "-"),
        cell(to)
    )
}
