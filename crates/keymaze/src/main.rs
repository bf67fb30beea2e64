//! The `keymaze` program.

mod render;

use clap::Parser;
use judge_io::cli::{run, Cells, Flags, GridFlags, GridFormat, Report};
use judge_io::lines;
use keymaze::{Effort, Failure, Goal, Maze, Solver};
use render::{Solved, Story};
use std::process::ExitCode;

const FORMAT: &str = "\
Input: an optional line `ROWS COLUMNS`, then a map of up to 4096 by 4096:
  . floor   # wall   a-z keys   A-Z doors   0 or @ the start   1 an exit
A JSON array of the rows will do too, such as [\"@.a\",\"##.\"].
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
    #[command(flatten)]
    grid: GridFlags,
    /// Collect every key instead; several starts are robots that share their keys
    #[arg(long, conflicts_with = "count")]
    collect: bool,
    /// Wall off the start, and put a robot on each of its diagonals
    #[arg(long, requires = "collect")]
    split: bool,
}

fn main() -> ExitCode {
    let arguments = &Arguments::parse();
    let (flags, goal) =
        (&arguments.flags, if arguments.collect { Goal::Collect } else { Goal::Exit });
    let finish = if arguments.split { Maze::split } else { Ok };
    let format = GridFormat {
        noun: "map",
        prompt: "a map such as `a.0A1`",
        cells: Cells::Marks,
        parse: &|text| parse(text, goal).and_then(finish),
        rows_of: Maze::rows,
    };
    let mazes = arguments.grid.read(flags, &format);
    run(flags, &mazes, |mazes, effort| arguments.solve(mazes, goal, effort))
}

/// The puzzles that start at `@` and have no exit ask for every key, so `-1` would mislead.
fn parse(text: &str, goal: Goal) -> Result<Maze, Failure> {
    let maze = keymaze::parse(text, goal)?;
    if goal == Goal::Exit && maze.has_keys_but_no_exit() {
        if let Some(start) = lines(text).find_map(|row| Some(row.place(row.text.find('@')?))) {
            let message = "the map has keys but no exit; to collect them all, add --collect";
            return Err(Failure::bad(message).at(start));
        }
    }
    Ok(maze)
}

impl Arguments {
    fn solve<'a>(
        &self,
        mazes: &'a [Maze],
        goal: Goal,
        effort: &'a Effort,
    ) -> Result<Report<'a>, Failure> {
        let (flags, svg, mut answers) = (&self.flags, &self.grid.svg, Vec::new());
        for maze in mazes {
            let (solver, is_drawn) = (Solver::new(maze, effort)?, flags.show || svg.is_some());
            let (route, count) = match (flags.route || flags.json || is_drawn, flags.count) {
                (_, true) => solver.route_and_count().map(|(route, count)| (route, Some(count)))?,
                (true, false) => (solver.route()?, None),
                (false, false) => (None, None),
            };
            let moves =
                route.as_ref().map_or_else(|| solver.fewest_moves(), |it| Ok(Some(it.moves())))?;
            let solved = Solved { moves, route };
            let story = is_drawn
                .then(|| Story::new(maze, goal, solver, solved.route.as_ref()).map(Box::new))
                .transpose()?;
            svg.iter().zip(&story).try_for_each(|(file, story)| story.save_svg(file))?;
            judge_io::reserve(&mut answers, 1)?;
            answers.push((solved, count, story));
        }
        Ok(Box::new(move |console| {
            for (solved, count, story) in answers {
                console.answer(&solved, count)?;
                story
                    .into_iter()
                    .try_for_each(|story| console.show(|canvas| story.picture(canvas)))?;
            }
            Ok(())
        }))
    }
}
