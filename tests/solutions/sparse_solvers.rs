//! Single positions of a game: take one to three coins.

use search_core::sparse::{from_fn, Search};
use search_core::{Outcome, Turn};

fn main() -> Result<(), search_core::Error> {
    let heap = from_fn(|&coins: &i32, emit| (1..=coins.min(3)).for_each(|take| emit(take, coins - take)));
    let mut search = Search::new(heap);

    // Whoever cannot move loses.
    let mut solver = search.outcome_solver(|_| None);
    assert_eq!((solver.outcome(&1000)?, solver.wins(&100_001)?), (Outcome::Loss(500), true));
    assert_eq!(solver.best_move(&1002)?, Some((2, 1000)));

    // One player scores the square of each number taken.
    let solver = search.score_solver(|take| Turn::Continues(take * take), |_| None);
    let mut solver = solver.with_bounds(|&coins| coins..=3 * coins);
    assert_eq!((solver.score(&100)?, solver.reaches(&100, 299)?), (33 * 9 + 1, false));
    assert_eq!(solver.best_move(&100)?, Some((1, 99)));
    Ok(())
}
