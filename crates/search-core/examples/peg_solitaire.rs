//! English peg solitaire, up to symmetry. All 31 jumps take about 500 MiB.
//!
//! `cargo run --release --example peg_solitaire -- JUMPS`

#[path = "rules/pegs.rs"]
mod pegs;
mod tool;

use clap::Parser;
use pegs::{representative, Pegs, CENTRE, START};
use search_core::sparse::Search;

/// Prints the positions of English peg solitaire after each jump
#[derive(Parser)]
struct Arguments {
    #[arg(default_value_t = 31)]
    jumps: u32,
}

fn main() -> std::process::ExitCode {
    tool::report(run(Arguments::parse().jumps))
}

fn run(jumps: u32) -> tool::Fallible<()> {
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
