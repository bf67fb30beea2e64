//! Solves any 3×3 or 3×4 sliding puzzle from a distance table, which the first run builds and saves.
//!
//! `cargo run --release --example sliding_tiles -- --gap-first tiles.table 8 7 6 0 4 1 2 5 3`

#[path = "tool/tiles.rs"]
mod notation;
#[path = "rules/tiles.rs"]
mod tiles;
mod tool;

use clap::Parser;
use notation::{add_tile, Goal};
use search_core::{Permutation, Reversible, Search, Table};
use std::io::{stdout, Write};
use tiles::Tiles;
use tool::Fallible;

/// Prints the tiles to slide.
#[derive(Parser)]
struct Options {
    /// Where the table is kept. One serves both goals
    table: std::path::PathBuf,
    /// The board of three rows, row by row, with 0, x or _ for the gap
    tiles: Vec<String>,
    #[command(flatten)]
    goal: Goal,
}

impl Options {
    fn run(&self) -> Fallible<()> {
        let text = self.tiles.join("\n");
        let rows = text.split(['\n', ';', '/']).map(tool::words).collect::<Result<Vec<_>, _>>()?;
        let widths = Vec::from_iter(rows.iter().map(Vec::len).filter(|&width| width > 0));
        let has_rows = widths.len() > 1 && widths.iter().any(|&width| width > 1);
        if has_rows && widths != [widths[0]; 3] {
            return Err(format!("a board has 3 equal rows, and this one has {widths:?}").into());
        }
        let words = rows.concat();
        match words.len() {
            9 => self.solve::<9>(&words),
            12 => self.solve::<12>(&words),
            found => Err(format!(
                "found {found} tiles after the table file; expected each of 0 to 8, or of 0 to 11, once"
            )
            .into()),
        }
    }

    fn solve<const CELLS: usize>(&self, words: &[String]) -> Fallible<()> {
        let mut tiles = Vec::new();
        for (word, cell) in words.iter().zip(1..) {
            add_tile(&mut tiles, word, CELLS as u8)
                .map_err(|cause| format!("cell {cell}: {cause}"))?;
        }
        let board = self.goal.with_gap_first(<[u8; CELLS]>::try_from(&tiles[..])?);
        let name = "sliding tiles in three rows, gap first";
        if !self.table.try_exists()? {
            let mut search = Search::new(Reversible(Tiles::<CELLS>)).with_threads(2);
            search.distance_table([0])?.save(&self.table, name)?;
        }
        let table = Table::load(&self.table, name, &Tiles::<CELLS>)?;
        let Some(path) = table.path(&Tiles::<CELLS>, Permutation::rank(board))? else {
            return Ok(writeln!(stdout(), "this board cannot be solved")?);
        };
        let slides =
            Vec::from_iter(path.moves().iter().map(|&tile| self.goal.renamed(tile, CELLS)));
        Ok(writeln!(stdout(), "{} moves: slide {slides:?}", path.distance())?)
    }
}

fn main() -> std::process::ExitCode {
    tool::report(Options::parse().run())
}
