//! A memory limit counts what states own on the heap.

use search_core::sparse::{from_fn, Search};
use search_core::{Error, Turn};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::Mutex;

/// Held by the test that is counting.
static COUNTING: Mutex<()> = Mutex::new(());
static ALIVE: AtomicU64 = AtomicU64::new(0);
static MOST_ALIVE: AtomicU64 = AtomicU64::new(0);

const BYTES: u64 = 4000;

/// A number, and `BYTES` on the heap. The living ones are counted.
#[derive(PartialEq, Eq, Hash)]
struct Page(u64, Vec<u8>);

impl Page {
    fn new(number: u64) -> Page {
        MOST_ALIVE.fetch_max(ALIVE.fetch_add(1, Relaxed) + 1, Relaxed);
        Page(number, vec![7; BYTES as usize])
    }
}

impl Clone for Page {
    fn clone(&self) -> Page {
        Page::new(self.0)
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        ALIVE.fetch_sub(1, Relaxed);
    }
}

#[test]
fn limit_is_met_within_a_factor_of_two() {
    const LIMIT: u64 = 16 << 20;
    let _alone = COUNTING.lock();
    let tree =
        from_fn(|page: &Page, emit| (0..3).for_each(|it| emit((), Page::new(3 * page.0 + it))));
    let start = || [Page::new(1)];
    for threads in [1, 2] {
        let mut search = Search::new(&tree).with_threads(threads).with_memory_limit(LIMIT);
        for query in 0..5 {
            MOST_ALIVE.store(0, Relaxed);
            let outcome = match query {
                0 => search.distance(start(), |_| false).map(drop),
                1 => search.costs(start(), |()| 1).map(drop),
                2 => search.count_all_paths(start(), |_| false).map(drop),
                3 => search.graph(start()).map(drop),
                _ => search.outcome_table(start(), |_| None).map(drop),
            };
            assert!(matches!(outcome, Err(Error::MemoryLimit { .. })), "{query}: {outcome:?}");
            let most = MOST_ALIVE.load(Relaxed) * BYTES;
            assert!((LIMIT / 2..2 * LIMIT).contains(&most), "{query}: {most}");
        }
    }
}

#[test]
fn solver_counts_what_the_positions_in_its_table_own() {
    const LIMIT: u64 = 4 << 20;
    let _alone = COUNTING.lock();
    let tree = from_fn(|page: &Page, emit| {
        (0..2).filter(|_| page.0 < 1 << 12).for_each(|it| emit(0, Page::new(2 * page.0 + it)));
    });
    MOST_ALIVE.store(0, Relaxed);
    let mut search = Search::new(tree).with_memory_limit(LIMIT);
    assert_eq!(search.score_solver(Turn::Continues, |_| None).score(&Page::new(1)), Ok(0));
    let most = MOST_ALIVE.load(Relaxed) * BYTES;
    assert!((LIMIT / 4..LIMIT).contains(&most), "{most}");
}
