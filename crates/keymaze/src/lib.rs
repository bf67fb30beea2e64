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

mod corridors;
mod graph;
mod locks;
mod maze;
mod parse;
mod reach;
mod route;
mod solve;
mod space;

pub use judge_io::{Effort, Failure, Status};
pub use maze::{Direction, Goal, Maze, Position};
pub use parse::parse;
pub use route::{Route, Walk};
pub use search_core::Count;
pub use solve::{solve, Method, Solver};

/// The judge's output for the judge's input. It fails as [`parse`] and [`solve`] do.
pub fn judge(text: &str) -> Result<String, Failure> {
    verdict(text, |solver| solver.fewest_moves())
}

/// For a bundle, which has room only for the search over cells. It is limited to 2^32 states.
#[doc(hidden)]
pub fn judge_packed(text: &str) -> Result<String, Failure> {
    verdict(text, |solver| solver.moves_by_cells())
}

fn verdict(
    text: &str,
    fewest: fn(&Solver) -> Result<Option<u64>, Failure>,
) -> Result<String, Failure> {
    let maze = parse(text, Goal::Exit)?;
    match fewest(&Solver::new(&maze, &Effort::default())?)? {
        Some(moves) => Ok(format!("{moves}\n")),
        None => Ok("-1\n".to_owned()),
    }
}
