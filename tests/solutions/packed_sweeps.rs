//! The packed queries that visit every state, with the checks and the ways of packing.

use search_core::*;

fn main() -> Result<(), Error> {
    let switches = Reversible(from_fn(16, |on| (0..4).map(move |bit| (bit, on ^ 1 << bit))));
    check_space(&switches, 0..16)?;
    check_predecessors(&switches, 0..16)?;
    let mut search = Search::new(switches).with_max_depth(9);
    assert_eq!(search.layer_sizes([0])?, [1, 4, 6, 4, 1]);
    assert_eq!(search.layers([3])?.states().collect::<Vec<_>>(), [3]);
    assert_eq!(search.distance([0], |on| on == 7)?, Some(3));
    assert_eq!(search.dead_ends([0], |on| on == 7)?, []);
    let table = search.distance_table([15])?;
    assert_eq!(table.path(&switches, 12)?.map(|path| path.moves().to_vec()), Some(vec![0, 1]));

    let radix = Radix::new([3, Permutation::<3>::COUNT])?;
    let state = radix.pack([2, Permutation::rank([2, 1, 0])]);
    assert_eq!((state, Permutation::unrank(radix.unpack(state)[1])), (17, [2, 1, 0]));
    Ok(())
}
