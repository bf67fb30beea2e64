//! Maps and values on spaces whose answers are known.

use search_core::sparse::{from_fn, Search};

/// The figure is MacMahon's, from Hardy and Ramanujan (1918).
#[test]
fn partitions_of_200() {
    // What is left, and the largest part that may be used.
    let parts = from_fn(|&(left, largest): &(u32, u32), emit| {
        (1..=largest.min(left)).for_each(|part| emit((), (left - part, part)));
    });
    let mut search = Search::new(parts);
    let count = search.count_all_paths([(200, 200)], |&(left, _)| left == 0).unwrap();
    assert_eq!(count.exact(), Some(3_972_999_029_388));
    let sum = |&(left, _): &(u32, u32), after: &[((), u64)]| {
        u64::from(left == 0) + after.iter().map(|&(_, ways)| ways).sum::<u64>()
    };
    assert_eq!(search.values([(200, 200)], sum).unwrap()[&(200, 200)], 3_972_999_029_388);
}

#[test]
fn chain_of_ten_million_states_needs_no_stack() {
    const LAST: u32 = 9_999_999;
    let chain = from_fn(|&n: &u32, emit| (n + 1..=LAST).take(1).for_each(|next| emit((), next)));
    let longest = |_: &u32, after: &[((), u32)]| after.first().map_or(0, |&(_, moves)| moves + 1);
    let on_a_thread = std::thread::spawn(move || Search::new(chain).values([0], longest));
    let values = on_a_thread.join().unwrap().unwrap();
    assert_eq!((values[&0], values.len()), (LAST, 10_000_000));
    assert!(values
        .iter()
        .zip(0..)
        .all(|((&state, &value), moves)| (state, value) == (LAST - moves, moves)));
}

#[test]
fn large_map_of_small_states_finds_each_and_no_other() {
    // Just past a doubling of the table, where it is made compact.
    const COUNT: u32 = 100_000;
    let line = from_fn(|&n: &u32, emit| {
        (n + 1..COUNT).take(2).for_each(|next| emit(3 * (next - n).pow(2), next));
    });
    let mut search = Search::new(line);
    let (distances, costs) = (search.distances([0]).unwrap(), search.costs([0], |it| it).unwrap());
    for n in 0..2 * COUNT {
        assert_eq!(distances.get(&n).copied(), (n < COUNT).then(|| n.div_ceil(2)));
        assert_eq!(costs.get(&n).copied(), (n < COUNT).then(|| 3 * u64::from(n)));
    }
    assert!(costs.iter().map(|(&n, _)| n).eq(0..COUNT));
}
