//! The `lightsout` program.

mod render;

use clap::{Parser, Subcommand};
use judge_io::cli::{run, write_census, Cells, Flags, GridFlags, GridFormat, Report};
use lightsout::{Board, Count, Edges, Effort, Failure};
use render::Solved;
use std::process::ExitCode;

const FORMAT: &str = "\
Input: rows of O (on) and # (off), or of 1 (on) and 0 (off), up to 4096 by 4096.
A first line `N` or `ROWS COLUMNS` is optional, and a JSON array such as [[1,0],[0,1]] will do.
A press toggles a light and its neighbours.
Output: the fewest presses that turn every light off, or -1. --route marks them with X.

Example:
  $ printf 'OO#\\nO##\\n' | lightsout --route
  1
  X..
  ...";

/// The fewest presses that turn every light off (Baekjoon 14939)
#[derive(Parser)]
#[command(version, after_help = FORMAT, disable_help_subcommand = true)]
struct Arguments {
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    grid: GridFlags,
    /// Wrap the edges round
    #[arg(long, global = true)]
    torus: bool,
    /// Accept any solution, on sizes with too many to compare
    #[arg(long, conflicts_with = "count")]
    any: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Print `DEPTH COUNT` for each number of presses, over every board of a size
    Census {
        /// Such as 5x5, up to 32 cells
        #[arg(value_name = "ROWSxCOLUMNS", value_parser = size)]
        size: (usize, usize),
    },
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    sides
        .and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()))
        .ok_or("expected a size such as 5x5")
}

fn main() -> ExitCode {
    let arguments = &Arguments::parse();
    let flags = &arguments.flags;
    if let Some(Command::Census { size }) = arguments.command {
        return run(flags, &flags.check_census(), |(), effort| arguments.census(size, effort));
    }
    let format = GridFormat {
        noun: "board",
        prompt: "rows of O and #",
        cells: Cells::Bits,
        parse: &lightsout::parse,
        rows_of: Board::rows,
    };
    let boards = arguments.grid.read(flags, &format);
    run(flags, &boards, |boards, effort| arguments.solve(boards, effort))
}

impl Arguments {
    fn edges(&self) -> Edges {
        if self.torus {
            Edges::Torus
        } else {
            Edges::Flat
        }
    }

    fn solve<'a>(&'a self, boards: &'a [Board], effort: &Effort) -> Result<Report<'a>, Failure> {
        let solve = if self.any { lightsout::solve_any } else { lightsout::solve };
        let mut answers = Vec::new();
        for lights in boards {
            let solution = solve(lights, self.edges(), effort)?;
            let ties = solution.as_ref().map_or(Some(Count::from(0)), |solution| solution.ties);
            let solved = Solved { lights, presses: solution.map(|solution| solution.presses) };
            self.grid.svg.iter().try_for_each(|file| solved.save_svg(file))?;
            judge_io::reserve(&mut answers, 1)?;
            answers.push((solved, ties));
        }
        Ok(Box::new(move |console| {
            for (solved, ties) in answers {
                console.answer(&solved, ties.filter(|_| self.flags.count))?;
                if ties.is_none() {
                    console.note("this solution may not have the fewest presses")?;
                }
                console.show(|canvas| solved.picture(canvas))?;
            }
            Ok(())
        }))
    }

    fn census(
        &self,
        (rows, columns): (usize, usize),
        effort: &Effort,
    ) -> Result<Report<'_>, Failure> {
        if self.any || self.grid.each || self.grid.svg.is_some() {
            return Err(Failure::bad("census takes no --any, --each or --svg"));
        }
        let census = lightsout::census(rows, columns, self.edges(), effort)?;

        Ok(Box::new(move |console| {
            write_census(console, &census.sizes)?;
            console.show(|canvas| render::census_picture(canvas, &census))
        }))
    }
}
