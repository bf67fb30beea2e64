//! The `dslr` program.

mod render;

use clap::{Parser, Subcommand};
use dslr::{Effort, Failure, Puzzle, Register};
use judge_io::cli::{parse_numbers, run, write_census, Flags, Report};
use std::process::ExitCode;

const FORMAT: &str = "\
Input: an optional line with the number of pairs, then one pair `A B` or `A,B` a line.
D doubles, S subtracts one, and L and R rotate the digits, leading zeros included.
Output: a line of commands for each pair, first in the order D, S, L, R.

Example:
  $ echo 1234 3412 | dslr --route
  LL
  1234 2341 3412";

/// The shortest commands that turn one register value into another (Baekjoon 9019)
#[derive(Parser)]
#[command(version, after_help = FORMAT, disable_help_subcommand = true)]
struct Arguments {
    #[command(flatten)]
    flags: Flags,
    /// The width of the register, 1 to 9
    #[arg(long, global = true, value_name = "N", default_value = "4", value_parser = register)]
    digits: Register,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Print `DEPTH COUNT` for each number of commands
    Census {
        /// The value to start from
        #[arg(long, value_name = "A", default_value_t = 0)]
        from: u32,
    },
}

fn register(text: &str) -> Result<Register, &'static str> {
    text.parse().ok().and_then(Register::new).ok_or("expected 1 to 9")
}

fn main() -> ExitCode {
    let arguments = &Arguments::parse();
    let flags = &arguments.flags;
    if let Some(Command::Census { from }) = arguments.command {
        return run(flags, &flags.check_census(), |(), effort| arguments.census(from, effort));
    }
    let parse = |text: &str| dslr::parse(text, arguments.digits);
    let puzzle = flags.read("pairs such as `1234 3412`", |text| parse_numbers(text, parse));
    run(flags, &puzzle, |puzzle, effort| arguments.solve(puzzle, effort))
}

impl Arguments {
    fn solve(&self, puzzle: &Puzzle, effort: &Effort) -> Result<Report<'_>, Failure> {
        let routes = dslr::solve(puzzle, effort)?;
        let counts = if self.flags.count { dslr::count(puzzle, effort)? } else { Vec::new() };
        Ok(Box::new(move |console| {
            for (index, route) in routes.iter().enumerate() {
                console.answer(&render::Printed(route), counts.get(index).copied())?;
            }
            routes.iter().try_for_each(|route| {
                console.show(|canvas| render::route_picture(canvas, route, self.digits))
            })
        }))
    }

    fn census(&self, from: u32, effort: &Effort) -> Result<Report<'_>, Failure> {
        let census = dslr::census(self.digits, from, effort)?;

        Ok(Box::new(move |console| {
            write_census(console, &census.sizes)?;
            console.show(|canvas| render::census_picture(canvas, &census))
        }))
    }
}
