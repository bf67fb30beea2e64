//! Every state's parent, in two bits a state.
//!
//! In a breadth-first order, later states have later parents, so `child + parent` rises from each
//! child to the next. Those sums are kept as a set of bits: if the parents of states 1, 2 and 3 are
//! 0, 0 and 2, bits 1, 2 and 5 are set. The last bit is the last state's, and so on backwards.

use crate::budget::Budget;
use crate::store::List;
use crate::Error;

#[derive(Default)]
pub(super) struct Trail {
    words: List<u64>,
    /// The word that `seek` has got to, and the bits set before it.
    #[cfg(feature = "rayon")]
    cursor: (usize, usize),
}

impl Trail {
    /// Whether the bit at `sum`, and all before it, can be set.
    #[inline(always)]
    pub fn has_room(&self, sum: usize) -> bool {
        sum < self.room()
    }

    /// The bits that can be set.
    #[inline(always)]
    pub fn room(&self) -> usize {
        self.words.len() * 64
    }

    #[cold]
    pub fn make_room(&mut self, budget: &mut Budget, sum: usize) -> Result<(), Error> {
        self.words.try_resize(budget, (sum / 64 + 8).next_power_of_two(), 0)
    }

    #[inline(always)]
    pub fn record(
        &mut self,
        budget: &mut Budget,
        child: usize,
        parent: usize,
    ) -> Result<(), Error> {
        let sum = child + parent;
        if !self.has_room(sum) {
            self.make_room(budget, sum)?;
        }
        self.record_within_room(child, parent);
        Ok(())
    }

    #[inline(always)]
    pub fn record_within_room(&mut self, child: usize, parent: usize) {
        self.words[(child + parent) / 64] |= 1 << ((child + parent) % 64);
    }

    /// Makes `parents` quick for the states soon after `number`. It must not fall from call to call.
    #[cfg(feature = "rayon")]
    pub fn seek(&mut self, number: usize, start_count: usize) {
        self.cursor = self.word_with(number.saturating_sub(start_count));
    }

    /// The word that has the set bit of this rank, and the bits set before it.
    #[cfg(feature = "rayon")]
    fn word_with(&self, rank: usize) -> (usize, usize) {
        let (mut index, mut before) = self.cursor;
        for count in self.words[index..].iter().map(|word| word.count_ones() as usize) {
            if before + count > rank {
                break;
            }
            (index, before) = (index + 1, before + count);
        }
        (index, before)
    }

    /// The parent of each state from `first` on, or nothing if that is a start.
    #[cfg(feature = "rayon")]
    pub fn parents(&self, first: usize, start_count: usize) -> impl Iterator<Item = usize> + '_ {
        let rank = first.checked_sub(start_count);
        let (index, before) = rank.map_or((self.words.len(), 0), |rank| self.word_with(rank));
        let sums = self.words[index..].iter().zip(index..).flat_map(|(&word, index)| {
            crate::store::ones(word).map(move |bit| index * 64 + bit as usize)
        });
        sums.skip(rank.unwrap_or(0) - before).zip(first..).map(|(sum, child)| sum - child)
    }

    /// The state `number`, then its `depth` ancestors. `count` states have been met, starts included.
    pub fn ancestry(
        &self,
        mut number: usize,
        depth: u32,
        count: usize,
    ) -> impl Iterator<Item = u32> + '_ {
        // `word` has the bits that are left of word `index`, and they begin with that of `first`.
        let (mut index, mut word, mut first) = (self.words.len(), 0u64, count);
        std::iter::once(number as u32).chain((0..depth).map(move |_| {
            while number < first {
                index -= 1;
                word = self.words[index];
                first -= word.count_ones() as usize;
            }
            for _ in number - first + 1..word.count_ones() as usize {
                word ^= 1 << word.ilog2();
            }
            number = index * 64 + word.ilog2() as usize - number;
            number as u32
        }))
    }
}

#[cfg(all(test, feature = "rayon"))]
#[test]
fn parents_are_read_back_from_any_state() {
    let (mut rng, mut trail, start_count) = (fastrand::Rng::with_seed(1), Trail::default(), 3);
    let mut parents = vec![0];
    for child in start_count..1000 {
        let parent = *parents.last().unwrap();
        trail.record(&mut Budget::default(), child, parent).unwrap();
        parents.push(child.min(parent + [0, 0, 1, 70][rng.usize(..4)] * usize::from(child > 500)));
    }
    parents.pop();
    assert_eq!(trail.parents(start_count - 1, start_count).count(), 0);
    for first in start_count..1000 {
        trail.seek(first / 100 * 100, start_count);
        assert_eq!(
            Vec::from_iter(trail.parents(first, start_count)),
            parents[first - start_count..]
        );
    }
}
