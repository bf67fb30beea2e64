//! Baekjoon 1194: the fewest moves through a maze of keys and doors, to an exit or to every key.
//!
//! ```
//! use keymaze::{parse, solve, Effort, Goal};
//!
//! let maze = parse("a0A1", Goal::Exit)?;
//! let route = solve(&maze, &Effort::default())?.expect("there is a way out");
//! assert_eq!((route.moves(), route.to_string()), (4, "LRRR".to_owned()));
//! # Ok::<(), keymaze::Failure>(())
//! ```

mod estimate;
mod floor;
mod hops;
mod key_sets;
mod landmarks;
mod map;
mod parse;
mod route;
mod solo;
mod solve;
mod space;
mod team;
mod ties;

use map::reach::Reach;

pub use judge_io::{Effort, Failure, Status};
pub use map::maze::{Direction, Goal, Maze, Position};
pub use parse::parse;
pub use route::{Route, Walk};
pub use search_core::Count;
pub use solve::{solve, Solver};

/// The judge's output for the judge's input. It fails as [`parse`] and [`solve`] do.
pub fn judge(text: &str) -> Result<String, Failure> {
    let (maze, effort) = (&parse(text, Goal::Exit)?, &Effort::default());
    let reach = Reach::of(maze, effort)?;
    let moves = match reach.locks(maze) {
        Some(locks) => {
            let cells = landmarks::landmark_cells(maze, &reach, &locks);
            solo::Solo::plan(maze, locks, cells, effort)?.distance_to_goal(effort)?
        }
        None => None,
    };
    Ok(moves.map_or("-1\n".to_owned(), |moves| format!("{moves}\n")))
}
