//! A sparse game: take one to three coins, and whoever cannot move loses.

use search_core::sparse::{from_fn, Search};
use search_core::Outcome;

fn main() -> Result<(), search_core::Error> {
    let heap = from_fn(|&coins: &u32, emit| (1..=coins.min(3)).for_each(|take| emit(take, coins - take)));
    let mut search = Search::new(heap);
    let table = search.outcome_table([1002], |_| None)?;
    assert_eq!((table.outcome(&1000), table.iter().len()), (Some(Outcome::Loss(500)), 1003));
    assert_eq!(table.best_move(&1002), Some((2, 1000)));
    Ok(())
}
