//! The `keymaze` program.

mod render;

use clap::Parser;
use judge_io::cli::{run, Flags, Report};
use keymaze::{Effort, Failure, Goal, Maze, Route, Solver};
use render::{Solved, Story};
use std::path::PathBuf;
use std::process::ExitCode;

const FORMAT: &str = "\
Input: an optional line `ROWS COLUMNS`, then a map of up to 4096 by 4096:
  . floor   # wall   a-z keys   A-Z doors   0 or @ the start   1 an exit
Output: the fewest moves to an exit, or -1. --route spells them with U, R, D and L;
with several robots it reads `1:LLL 2:RR`, numbering the starts in reading order.

Example:
  $ echo a0A1 | keymaze --route
  4
  LRRR";

/// The fewest moves through a maze of keys and doors (Baekjoon 1194)
#[derive(Parser)]
#[command(version, after_help = FORMAT)]
struct Arguments {
    #[command(flatten)]
    flags: Flags,
    /// Save the picture as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Collect every key instead; several starts are robots that share their keys
    #[arg(long, conflicts_with = "count")]
    collect: bool,
}

fn main() -> ExitCode {
    let arguments = &Arguments::parse();
    let flags = &arguments.flags;
    let maze = flags.check_svg(arguments.svg.as_deref()).and_then(|()| {
        flags.read("a map such as `a.0A1`", |text| keymaze::parse(text, arguments.goal()))
    });
    run(flags, maze, |maze, effort| arguments.solve(&maze, effort))
}

impl Arguments {
    fn goal(&self) -> Goal {
        if self.collect {
            Goal::Collect
        } else {
            Goal::Exit
        }
    }

    fn solve(&self, maze: &Maze, effort: &Effort) -> Result<Report<'_>, Failure> {
        let (flags, solver) = (&self.flags, Solver::new(maze, effort)?);
        let solved = if flags.route || flags.json || flags.show || self.svg.is_some() {
            let route = solver.route()?;
            Solved { moves: route.as_ref().map(Route::moves), route }
        } else {
            Solved { moves: solver.fewest_moves()?, route: None }
        };
        let count = flags.count.then(|| solver.count()).transpose()?;
        let story = || Story::new(maze, self.goal(), &solver, solved.route.as_ref());
        self.svg.iter().try_for_each(|file| story().save_svg(file))?;
        let picture = flags.show.then(|| story().picture());
        Ok(Box::new(move |console| {
            console.answer(&solved, count)?;
            picture.iter().try_for_each(|picture| console.draw(picture))
        }))
    }
}
