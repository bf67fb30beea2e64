//! Every layer of the four-peg Towers of Hanoi. Sixteen discs are 2^32 states.
//!
//! `cargo run --release --example hanoi -- DISCS`

#[path = "rules/hanoi.rs"]
mod hanoi;

use hanoi::Hanoi;
use search_core::Search;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let discs = std::env::args().nth(1).map_or(Ok(12), |text| text.parse());
    let discs = discs.ok().filter(|discs| (1..=16).contains(discs)).ok_or("give 1 to 16 discs")?;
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
