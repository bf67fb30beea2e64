//! Some of the places, without order.
//!
//! The places p1 < p2 < ... have the number C(p1, 1) + C(p2, 2) + ..., which counts the choices that
//! come earlier when the largest places are compared first.

use super::digit::check_below;
use crate::answer::Inline;
use crate::budget::Budget;
use crate::store::List;
use crate::Error;

/// Numbers the ways to put `k` like items on `n` places, such as the crates of Sokoban, from zero.
/// Ranking takes `k` short steps, and unranking `k` binary searches.
///
/// ```
/// use search_core::Combination;
///
/// let crates = Combination::new(60, 4)?;
/// assert_eq!(crates.state_count(), 487_635);
/// let mut places = [0; 4];
/// crates.unrank(crates.rank(&[41, 7, 59, 8]), &mut places);
/// assert_eq!(places, [7, 8, 41, 59]);
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Combination {
    n: u32,
    k: usize,
    /// For each item after the first, what it adds at each of the `n - k + 1` places it can have.
    terms: Vec<u32>,
    state_count: u64,
}

impl Combination {
    /// Fails with [`Error::TooManyStates`] if there are more than 2^32 ways. With more items than
    /// places there are none. It takes four bytes for each item and free place, unless `k` is 1.
    #[inline]
    pub fn new(n: u32, k: u32) -> Result<Self, Error> {
        let Some(free) = n.checked_sub(k) else {
            return Ok(Combination { n, k: k as usize, terms: Vec::new(), state_count: 0 });
        };
        let state_count = (0..k.min(free))
            .try_fold(1u64, |ways, taken| {
                u64::try_from(u128::from(ways) * u128::from(n - taken) / u128::from(taken + 1)).ok()
            })
            .unwrap_or(u64::MAX);
        Error::check_size(state_count)?;
        let (k, row) = (k as usize, (free as usize).saturating_add(1));
        let mut terms =
            List::filled(&mut Budget::default(), k.saturating_sub(1).saturating_mul(row), 0)?
                .into_vec();
        for index in (0..terms.len()).filter(|index| index % row > 0) {
            let above = index.checked_sub(row).map_or(index as u32, |above| terms[above]);
            terms[index] = terms[index - 1] + above;
        }
        Ok(Combination { n, k, terms, state_count })
    }

    /// The number of ways: n choose k.
    pub fn state_count(&self) -> u64 {
        self.state_count
    }

    /// The number of the way that fills `places`, which are in any order. Ascending is the fastest.
    ///
    /// # Panics
    /// Unless those are `k` different places below `n`.
    #[inline]
    #[track_caller]
    pub fn rank(&self, places: &[u32]) -> u32 {
        let rank = self.rank_ascending(places).or_else(|| {
            let mut sorted = Inline::from(places);
            sorted.sort_unstable();
            self.rank_ascending(&sorted)
        });
        let Some(rank) = rank else {
            panic!("these are not {} different places in 0..{}", self.k, self.n)
        };
        rank
    }

    #[inline(always)]
    fn rank_ascending(&self, places: &[u32]) -> Option<u32> {
        let ascends = places.windows(2).all(|pair| pair[0] < pair[1]);
        (ascends && places.len() == self.k && places.last() < Some(&self.n)).then(|| {
            let term = |item: usize| match item {
                0 => places[0],
                _ => self.terms_of(item)[places[item] as usize - item],
            };
            (0..places.len()).map(term).sum()
        })
    }

    /// Writes the places of the way with this number, in ascending order.
    ///
    /// # Panics
    /// Unless there are `k` places, and `rank` is below [`state_count`](Self::state_count).
    #[inline]
    #[track_caller]
    pub fn unrank(&self, mut rank: u32, places: &mut [u32]) {
        assert_eq!(places.len(), self.k, "the number of places is wrong");
        check_below("rank", rank, self.state_count);
        for item in (1..places.len()).rev() {
            let terms = self.terms_of(item);
            let free_below = terms.partition_point(|&term| term <= rank) - 1;
            rank -= terms[free_below];
            places[item] = (free_below + item) as u32;
        }
        places.iter_mut().take(1).for_each(|first| *first = rank);
    }

    #[inline(always)]
    fn terms_of(&self, item: usize) -> &[u32] {
        let row = self.n as usize - self.k + 1;
        &self.terms[(item - 1) * row..][..row]
    }
}
