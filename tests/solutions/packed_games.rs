//! A packed game: a ring of cells, where a move steps either way and reaching cell 0 wins.

use search_core::{from_fn, Outcome, Reversible, Search};

fn main() -> Result<(), search_core::Error> {
    let ring = Reversible(from_fn(9, |n| [('+', (n + 1) % 9), ('-', (n + 8) % 9)]));
    let table = Search::new(&ring).outcome_table(|n| (n == 0).then_some(Outcome::Loss(0)))?;
    assert_eq!((table.outcome(1), table.outcome(2)), (Some(Outcome::Win(1)), Some(Outcome::Draw)));
    assert_eq!(table.best_move(&ring, 2), Some(('+', 3)));
    Ok(())
}
