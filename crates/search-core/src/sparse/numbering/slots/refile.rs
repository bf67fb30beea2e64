//! Filling a new table from the list of states.
//!
//! Each thread hashes every state, and files those of one stretch of the table: to pass hashes or
//! lines of the table between cores costs more.

use super::{Layout, Probe, Slot, Slots, Table, LOOKAHEAD};
use crate::budget::Budget;
use crate::sparse::numbering::TINY;
use crate::store::spread_hash;
use crate::Error;
use std::hash::Hash;

/// So few are not worth fetching ahead for.
const FEW_STATES: usize = 256;
const FEW_SLOTS: usize = 1 << 16;

/// So many states show whether a table is orderly.
const SAMPLE: usize = 256;

/// The slots for the hashes that start with the same few bits.
struct Stretch<'a> {
    words: &'a mut [u32],
    layout: Layout,
    least_hash: u64,
    /// The greatest hash, less the least.
    span: u64,
}

impl Slots {
    /// Files each of `states` under its place in the list. The table must be empty.
    pub fn refile<T: Hash + Sync>(
        &mut self,
        budget: &mut Budget,
        states: &[T],
    ) -> Result<(), Error> {
        self.file_all(budget, states)?;
        if self.len() as u64 > TINY {
            // The latest states were the most apt to find their slots taken.
            let latest = states.iter().zip(0..states.len() as u32).rev().take(SAMPLE);
            let is_displaced = |(state, number): &(&T, u32)| {
                let hash = spread_hash(*state);
                self.table().slots[self.layout.own_slot(hash)] != self.layout.word(hash, *number)
            };
            let by_chance = SAMPLE as u64 * states.len() as u64 / self.len() as u64;
            self.layout.is_orderly =
                latest.filter(is_displaced).count() as u64 <= by_chance * 3 / 4;
        }
        Ok(())
    }

    fn file_all<T: Hash + Sync>(&mut self, budget: &mut Budget, states: &[T]) -> Result<(), Error> {
        let threads = match states.len() {
            ..=FEW_STATES => 1,
            count => (budget.helpers(count as u64 / 4) + 1).min(self.len() / 64),
        };
        if threads > 1 {
            let mut fitted = vec![true; threads];
            budget.share(&mut fitted, self.stretches(threads.ilog2()), |fitted, mut stretch| {
                stretch.touch();
                *fitted &= stretch.file_own(states);
                0
            })?;
            if !fitted.contains(&false) {
                return Ok(());
            }
            // A poor hash has overfilled one stretch.
            self.words.fill(0);
        } else {
            self.stretches(0).for_each(|mut whole| whole.touch());
        }
        if self.len() <= FEW_SLOTS || states.len() <= FEW_STATES {
            states
                .iter()
                .zip(0..)
                .for_each(|(state, number)| self.file(spread_hash(state), number));
        } else {
            self.stretches(0).for_each(|mut whole| _ = whole.file_own(states));
        }
        Ok(())
    }

    /// One stretch for each value of the first `bits` of a hash.
    fn stretches(&mut self, bits: u32) -> impl Iterator<Item = Stretch<'_>> + Send {
        let (layout, length, span) = (self.layout, self.len(), u64::MAX >> bits);
        let parts = self.words[self.padding..][..length].chunks_mut(length >> bits);
        parts.zip(0..).map(move |(words, part)| Stretch {
            words,
            layout,
            least_hash: span.wrapping_add(1) * part,
            span,
        })
    }
}

impl Stretch<'_> {
    /// Writes to each page. One that is read first faults twice, and is taken back from every core.
    fn touch(&mut self) {
        self.words.iter_mut().step_by(1024).for_each(|word| *word = std::hint::black_box(0));
    }

    #[inline(always)]
    fn table(&self) -> Table<'_, u32> {
        Table { slots: self.words, layout: self.layout }
    }

    /// Files those of `states` that belong here, and tells whether they all fitted.
    fn file_own<T: Hash>(&mut self, states: &[T]) -> bool {
        const RUN: usize = 2048;
        let mut run = [(0, 0); RUN];
        for (states, first) in states.chunks(RUN).zip((0..).step_by(RUN)) {
            let mut count = 0;
            for (number, state) in (first..usize::MAX).zip(states) {
                let hash = spread_hash(state) ^ self.least_hash;
                run[count % RUN] = (hash, number as u32);
                count += usize::from(hash <= self.span);
            }
            let run = &run[..count];
            run.iter().take(LOOKAHEAD).for_each(|&(hash, _)| self.table().prefetch(hash));
            for (place, &(hash, number)) in run.iter().enumerate() {
                if let Some(&(later, _)) = run.get(place + LOOKAHEAD) {
                    self.table().prefetch(later);
                }
                let Probe::Vacant(Slot(index)) = self.table().probe(hash, |_| false) else {
                    return false;
                };
                self.words[index] = self.layout.word(hash, number);
            }
        }
        true
    }
}

#[cfg(all(test, feature = "rayon"))]
#[test]
fn every_state_is_found_when_all_belong_in_one_stretch() {
    let states = Vec::from_iter((0u32..).filter(|state| spread_hash(state) >> 62 == 2).take(700));
    for threads in 1..=4 {
        let (mut budget, mut slots) = (Budget::default(), Slots::default());
        budget.tuning.shared_width = 1;
        budget.allow_threads(threads);
        slots.reset(&mut budget, 1024).unwrap();
        slots.refile(&mut budget, &states).unwrap();
        for (state, number) in states.iter().zip(0..) {
            let probe = slots.table().probe(spread_hash(state), |filed| filed == number);
            assert!(matches!(probe, Probe::Found(..)), "state {number} on {threads} threads");
        }
        assert_eq!(slots.words.iter().filter(|&&word| word != 0).count(), states.len());
    }
}
