//! Layers wide enough that threads do nearly all the work, and the table grows under them.

use crate::sparse::{from_fn, Reversible, Search};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[test]
fn rounds_are_kept_and_give_the_first_goal() {
    let calls = AtomicU32::new(0);
    let switches = from_fn(|&on: &u32, emit| {
        calls.fetch_add(1, Relaxed);
        (0..14).for_each(|bit| emit(bit, on ^ 1 << bit));
    });
    let mut search = Search::new(Reversible(&switches)).with_threads(2);
    (search.budget.tuning.task_length, search.budget.tuning.shared_width) = (1024, 8);
    let binomials = [1, 14, 91, 364, 1001, 2002, 3003, 3432, 3003, 2002, 1001, 364, 91, 14, 1];
    assert_eq!(search.layer_sizes([0]).unwrap(), binomials);
    assert!(calls.load(Relaxed) < (1 << 14) * 9 / 8, "a round that is undone expands twice");
    for goal in [0x007F, 0x1555, 0x2AAA, 0x3F80, 0x3C07] {
        let path = search.path([0], |&on| on == goal).unwrap().unwrap();
        assert_eq!(path.moves(), Vec::from_iter((0..14).filter(|bit| goal >> bit & 1 == 1)));
        assert_eq!(search.path_between(0, goal), Ok(Some(path)));
    }
}
