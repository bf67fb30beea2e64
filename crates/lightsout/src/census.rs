//! How many presses every solvable board of one size needs.

use crate::space::Toggles;
use crate::{Board, Edges};
use judge_io::{Effort, Failure};

/// The layers around the dark board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// How many boards need each number of presses, from zero up.
    pub sizes: Vec<u64>,
    /// A board that needs the most.
    pub hardest: Board,
}

/// Searches every board of a size, in three bits a board.
///
/// It fails on a size with no cells or over 32, or for want of memory.
pub fn census(
    rows: usize,
    columns: usize,
    edges: Edges,
    effort: &Effort,
) -> Result<Census, Failure> {
    let lights = rows.saturating_mul(columns);
    if lights == 0 {
        return Err(Failure::bad(format!("{rows}x{columns} has no cells; expected at least 1x1")));
    }
    if lights > 32 {
        let message =
            format!("{rows}x{columns} is past the census limit of 32 cells; use a smaller size");
        return Err(Failure::limit(message));
    }
    let touch = |a: usize, b: usize, length| {
        a.abs_diff(b) == 1 || (edges.join(length) && a.abs_diff(b) == length - 1)
    };
    let toggles = |press: usize, cell: usize| match (
        press / columns == cell / columns,
        press % columns == cell % columns,
    ) {
        (true, true) => true,
        (true, false) => touch(press % columns, cell % columns, columns),
        (false, true) => touch(press / columns, cell / columns, rows),
        (false, false) => false,
    };
    let pattern = |press| (0..lights).map(|cell| u32::from(toggles(press, cell)) << cell).sum();
    let space = Toggles { lights, patterns: (0..lights).map(pattern).collect() };
    effort.ask(&mut effort.search(space), |search| {
        let mut layers = search.layers([0])?;
        let mut sizes = vec![layers.size()];
        while layers.advance()? {
            sizes.push(layers.size());
        }
        let state = u64::from(layers.states().min().unwrap_or(0));
        let mut hardest = Board::blank(rows, columns);
        for (row, word) in hardest.words.iter_mut().enumerate() {
            *word = state >> (row * columns) & ((1 << columns) - 1);
        }
        Ok(Census { sizes, hardest })
    })
}
