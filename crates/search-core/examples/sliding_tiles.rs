//! Solves any 3×3 or 3×4 sliding puzzle from a distance table, which the first run builds and saves.
//!
//! `cargo run --release --example sliding_tiles -- tiles.table 8 7 6 0 4 1 2 5 3`
//!
//! Give the board row by row, with 0 for the gap. The goal has the gap first and the tiles in order.

#[path = "rules/tiles.rs"]
mod tiles;

use search_core::{Permutation, Reversible, Search, Table};
use std::{error::Error, path::Path};
use tiles::Tiles;

const USAGE: &str = "give a table file, then each of 0 to 8, or of 0 to 11, once";

fn solve<const CELLS: usize>(file: &str, board: [u8; CELLS]) -> Result<(), Box<dyn Error>> {
    if (0..CELLS as u8).any(|tile| !board.contains(&tile)) {
        return Err(USAGE.into());
    }
    let name = "sliding tiles in three rows, gap first";
    if !Path::new(file).try_exists()? {
        Search::new(Reversible(Tiles::<CELLS>))
            .with_threads(2)
            .distance_table([0])?
            .save(file, name)?;
    }
    let table = Table::load(file, name, &Tiles::<CELLS>).map_err(|error| error.to_string())?;
    match table.path(&Tiles::<CELLS>, Permutation::rank(board))? {
        Some(path) => println!("{} moves: slide {:?}", path.distance(), path.moves()),
        None => println!("this board cannot be solved"),
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let file = arguments.next().ok_or(USAGE)?;
    let board: Vec<u8> =
        arguments.map(|tile| tile.parse().or(Err(USAGE))).collect::<Result<_, _>>()?;
    match <[u8; 9]>::try_from(board) {
        Ok(board) => solve(&file, board),
        Err(board) => solve::<12>(&file, board.try_into().or(Err(USAGE))?),
    }
}
