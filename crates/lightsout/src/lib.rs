//! Baekjoon 14939: the fewest presses that turn every light off, when a press toggles a light and
//! its neighbours.
//!
//! ```
//! use lightsout::{parse, solve, Edges, Effort};
//!
//! let lights = parse("#O#\nOOO\n#O#\n")?;
//! let solution = solve(&lights, Edges::Flat, &Effort::default())?.expect("it can be solved");
//! assert_eq!(solution.presses.count(), 1);
//! assert!(solution.presses.get(1, 1));
//! # Ok::<(), lightsout::Failure>(())
//! ```

mod board;
mod census;
mod chase;
mod gf2;
mod parse;
mod solve;
mod space;
#[cfg(feature = "spacing")]
mod spacing;
mod walsh;

pub use board::{Board, Edges};
pub use census::{census, Census};
pub use judge_io::{Effort, Failure, Status};
pub use parse::parse;
pub use search_core::Count;
pub use solve::{solve, solve_any, Solution};

/// The judge's output for the judge's input. It fails as [`parse`] and [`solve`] do.
pub fn judge(text: &str) -> Result<String, Failure> {
    let solution = solve(&parse(text)?, Edges::Flat, &Effort::default())?;
    Ok(solution.map_or("-1\n".to_owned(), |solution| format!("{}\n", solution.presses.count())))
}
