//! A second opinion for the tests and for `cargo xtask`: plain solvers that share no code with the
//! product, and the inputs to try it on. They trust their input.

pub mod cargo;
pub mod dslr;
pub mod inputs;
pub mod keymaze;
pub mod lightsout;

/// A grid of characters.
pub type Grid = Vec<Vec<u8>>;

/// The rows of `text`, without any size line of two numbers.
pub fn grid(text: &str) -> Grid {
    text.lines().filter(|line| !line.contains(' ')).map(|line| line.bytes().collect()).collect()
}

/// The rows of `grid`, each ending in a newline.
pub fn text(grid: &[Vec<u8>]) -> String {
    grid.iter().flat_map(|row| row.iter().chain(b"\n")).map(|&byte| char::from(byte)).collect()
}

/// [`text`] under a line `ROWS COLUMNS`.
pub fn sized_text(grid: &[Vec<u8>]) -> String {
    format!("{} {}\n{}", grid.len(), grid.first().map_or(0, Vec::len), text(grid))
}

/// A number of moves as the judge prints it.
pub fn verdict(moves: Option<u64>) -> String {
    moves.map_or("-1\n".to_owned(), |moves| format!("{moves}\n"))
}

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/guide.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../../docs/guided.md")]
struct Guided;

#[cfg(doctest)]
#[doc = include_str!("../../docs/games.md")]
struct Games;
