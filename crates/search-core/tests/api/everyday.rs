//! Values on a space whose answers are known.

use search_core::sparse::{from_fn, Search};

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
