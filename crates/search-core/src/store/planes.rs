//! A small number for every state, stored as one bitset for each binary digit.
//!
//! Numbers start at zero and are written once. A plane is added only when a number needs it, and a
//! whole word of states is written or matched at a time.

use crate::budget::Budget;
use crate::store::{chunk, chunk_mut, ones, Bits, Chunk, CHUNK_WORDS};
use crate::Error;

/// The lowest digit comes first.
#[derive(Default)]
pub(crate) struct Planes(pub Vec<Bits>);

impl Planes {
    /// Adds the planes that `number` needs.
    pub fn fit(&mut self, budget: &mut Budget, chunks: usize, number: u64) -> Result<(), Error> {
        while number >> self.0.len() != 0 {
            self.0.push(Bits::new(budget, chunks)?);
        }
        Ok(())
    }

    pub fn number_of(&self, state: u32) -> u64 {
        self.0.iter().rev().fold(0, |number, plane| number << 1 | u64::from(plane.contains(state)))
    }

    /// The greatest number among the 64 states of `block`.
    pub fn greatest_in(&self, block: u32) -> u64 {
        let mut leaders = !0;
        self.0.iter().rev().fold(0, |number, plane| {
            let ahead = leaders & plane.words()[block as usize];
            leaders = if ahead == 0 { leaders } else { ahead };
            number << 1 | u64::from(ahead != 0)
        })
    }

    /// The states of `block` that bear `number`, which is not zero.
    pub fn read_block(&self, block: u32, number: u64) -> u64 {
        let any = if number >> self.0.len() == 0 { !0 } else { 0 };
        self.0.iter().enumerate().fold(any, |states, (digit, plane)| {
            states & (plane.words()[block as usize] ^ (number >> digit & 1).wrapping_sub(1))
        })
    }

    pub fn write_state(&mut self, state: u32, number: u64) {
        for digit in ones(number) {
            self.0[digit as usize].insert(state);
        }
    }

    pub fn write_chunk(&mut self, index: usize, states: &Chunk, number: u64) {
        for digit in ones(number) {
            let chunk = chunk_mut(self.0[digit as usize].words_mut(), index);
            chunk.iter_mut().zip(states).for_each(|(word, states)| *word |= states);
        }
    }

    /// The states of a chunk that bear `number`.
    pub fn read_chunk(&self, index: usize, number: u64) -> Chunk {
        let mut states = [!0; CHUNK_WORDS];
        for (digit, plane) in self.0.iter().enumerate() {
            let flip = (number >> digit & 1).wrapping_sub(1);
            let chunk = chunk(plane.words(), index);
            states.iter_mut().zip(chunk).for_each(|(states, word)| *states &= word ^ flip);
        }
        states
    }
}
