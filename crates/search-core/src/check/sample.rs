//! Samples that are spread evenly, and are the same on every run.

use crate::store::{heap_bytes, ones};
use std::hash::Hash;

/// How many states like `state` a check may hold for a moment, where a limit leaves `spare` bytes.
pub(crate) fn states_to_hold<T: Hash>(spare: u64, state: &T) -> usize {
    let each = size_of::<T>() as u64 + heap_bytes(state) + 1;
    ((spare / 8).min(1 << 20) / each).clamp(16, 2048) as usize
}

/// Each of `0..count` once, from the last, in an order whose every beginning is spread over them all.
/// The stride is near the golden ratio, so it does not fall in step with a field of a state.
pub(crate) fn scattered(count: u64) -> impl Iterator<Item = u64> + Clone {
    let is_coprime = |&stride: &u64| {
        let (mut a, mut b) = (stride, count);
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a == 1
    };
    let stride =
        ((count as f64 * 0.618_033_988_75) as u64..=count.max(1)).find(is_coprime).unwrap_or(1);
    let places = std::iter::successors(count.checked_sub(1), move |at| Some((at + stride) % count));
    places.take(usize::try_from(count).unwrap_or(usize::MAX))
}

/// Up to `most` of the `count` states that are in the bitset `words`, in a scattered order.
pub(crate) fn some_ones(words: impl Iterator<Item = u64>, count: u64, most: u64) -> Vec<u32> {
    let mut ranks = Vec::from_iter(scattered(count).take(most as usize).zip(0..));
    ranks.sort_unstable();
    let (mut states, mut ranks) = (vec![None; ranks.len()], ranks.into_iter().peekable());
    let mut before = 0;
    for (word, block) in words.zip(0u32..).filter(|&(word, _)| word != 0) {
        let end = before + u64::from(word.count_ones());
        while let Some((rank, place)) = ranks.next_if(|&(rank, _)| rank < end) {
            states[place] = ones(word).nth((rank - before) as usize).map(|bit| block << 6 | bit);
        }
        before = end;
    }
    states.into_iter().flatten().collect()
}

#[test]
fn samples_hold_each_state_once() {
    for count in 0..200 {
        let mut all = Vec::from_iter(scattered(count));
        all.sort_unstable();
        assert!(all.into_iter().eq(0..count));
    }
    let mut all = some_ones([0b101, 0, 1 << 63].into_iter(), 3, 9);
    assert_eq!(all[0], 191);
    all.sort_unstable();
    assert_eq!(all, [0, 2, 191]);
}
