//! Some of the places, in order.
//!
//! As in a permutation, each place is replaced by how many unused places are smaller, and those
//! counts are the digits of a number whose bases are n, n - 1, and so on.

use super::digit::{check_below, state_count, Digit};
use crate::Error;

/// Numbers the ways to put `k` different items on `n` places, such as the tiles of a pattern, from
/// zero in dictionary order. Both ways take `k` short steps on up to 16 places, and `k * k` on more.
///
/// ```
/// use search_core::Arrangement;
///
/// let pattern = Arrangement::new(16, 3)?;
/// assert_eq!(pattern.state_count(), 16 * 15 * 14);
/// assert_eq!(pattern.rank(&[0, 1, 3]), 1);
/// let mut places = [0; 3];
/// pattern.unrank(3359, &mut places);
/// assert_eq!(places, [15, 14, 13]);
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrangement {
    n: u32,
    k: usize,
    digits: [Digit; MAX_ITEMS],
    /// What one step of each digit adds to a rank.
    weights: [u32; MAX_ITEMS],
    state_count: u64,
}

/// 13! is over 2^32.
const MAX_ITEMS: usize = 12;

/// Four-bit entry `i` holds `i`.
const IDENTITY: u64 = 0xFEDC_BA98_7654_3210;

impl Arrangement {
    /// Fails with [`Error::TooManyStates`] if there are more than 2^32 ways. With more items than
    /// places there are none.
    #[inline]
    pub fn new(n: u32, k: u32) -> Result<Self, Error> {
        // So many bases already overflow the count.
        let bases: [u32; 21] = std::array::from_fn(|item| n.saturating_sub(item as u32));
        let state_count =
            if k > n { 0 } else { state_count(&bases[..bases.len().min(k as usize)])? };
        let digits = std::array::from_fn(|item| Digit::new(bases[item]));
        let after = |item| bases.iter().take(k as usize).skip(item + 1);
        let weights = std::array::from_fn(|item| {
            after(item).fold(1, |weight: u32, &base| weight.wrapping_mul(base))
        });
        Ok(Arrangement { n, k: k as usize, digits, weights, state_count })
    }

    /// The number of ways: n! / (n - k)!.
    pub fn state_count(&self) -> u64 {
        self.state_count
    }

    /// The number of the way that puts item `i` on `places[i]`.
    ///
    /// # Panics
    /// Unless those are `k` different places below `n`.
    #[inline(always)]
    #[track_caller]
    pub fn rank(&self, places: &[u32]) -> u32 {
        if self.n > 16 || places.len() > MAX_ITEMS || places.len() != self.k {
            return self.rank_by_counting(places);
        }
        let (mut rank, mut smaller_unused, mut used, mut sum, mut any) =
            (0u32, IDENTITY, 0u32, 0, 0);
        for (&place, &weight) in places.iter().zip(&self.weights) {
            let (bit, shift) = (1u32.wrapping_shl(place), place.wrapping_mul(4));
            rank = rank
                .wrapping_add(weight.wrapping_mul(smaller_unused.wrapping_shr(shift) as u32 & 15));
            smaller_unused =
                smaller_unused.wrapping_sub(0x1111_1111_1111_1110u64.wrapping_shl(shift));
            (used, sum, any) = (used | bit, bit.wrapping_add(sum), any | place);
        }
        // A place that comes twice carries in the sum.
        if (used != sum) | (any >= 16) | (used >> self.n != 0) {
            self.refuse();
        }
        rank
    }

    #[track_caller]
    fn rank_by_counting(&self, places: &[u32]) -> u32 {
        let (mut rank, mut is_sound) = (0u32, places.len() == self.k && self.state_count > 0);
        for (item, (&place, &weight)) in places.iter().zip(&self.weights).enumerate() {
            let mut digit = place;
            for &earlier in &places[..item] {
                digit = digit.wrapping_sub(u32::from(earlier < place));
                is_sound &= earlier != place;
            }
            is_sound &= place < self.n;
            rank = rank.wrapping_add(weight.wrapping_mul(digit));
        }
        if !is_sound {
            self.refuse();
        }
        rank
    }

    #[cold]
    #[track_caller]
    fn refuse(&self) -> ! {
        panic!("these are not {} different places in 0..{}", self.k, self.n)
    }

    /// Writes each item's place in the way with this number.
    ///
    /// # Panics
    /// Unless there are `k` places, and `rank` is below [`state_count`](Self::state_count).
    #[inline(always)]
    #[track_caller]
    pub fn unrank(&self, mut rank: u32, places: &mut [u32]) {
        assert_eq!(places.len(), self.k, "the number of places is wrong");
        check_below("rank", rank, self.state_count);
        for (place, digit) in places.iter_mut().zip(&self.digits).rev() {
            *place = digit.remove(&mut rank);
        }
        if self.n <= 16 {
            let mut unused = IDENTITY;
            for place in places {
                let before = (1 << (4 * *place)) - 1;
                *place = (unused >> (4 * *place) & 15) as u32;
                unused = unused & before | unused >> 4 & !before;
            }
        } else {
            for item in (0..places.len()).rev() {
                let taken = places[item];
                places[item + 1..]
                    .iter_mut()
                    .for_each(|later| *later += u32::from(*later >= taken));
            }
        }
    }
}
