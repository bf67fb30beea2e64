//! The sparse queries that give a value for each state, on ten stairs that are taken by ones or twos.

use search_core::sparse::{from_fn, Search};

fn main() -> Result<(), search_core::Error> {
    let up = from_fn(|&n: &u32, emit| (n + 1..=10).take(2).for_each(|next| emit(next - n, next)));
    let stairs = up.with_predecessors(|&n, emit| (n.saturating_sub(2)..n).for_each(emit));
    let mut search = Search::new(stairs);
    assert_eq!(search.regions([9, 7])?, [[9, 10], [7, 8]]);
    assert_eq!(search.distances([0])?.get(&10), Some(&5));
    assert_eq!(search.distances_within([0], 1)?.len(), 3);
    assert_eq!(search.costs([0], |step| step * step)?[&10], 10);
    assert_eq!(search.costs_within([0], |step| step, 3)?.iter().count(), 4);
    // The eleventh Fibonacci number.
    assert_eq!(search.count_all_paths([0], |&n| n == 10)?.exact(), Some(89));
    let most = |_: &u32, after: &[(u32, u32)]| after.iter().map(|it| it.1 + 1).max().unwrap_or(0);
    assert_eq!(search.values([0], most)?[&0], 10);
    Ok(())
}
