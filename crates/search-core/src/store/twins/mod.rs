//! What a bundle uses in place of the files with the same names one level up. Here they are only
//! compiled to be compared with those.

mod bits;
mod inline;

#[test]
fn twins_behave_alike() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut real, mut twin) = (super::Bits::zeroed(3).unwrap(), bits::Bits::zeroed(3).unwrap());
    let (mut real_list, mut twin_list) = (super::Inline::new(), inline::Inline::new());
    for _ in 0..2000 {
        let (added, removed, asked) = (rng.u32(..192), rng.u32(..192), rng.u32(..260));
        super::set_bit(real.words_mut(), added);
        super::set_bit(twin.words_mut(), added);
        real.remove(removed);
        twin.remove(removed);
        assert_eq!((real.words(), real.contains(asked)), (twin.words(), twin.contains(asked)));
        real_list.push(added);
        twin_list.push(added);
    }
    assert_eq!(real_list[..], twin_list[..]);
    assert!(
        super::Bits::zeroed(usize::MAX / 8).is_none()
            && bits::Bits::zeroed(usize::MAX / 8).is_none()
    );
}
