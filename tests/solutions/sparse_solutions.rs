//! Every optimal solution, on switches.

use search_core::sparse::{from_fn, Backwards, Reversible, Search};
use std::ops::ControlFlow::Continue;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let switches = from_fn(|&on: &u64, emit| (0..5).for_each(|bit| emit(bit, on ^ 1 << bit)));
    let mut search = Search::new(&switches);
    let all = search.solutions([0], |_| 1, |_| 0, |&on| on == 7)?.ok_or("no solution")?;
    assert_eq!((all.cost(), all.count().exact(), all.states().len()), (3, Some(6), 8));
    assert_eq!((all.paths().count(), all.moves_from(&1).count()), (6, 2));
    all.write_dot(std::io::sink(), u64::to_string, |_| String::new())?;
    let mut dearest = 0;
    search.visit_by_cost([0], |bit| bit, |_, cost| {
        dearest = cost;
        Continue(())
    })?;
    assert_eq!(dearest, 10);
    assert_eq!(Search::new(Backwards(Reversible(switches))).layer_sizes([0])?, [1, 5, 10, 10, 5, 1]);
    Ok(())
}
