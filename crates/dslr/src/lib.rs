//! Baekjoon 9019: the shortest commands that turn one register value into another.
//!
//! ```
//! use dslr::{parse, solve, Effort, Register};
//!
//! let puzzle = parse("2\n1234 3412\n1 16\n", Register::JUDGE)?;
//! let routes = solve(&puzzle, &Effort::default())?;
//! let commands: Vec<String> = routes.iter().map(|route| route.to_string()).collect();
//! assert_eq!(commands, ["LL", "DDDD"]);
//! # Ok::<(), dslr::Failure>(())
//! ```

mod census;
mod parse;
mod route;
mod solve;
mod space;

pub use census::{census, Census};
pub use judge_io::{Effort, Failure, Status};
pub use parse::{parse, Puzzle};
pub use route::{Route, Routes};
pub use search_core::Count;
pub use solve::{count, solve};
pub use space::{Command, Register};

/// The judge's output for the judge's input. It fails as [`parse`] and [`solve`] do.
pub fn judge(text: &str) -> Result<String, Failure> {
    let routes = solve(&parse(text, Register::JUDGE)?, &Effort::default())?;
    let mut output = String::new();
    for route in routes.iter() {
        output.extend(route.commands().iter().map(|command| command.letter()));
        output.push('\n');
    }
    Ok(output)
}
