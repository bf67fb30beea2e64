//! Packing agrees with plain arithmetic, and refuses what would alias.

use fastrand::Rng;
use search_core::{Error, Permutation, Radix};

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
