//! The packed queries that find paths, on eighteen switches.

use search_core::{from_fn, Reversible, Search};

fn main() -> Result<(), search_core::Error> {
    let all = (1 << 18) - 1;
    let switches = from_fn(1 << 18, |on| (0..18).map(move |bit| (bit, on ^ 1 << bit)));
    let mut search = Search::new(Reversible(switches)).with_threads(2).with_memory_limit(1 << 30);
    let path = search.path([0], |on| on == all)?;
    assert_eq!(path.as_ref().map(|path| path.moves().to_vec()), Some(Vec::from_iter(0..18)));
    assert_eq!(search.path_between(0, all)?, path);
    search.paths_between(&[(0, all)], |_, shared| assert_eq!(shared, path.as_ref()))?;
    assert_eq!(search.count_between(0, 15)?.exact(), Some(24));
    assert_eq!(search.cheapest_path([0], |bit| bit, |on| on == 6)?.map(|found| found.0), Some(3));
    Ok(())
}
