//! Every layer of the four-peg Towers of Hanoi. Sixteen discs are 2^32 states.
//!
//! `cargo run --release --example hanoi -- DISCS`

#[path = "rules/hanoi.rs"]
mod hanoi;
mod tool;

use clap::Parser;
use hanoi::Hanoi;
use search_core::Search;

/// Prints the depth and the widest layer of the Towers of Hanoi with four pegs
#[derive(Parser)]
struct Arguments {
    #[arg(default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..=16))]
    discs: u32,
}

fn main() -> std::process::ExitCode {
    tool::report(run(Arguments::parse().discs))
}

fn run(discs: u32) -> tool::Fallible<()> {
    let tower = Hanoi::new(discs);
    let mut search = Search::new(&tower);
    let sizes = search.layer_sizes([0])?;
    println!("last depth: {}", sizes.len() - 1);
    println!("widest layer: {}", sizes.iter().max().unwrap_or(&0));
    if discs <= 12 {
        let is_goal = |state| state == tower.goal();
        println!("moves to another peg: {}", search.distance([0], is_goal)?.ok_or("no way")?);
        println!("shortest solutions: {}", search.count_paths([0], is_goal)?);
    }
    Ok(())
}
