//! Permutations, numbered in dictionary order.
//!
//! Each item is replaced by how many unused items are smaller, and those counts are the digits of a
//! number whose bases are N, N - 1, ..., 1. Both ways keep a table of four-bit entries in one word.

/// Numbers the orders of `0..N` from zero, in dictionary order. Both ways take `N` short steps.
///
/// `N` is at most 12, as 13! is over 2^32; more does not compile.
///
/// ```
/// use search_core::Permutation;
///
/// assert_eq!(Permutation::<4>::COUNT, 24);
/// assert_eq!(Permutation::rank([0, 1, 3, 2]), 1);
/// assert_eq!(Permutation::unrank(23), [3, 2, 1, 0]);
/// ```
#[derive(Debug)]
pub enum Permutation<const N: usize> {}

/// Entry `i` holds `i`.
const IDENTITY: u64 = 0xBA98_7654_3210;

impl<const N: usize> Permutation<N> {
    /// N!, the number of orders.
    pub const COUNT: u32 = {
        assert!(N <= 12, "the orders of more than 12 items do not fit in a u32");
        let (mut count, mut factor) = (1, N as u32);
        while factor > 1 {
            count *= factor;
            factor -= 1;
        }
        count
    };

    /// The number of this order.
    ///
    /// # Panics
    /// Unless `items` holds each of `0..N` once.
    #[inline]
    #[track_caller]
    pub fn rank(items: [u8; N]) -> u32 {
        let used = items.iter().fold(0u32, |used, &item| used | 1 << item.min(31));
        assert!(used == (1 << N) - 1, "{items:?} is not an order of 0..{N}");
        let (mut rank, mut smaller_unused) = (0, IDENTITY);
        for (place, item) in items.into_iter().enumerate() {
            rank = rank * (N - place) as u32 + (smaller_unused >> (4 * item) & 15) as u32;
            smaller_unused = smaller_unused.wrapping_sub(0x1111_1111_1110 << (4 * item));
        }
        debug_assert!(rank < Self::COUNT);
        rank
    }

    /// The order with this number.
    ///
    /// # Panics
    /// If `rank` is not below [`COUNT`](Self::COUNT).
    #[inline]
    #[track_caller]
    pub fn unrank(mut rank: u32) -> [u8; N] {
        assert!(rank < Self::COUNT, "rank {rank} is outside 0..{}", Self::COUNT);
        let mut items = [0; N];
        for (base, digit) in (1..).zip(items.iter_mut().rev()) {
            (*digit, rank) = ((rank % base) as u8, rank / base);
        }
        let mut unused = IDENTITY;
        for item in &mut items {
            let before = (1 << (4 * *item)) - 1;
            *item = (unused >> (4 * *item) & 15) as u8;
            unused = unused & before | unused >> 4 & !before;
        }
        items
    }
}
