//! English peg solitaire, up to symmetry. All 31 jumps take about 500 MiB.
//!
//! `cargo run --release --example peg_solitaire -- JUMPS`

#[path = "rules/pegs.rs"]
mod pegs;

use pegs::{representative, Pegs, CENTRE, START};
use search_core::sparse::Search;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let jumps = std::env::args().nth(1).map_or(Ok(31), |text| text.parse::<u32>());
    let jumps = jumps.or(Err("give a number of jumps"))?;
    let mut search = Search::new(Pegs).with_symmetry(representative).with_threads(2);
    let mut layers = search.layers([START])?;
    while layers.depth() < jumps && layers.advance()? {
        println!("jump {}: {} positions", layers.depth(), layers.size());
    }
    drop(layers);
    if jumps >= 31 {
        let solutions = search.count_paths([START], |&pegs| pegs == CENTRE)?;
        println!("solutions that end in the centre: {solutions}");
    }
    Ok(())
}
