//! What a bundle uses in place of the files with the same names one level up. Here they are only
//! compiled to be compared with those, as `checked` is with `unchecked`.

#[allow(dead_code)]
mod bits;
mod checked;
mod hash;
#[path = "../../answer/twins/inline.rs"]
mod inline;

#[test]
fn twins_behave_alike() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut real, mut twin) = (super::Bits::zeroed(3).unwrap(), bits::Bits::zeroed(3).unwrap());
    let (mut real_list, mut twin_list) = (crate::answer::Inline::new(), inline::Inline::new());
    for _ in 0..2000 {
        let (added, removed, asked) = (rng.u32(..192), rng.u32(..192), rng.u32(..260));
        real.insert(added);
        twin.insert(added);
        real.remove(removed);
        twin.remove(removed);
        assert_eq!(real.words_mut(), twin.words_mut());
        assert_eq!((real.words(), real.contains(asked)), (twin.words(), twin.contains(asked)));
        match rng.u8(..40) {
            0 => {
                real.clear();
                twin.clear();
                assert!(real.words().iter().chain(twin.words()).all(|&word| word == 0));
            }
            1 => assert_eq!(real.remove_from(added.into()), twin.remove_from(added.into())),
            2 => assert_eq!(real.remove_from(removed.into()), twin.remove_from(removed.into())),
            _ => {}
        }
        real_list.push(added);
        twin_list.push(added);
    }
    assert_eq!(real_list[..], twin_list[..]);
    assert!(
        super::Bits::zeroed(usize::MAX / 8).is_none()
            && bits::Bits::zeroed(usize::MAX / 8).is_none()
    );
}

#[test]
fn unchecked_code_does_what_its_twin_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let values = [0, 1, 1 << 31, u32::MAX, rng.u32(..)];
        let mut any = || values[rng.usize(..values.len())];
        let (lanes, mask, wanted) = ([(); 8].map(|()| any()), any(), any());
        assert_eq!(
            super::lanes_equal(&lanes, mask, wanted),
            checked::lanes_equal(&lanes, mask, wanted)
        );
    }
    let (mut real, mut twin) = (Vec::from_iter(0..1u64 << 20), Vec::from_iter(0..1u64 << 20));
    super::prefer_huge_pages(&mut real);
    checked::prefer_huge_pages(&mut twin);
    super::prefetch(&real[7]);
    checked::prefetch(&twin[7]);
    assert!(real == twin);
}

#[cfg(feature = "rayon")]
#[test]
fn words_lent_to_threads_are_read_and_written_as_plain_ones_are() {
    use std::sync::atomic::Ordering::Relaxed;
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut lent, mut plain, mut lent_bytes, mut plain_bytes) =
        ([0; 20], [0; 20], [0; 20], [0; 20]);
    for _ in 0..2000 {
        let (place, word, first) = (rng.usize(..20), rng.u32(..), rng.usize(..=12));
        let atomics = super::as_atomics(&mut lent);
        super::prefetch_to_write(&atomics[place]);
        atomics[place].store(word, Relaxed);
        plain[place] = word;
        assert_eq!(
            super::load_lanes(atomics[first..][..8].try_into().unwrap()),
            plain[first..][..8]
        );
        assert_eq!(lent, plain);
        super::as_atomic_bytes(&mut lent_bytes)[place].store(word as u8, Relaxed);
        plain_bytes[place] = word as u8;
        assert_eq!(lent_bytes, plain_bytes);
    }
}

/// The table takes a state's place from the top bits, and its tag from the top of the lower half.
#[test]
fn hashes_spread_regular_states() {
    let full = super::hash_of::<(u64, [u8; 11])>;
    for hash_of in [full, super::quick_hash_of, hash::hash_of, hash::quick_hash_of] {
        for (stride, shift) in [0, 20, 44].into_iter().flat_map(|by| [(by, 56), (by, 24)]) {
            let mut counts = [0; 256];
            for n in 0..1u64 << 16 {
                let bytes = std::array::from_fn(|place| if place == 10 { n as u8 } else { 0 });
                counts[(hash_of(&(n >> 8 << stride, bytes)) >> shift) as usize % 256] += 1;
            }
            assert!(counts.iter().all(|count| (170..350).contains(count)), "{stride} {shift}");
        }
    }
}
