//! An endless space, when the system itself runs out of memory.

#![cfg(target_os = "linux")]

use search_core::sparse::{from_fn, Search};
use search_core::Error;
use std::process::Command;

#[test]
fn refusal_by_the_system_is_an_error() {
    if std::env::var_os("MEMORY_IS_SHORT").is_none() {
        let mut again = Command::new("sh");
        again
            .args(["-c", r#"ulimit -v 200000 && exec "$0" refusal_by_the_system"#])
            .arg(std::env::current_exe().unwrap());
        let output = again.env("MEMORY_IS_SHORT", "1").output().unwrap();
        let passed = String::from_utf8_lossy(&output.stdout).contains("1 passed");
        return assert!(passed && output.status.success(), "{output:?}");
    }
    let tree = from_fn(|state: &[u64; 8], emit| {
        (0..2).for_each(|side| emit((), state.map(|n| 2 * n + side)));
    });
    for threads in [1, 2] {
        let (mut search, start) = (Search::new(&tree).with_threads(threads), [[1; 8]]);
        let outcomes = [
            search.path(start, |_| false).map(drop),
            search.count_paths(start, |_| false).map(drop),
            search.astar(start, |()| 1, |_| 0, |_| false).map(drop),
            search.graph(start).map(drop),
        ];
        assert!(outcomes.iter().all(|outcome| matches!(outcome, Err(Error::OutOfMemory { .. }))));
    }
}
