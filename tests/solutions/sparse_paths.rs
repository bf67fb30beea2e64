//! Every sparse query, on switches.

use search_core::sparse::{from_fn, Reversible, Search};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let switches = from_fn(|&on: &u64, emit| (0..17).for_each(|bit| emit(bit, on ^ 1 << bit)));
    let mut search = Search::new(Reversible(switches)).with_threads(2).with_memory_limit(1 << 30);
    let (all, left) = ((1 << 17) - 1, |on: &u64| (on ^ 6).count_ones().into());
    let path = search.path([0], |&on| on == all)?;
    assert_eq!(path.as_ref().map(|path| path.moves().to_vec()), Some(Vec::from_iter(0..17)));
    assert_eq!(search.path_between(0, all)?, path);
    assert_eq!(search.count_paths([0], |&on| on == 15)?.exact(), Some(24));
    assert_eq!(search.cheapest_path([0], |bit| bit, |&on| on == 6)?.map(|found| found.0), Some(3));
    assert_eq!(search.astar([0], |_| 1, left, |&on| on == 6)?.map(|found| found.0), Some(2));
    assert_eq!(search.idastar([0], |_| 1, left, |&on| on == 6)?.map(|found| found.0), Some(2));
    let graph = search.graph([0])?;
    assert_eq!(graph.number(graph.state(9)), Some(9));
    graph.write_dot(std::io::sink(), u64::to_string, |_| String::new())?;
    assert_eq!(search.with_symmetry(|on| on.count_ones().into()).layer_sizes([0])?, [1; 18]);
    Ok(())
}
