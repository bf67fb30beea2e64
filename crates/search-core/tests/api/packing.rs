//! Packing agrees with plain arithmetic, and refuses what would alias.

use fastrand::Rng;
use search_core::{Arrangement, Combination, DynRadix, Error, Permutation, Radix};

#[test]
fn radix_agrees_with_division() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        let shift = rng.u32(..32);
        let low = rng.u32(1..=u32::MAX >> shift);
        let middle = rng.u32(1..=(u32::MAX / low).min(1000));
        let high = ((1u64 << 32) / u64::from(low * middle)).min(u32::MAX.into()) as u32;
        let radix = Radix::new([high, middle, low]).unwrap();
        let last = (radix.state_count() - 1) as u32;
        for state in [0, low - 1, last, rng.u32(..=last)] {
            let fields = [state / low / middle, state / low % middle, state % low];
            assert_eq!((radix.unpack(state), radix.pack(fields)), (fields, state));
        }
    }
}

#[test]
fn radix_stops_at_two_to_the_32() {
    assert_eq!(Radix::new([1 << 16, 1 << 16]).unwrap().unpack(u32::MAX), [0xFFFF; 2]);
    assert!(matches!(
        Radix::new([641, 6_700_417]),
        Err(Error::TooManyStates { state_count: 4_294_967_297, .. })
    ));
    assert!(Radix::new([1 << 16; 4]).is_err());
}

#[test]
#[should_panic(expected = "field 63 is outside 0..63")]
fn room_for_63_key_sets_is_caught() {
    Radix::new([2500, 63]).unwrap().pack([0, 63]);
}

#[test]
fn permutations_are_numbered_in_dictionary_order() {
    let all: Vec<[u8; 7]> = (0..5040).map(Permutation::unrank).collect();
    assert!(all.windows(2).all(|pair| pair[0] < pair[1]));
    assert!(all.into_iter().map(Permutation::rank).eq(0..Permutation::<7>::COUNT));

    let (mut rng, mut items) =
        (Rng::with_seed(1), std::array::from_fn::<u8, 12, _>(|item| item as u8));
    for _ in 0..5000 {
        rng.shuffle(&mut items);
        let smaller_later =
            |place: usize| items[place..].iter().filter(|&&item| item < items[place]).count();
        let rank: usize =
            (0..12).map(|place| smaller_later(place) * (1..12 - place).product::<usize>()).sum();
        assert_eq!(
            (Permutation::rank(items), Permutation::unrank(rank as u32)),
            (rank as u32, items)
        );
    }
}

#[test]
#[should_panic(expected = "not an order")]
fn repeated_item_is_caught() {
    Permutation::rank([0, 2, 2]);
}

/// Every list of `k` numbers below `n`, in dictionary order.
fn lists(n: u32, k: u32) -> impl Iterator<Item = Vec<u32>> {
    (0..n.pow(k)).map(move |code| (0..k).rev().map(|place| code / n.pow(place) % n).collect())
}

fn is_distinct(places: &[u32]) -> bool {
    (0..places.len()).all(|item| !places[..item].contains(&places[item]))
}

fn assert_numbered(
    all: &[Vec<u32>],
    state_count: u64,
    rank: impl Fn(&[u32]) -> u32,
    unrank: impl Fn(u32, &mut [u32]),
) {
    assert_eq!(all.len() as u64, state_count);
    for (number, places) in (0..).zip(all) {
        let mut found = vec![u32::MAX; places.len()];
        unrank(number, &mut found);
        assert_eq!((rank(places), &found), (number, places));
    }
}

#[test]
fn arrangements_are_numbered_in_dictionary_order() {
    for (n, k) in
        (0..=19u32).flat_map(|n| (0..=7).map(move |k| (n, k))).filter(|&(n, k)| n.pow(k) < 1 << 20)
    {
        let ranker = Arrangement::new(n, k).unwrap();
        let all = Vec::from_iter(lists(n, k).filter(|places| is_distinct(places)));
        assert_numbered(
            &all,
            ranker.state_count(),
            |at| ranker.rank(at),
            |rank, at| ranker.unrank(rank, at),
        );
    }
}

#[test]
fn combinations_are_numbered_as_their_bit_masks_are_ordered() {
    for (n, k) in (0..=13).flat_map(|n| (0..=n + 1).map(move |k| (n, k))) {
        let ranker = Combination::new(n, k).unwrap();
        let masks = (0..1u32 << n).filter(|mask| mask.count_ones() == k);
        let all = Vec::from_iter(
            masks.map(|mask| Vec::from_iter((0..n).filter(|bit| mask >> bit & 1 == 1))),
        );
        let backwards = |at: &[u32]| ranker.rank(&Vec::from_iter(at.iter().rev().copied()));
        assert_numbered(
            &all,
            ranker.state_count(),
            |at| ranker.rank(at),
            |rank, at| ranker.unrank(rank, at),
        );
        assert!(all.iter().map(|at| backwards(at)).eq(0..all.len() as u32));
    }
}

#[test]
fn run_time_radix_counts_like_an_odometer() {
    for sizes in (0..=4).flat_map(|fields| lists(5, fields)) {
        let radix = DynRadix::new(&sizes).unwrap();
        let fits = |fields: &Vec<u32>| fields.iter().zip(&sizes).all(|(field, size)| field < size);
        let all = Vec::from_iter(lists(4, sizes.len() as u32).filter(fits));
        assert_numbered(
            &all,
            radix.state_count(),
            |at| radix.pack(at),
            |state, at| radix.unpack(state, at),
        );
    }
}

/// The last way is `last`, and random ones go there and back.
fn assert_whole(
    count: u64,
    last: Vec<u32>,
    rank: impl Fn(&[u32]) -> u32,
    unrank: impl Fn(u32, &mut [u32]),
) {
    let (mut rng, mut places) = (Rng::with_seed(1), last.clone());
    for number in (0..200).map(|_| rng.u64(..count) as u32).chain([0, (count - 1) as u32]) {
        unrank(number, &mut places);
        assert_eq!(rank(&places), number);
    }
    assert_eq!(places, last);
}

#[test]
fn rankers_stop_at_two_to_the_32() {
    let is_refusal = |error| matches!(error, Error::TooManyStates { .. });
    for (n, k, count) in [
        (u32::MAX, 1, u32::MAX),
        (65_536, 2, 4_294_901_760),
        (16, 9, 4_151_347_200),
        (12, 12, 479_001_600),
        (19, 8, 3_047_466_240),
    ] {
        let ranker = Arrangement::new(n, k).unwrap();
        assert_eq!(ranker.state_count(), count.into());
        assert_whole(
            count.into(),
            (n - k..n).rev().collect(),
            |at| ranker.rank(at),
            |rank, at| ranker.unrank(rank, at),
        );
        assert!(n.checked_add(1).is_none_or(|n| Arrangement::new(n, k).is_err_and(is_refusal)));
    }
    for (n, k, count) in [
        (u32::MAX, 1, u32::MAX),
        (92_682, 2, 4_294_930_221),
        (34, 17, 2_333_606_220),
        (2954, 2951, 4_291_795_704),
    ] {
        let ranker = Combination::new(n, k).unwrap();
        assert_eq!(ranker.state_count(), count.into());
        assert_whole(
            count.into(),
            (n - k..n).collect(),
            |at| ranker.rank(at),
            |rank, at| ranker.unrank(rank, at),
        );
        assert!(n.checked_add(1).is_none_or(|n| Combination::new(n, k).is_err_and(is_refusal)));
    }
    let radix = DynRadix::new(&[2; 32]).unwrap();
    assert_whole(1 << 32, vec![1; 32], |at| radix.pack(at), |state, at| radix.unpack(state, at));
    assert!(DynRadix::new(&[641, 6_700_417]).is_err_and(is_refusal));
    assert!(Arrangement::new(u32::MAX, u32::MAX).is_err_and(is_refusal));
    assert!(Combination::new(u32::MAX, 1 << 31).is_err_and(is_refusal));
}

#[test]
fn places_that_would_alias_are_caught() {
    use std::panic::catch_unwind;
    for n in [5, 16, 40] {
        let (ordered, unordered) =
            (Arrangement::new(n, 3).unwrap(), Combination::new(n, 3).unwrap());
        for places in
            [&[1, 2, 1][..], &[0, 1, n], &[0, 1, n + 31], &[0, 1, u32::MAX], &[0, 1], &[0, 1, 2, 3]]
        {
            assert!(catch_unwind(|| ordered.rank(places)).is_err());
            assert!(catch_unwind(|| unordered.rank(places)).is_err());
        }
        assert!(catch_unwind(|| ordered.unrank(ordered.state_count() as u32, &mut [0; 3])).is_err());
        assert!(
            catch_unwind(|| unordered.unrank(unordered.state_count() as u32, &mut [0; 3])).is_err()
        );
    }
    assert!(catch_unwind(|| DynRadix::new(&[2, 3]).unwrap().pack(&[0, 3])).is_err());
}
