//! Tables, bottom-up layers, and the rankers whose sizes are chosen at run time.

use search_core::*;

fn main() -> Result<(), Error> {
    let switches = Reversible(from_fn(1 << 16, |on| (0..16).map(move |bit| (bit, on ^ 1 << bit))));
    check_reachable(&switches, [0])?;
    let mut search = Search::new(switches).with_bottom_up().with_max_cost(999);
    assert_eq!(search.cost_table([0], |bit| bit, 256, |on| on / 256)?.cost(3), Some(17));
    let table = search.distance_table([0])?;
    assert_eq!((table.max_distance(), table.states_at(2).count()), (Some(16), 120));
    assert_eq!(table.paths(&switches, 7).count(), 6);

    let (ordered, unordered) = (Arrangement::new(4, 2)?, Combination::new(4, 2)?);
    let (radix, mut places) = (DynRadix::new(&[12, 6])?, [0; 2]);
    radix.unpack(radix.pack(&[ordered.rank(&[3, 2]), unordered.rank(&[3, 2])]), &mut places);
    assert_eq!(places, [11, 5]);
    ordered.unrank(11, &mut places);
    unordered.unrank(unordered.rank(&places), &mut places);
    assert_eq!(places, [2, 3]);
    Ok(())
}
