//! The classic Klotski, and the questions that a designer asks of its graph.
//!
//! `cargo run --release --example klotski`

#[path = "rules/klotski.rs"]
mod klotski;

use klotski::{is_solved, Klotski, CLASSIC};
use search_core::{sparse, Search, Space};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut search = sparse::Search::new(Klotski);
    let path = search.path([CLASSIC], is_solved)?.ok_or("no solution")?;
    let slides =
        path.moves().iter().map(|(row, column, way)| format!(" {}{}{way}", row + 1, column + 1));
    println!("{} steps, by row and column:{}", path.distance(), String::from_iter(slides));
    println!("shortest solutions: {}", search.count_paths([CLASSIC], is_solved)?);

    let graph = search.graph([CLASSIC])?;
    println!("positions: {}", graph.state_count());
    let table = Search::new(&graph).distance_table(graph.numbers_where(is_solved))?;
    let hardest = table.max_distance().ok_or("no goal")?;
    println!("hardest starts: {}, at {hardest} steps", table.states_at(hardest).count());
    Ok(())
}
