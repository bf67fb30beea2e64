//! How many positions of the 2×2×2 cube need each number of turns.
//!
//! `cargo run --release --example pocket_cube`

#[allow(dead_code)]
#[path = "rules/cube.rs"]
mod cube;

use cube::Cube;
use search_core::{Error, Search};

fn main() -> Result<(), Error> {
    let mut search = Search::new(Cube::<9>::pocket(&[1, 2, 3])).with_threads(2);
    println!("a half turn is one move: {:?}", search.layer_sizes([0])?);
    let mut search = Search::new(Cube::<6>::pocket(&[1, 3])).with_threads(2);
    println!("quarter turns: {:?}", search.layer_sizes([0])?);
    Ok(())
}
