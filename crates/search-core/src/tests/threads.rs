//! Threads do take part, and only where they should.

use crate::{from_fn, Search};
use std::collections::HashSet;
use std::sync::{Condvar, Mutex};
use std::thread::current;
use std::time::Duration;

/// The threads that expand a hub's `width` leaves. The first leaf waits for `expected` of them.
fn workers(threads: usize, width: u32, expected: usize) -> usize {
    let (seen, joined) = (Mutex::new(HashSet::new()), Condvar::new());
    let space =
        from_fn(1 << 17, |state| {
            let mut seen = seen.lock().unwrap();
            if seen.insert(current().id()) {
                joined.notify_all();
            }
            if state == 1 {
                drop(joined.wait_timeout_while(seen, Duration::from_secs(60), |seen| {
                    seen.len() < expected
                }));
            }
            (1..=if state == 0 { width } else { 0 }).map(|leaf| ((), leaf))
        });
    let mut search = Search::new(&space).with_threads(threads);
    assert_eq!(search.layer_sizes([0]), Ok(vec![1, width.into()]));
    seen.lock().unwrap().len()
}

#[test]
fn wide_layers_are_shared_and_thin_ones_are_not() {
    assert_eq!(workers(2, 100_000, 2), 2);
    assert_eq!(workers(1, 100_000, 1), 1);
    assert_eq!(workers(0, 100_000, 1), 1);
    assert_eq!(workers(2, 30_000, 1), 1);
}
