//! The `lightsout` program.

mod render;

use clap::{Parser, Subcommand};
use judge_io::cli::{run, write_census, Flags, Report};
use lightsout::{Board, Count, Edges, Effort, Failure};
use render::Solved;
use std::path::PathBuf;
use std::process::ExitCode;

const FORMAT: &str = "\
Input: rows of O (on) and # (off), or of 1 (on) and 0 (off), up to 4096 by 4096.
A first line `N` or `ROWS COLUMNS` is optional. A press toggles a light and its neighbours.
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
    /// Save the picture as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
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
        return run(flags, flags.check_census(), |(), effort| arguments.census(size, effort));
    }
    let lights = flags
        .check_svg(arguments.svg.as_deref())
        .and_then(|()| flags.read("rows of O and #", lightsout::parse));
    run(flags, lights, |lights, effort| arguments.solve(lights, effort))
}

impl Arguments {
    fn edges(&self) -> Edges {
        if self.torus {
            Edges::Torus
        } else {
            Edges::Flat
        }
    }

    fn solve(&self, lights: Board, effort: &Effort) -> Result<Report<'_>, Failure> {
        let solve = if self.any { lightsout::solve_any } else { lightsout::solve };
        let solution = solve(&lights, self.edges(), effort)?;
        let ties = solution.as_ref().map_or(Some(Count::from(0)), |solution| solution.ties);
        let solved = Solved { lights, presses: solution.map(|solution| solution.presses) };
        self.svg.iter().try_for_each(|file| solved.save_svg(file))?;
        Ok(Box::new(move |console| {
            console.answer(&solved, ties.filter(|_| self.flags.count))?;
            if ties.is_none() {
                console.note("this solution may not have the fewest presses")?;
            }
            self.flags
                .show
                .then(|| solved.picture())
                .iter()
                .try_for_each(|picture| console.draw(picture))
        }))
    }

    fn census(
        &self,
        (rows, columns): (usize, usize),
        effort: &Effort,
    ) -> Result<Report<'_>, Failure> {
        if self.any || self.svg.is_some() {
            return Err(Failure::bad("census takes no --any or --svg"));
        }
        let census = lightsout::census(rows, columns, self.edges(), effort)?;
        let picture = self.flags.show.then(|| render::census_picture(&census));
        Ok(Box::new(move |console| {
            write_census(console, &census.sizes)?;
            picture.iter().try_for_each(|picture| console.draw(picture))
        }))
    }
}
