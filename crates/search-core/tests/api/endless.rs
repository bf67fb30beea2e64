//! An endless space, when the system itself runs out of memory.

#![cfg(target_os = "linux")]

use search_core::sparse::{from_fn, Search};
use search_core::Error;
use std::process::Command;

/// Whether this is the test's second run, under `ulimit -v`. If not, it makes that run.
fn is_memory_short(test: &str) -> bool {
    if std::env::var_os("MEMORY_IS_SHORT").is_some() {
        return true;
    }
    let mut again = Command::new("sh");
    // Alone, a test runs on the main thread, whose heap grows in far fewer system calls.
    again.args(["-c", r#"ulimit -v 200000 && exec "$0" "$1" --test-threads=1"#]);
    again.arg(std::env::current_exe().unwrap()).arg(test);
    let output = again.env("MEMORY_IS_SHORT", "1").output().unwrap();
    let passed = String::from_utf8_lossy(&output.stdout).contains("1 passed");
    assert!(passed && output.status.success(), "{output:?}");
    false
}

fn assert_out_of_memory(outcomes: &[Result<(), Error>]) {
    let is_refused = |outcome| matches!(outcome, &Err(Error::OutOfMemory { .. }));
    assert!(outcomes.iter().all(is_refused), "{outcomes:?}");
}

#[test]
fn refusal_by_the_system_is_an_error() {
    if !is_memory_short("refusal_by_the_system_is_an_error") {
        return;
    }
    let tree = from_fn(|state: &[u64; 8], emit| {
        (0..2).for_each(|side| emit((), state.map(|n| 2 * n + side)));
    });
    for threads in [1, 2] {
        let (mut search, start) = (Search::new(&tree).with_threads(threads), [[1; 8]]);
        assert_out_of_memory(&[
            search.path(start, |_| false).map(drop),
            search.count_paths(start, |_| false).map(drop),
            search.astar(start, |()| 1, |_| 0, |_| false).map(drop),
            search.graph(start).map(drop),
        ]);
    }
}

#[test]
fn states_that_own_memory_do_not_abort_the_program() {
    if !is_memory_short("states_that_own_memory_do_not_abort_the_program") {
        return;
    }
    let shelves = from_fn(|shelves: &Vec<String>, emit| {
        for shelf in 0..shelves.len() {
            let mut next = shelves.clone();
            next[shelf].push('b');
            emit((), next);
        }
    });
    for threads in [1, 2] {
        let mut search = Search::new(&shelves).with_threads(threads);
        let start = || [vec!["a".repeat(40); 12]];
        assert_out_of_memory(&[
            search.distance(start(), |_| false).map(drop),
            search.costs(start(), |()| 1).map(drop),
            search.count_all_paths(start(), |_| false).map(drop),
        ]);
    }
}
