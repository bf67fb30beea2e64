//! Solves any 3×3 or 3×4 sliding puzzle from a distance table, which the first run builds and saves.
//!
//! `cargo run --release --example sliding_tiles -- tiles.table 8 7 6 0 4 1 2 5 3`

#[path = "rules/tiles.rs"]
mod tiles;
mod tool;

use clap::Parser;
use search_core::{Permutation, Reversible, Search, Table};
use std::io::{stdout, Write};
use tiles::Tiles;
use tool::Fallible;

const USAGE: &str = "give a table file, then each of 0 to 8, or of 0 to 11, once";

/// Prints the tiles to slide. The goal has the gap first, and the tiles in order.
#[derive(Parser)]
struct Options {
    /// Where the table is kept. One serves both goals
    table: std::path::PathBuf,
    /// The board of three rows, row by row, with 0 for the gap
    #[arg(value_delimiter = ',')]
    tiles: Vec<u8>,
    /// Put the goal's gap last
    #[arg(long)]
    gap_last: bool,
}

impl Options {
    fn solve<const CELLS: usize>(&self) -> Fallible<()> {
        let (mut board, cells) = (<[u8; CELLS]>::try_from(&self.tiles[..])?, CELLS as u8);
        if (0..cells).any(|tile| !board.contains(&tile)) {
            return Err(USAGE.into());
        }
        // Turning a board end for end, and numbering its tiles backwards, makes one goal the other.
        let renamed = |tile| if self.gap_last { (cells - tile) % cells } else { tile };
        if self.gap_last {
            board.reverse();
        }
        let name = "sliding tiles in three rows, gap first";
        if !self.table.try_exists()? {
            let mut search = Search::new(Reversible(Tiles::<CELLS>)).with_threads(2);
            search.distance_table([0])?.save(&self.table, name)?;
        }
        let table = Table::load(&self.table, name, &Tiles::<CELLS>)?;
        let Some(path) = table.path(&Tiles::<CELLS>, Permutation::rank(board.map(renamed)))? else {
            return Ok(writeln!(stdout(), "this board cannot be solved")?);
        };
        let slides = Vec::from_iter(path.moves().iter().copied().map(renamed));
        Ok(writeln!(stdout(), "{} moves: slide {slides:?}", path.distance())?)
    }
}

fn main() -> std::process::ExitCode {
    let options = Options::parse();
    tool::report(match options.tiles.len() {
        9 => options.solve::<9>(),
        12 => options.solve::<12>(),
        _ => Err(USAGE.into()),
    })
}
