//! A perimeter, on switches.

use search_core::sparse::{check_may_follow, from_fn, Reversible, Search};

fn main() -> Result<(), search_core::Error> {
    let switches = from_fn(|&on: &u64, emit| (0..24).for_each(|bit| emit(bit, on ^ 1 << bit)));
    let ordered = Reversible(switches.with_may_follow(|previous, next| previous < next));
    check_may_follow(&ordered, [0], 2)?;
    let mut search = Search::new(ordered).with_memory_limit(400_000);
    let mut perimeter = search.perimeter([0])?;
    assert_eq!(perimeter.path(0xFF8)?.map(|path| path.moves().to_vec()), Some(Vec::from_iter(3..12)));
    assert_eq!(perimeter.paths(0x1F)?.len(), 1);
    Ok(())
}
