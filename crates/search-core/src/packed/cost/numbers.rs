//! Numbers for the states that a search has met, in that order.
//!
//! They are hashed while they are few, so that a short query in a huge space stays cheap. Once the
//! search has met a fair share of the space, they move to an array.

use crate::budget::Budget;
use crate::store::{prefer_huge_pages, Index, List, Vacancy};
use crate::Error;

/// The array is made once there is a number for every so many states of the space.
const ARRAY_SHARE: u64 = 64;
const FEWEST_SLOTS: usize = 256;

pub(super) struct Numbers {
    state_count: u64,
    states: List<u32>,
    lookup: Lookup,
}

enum Lookup {
    /// At most half full.
    Hashed(Index),
    /// For each state, one more than its number, or zero.
    Array(List<u32>),
}

/// Where a state that has no number would be hashed.
pub(super) struct Missing(Option<Vacancy>);

impl Numbers {
    pub fn new(budget: &mut Budget, state_count: u64) -> Result<Numbers, Error> {
        Error::check_size(state_count)?;
        let lookup = Lookup::Hashed(Index::default());
        let mut numbers = Numbers { state_count, states: List::new(), lookup };
        numbers.enlarge(budget)?;
        Ok(numbers)
    }

    #[inline(always)]
    pub fn state(&self, number: u32) -> u32 {
        self.states[number as usize]
    }

    /// Its number, if it has one and those are in an array.
    #[inline(always)]
    pub fn in_array(&self, state: u32) -> Option<u32> {
        let Lookup::Array(numbers) = &self.lookup else { return None };
        numbers.get(state as usize)?.checked_sub(1)
    }

    /// `state` is in range.
    #[inline(always)]
    pub fn find(&self, state: u32) -> Result<u32, Missing> {
        match &self.lookup {
            Lookup::Array(numbers) => numbers[state as usize].checked_sub(1).ok_or(Missing(None)),
            Lookup::Hashed(index) => {
                let (number, vacancy) = index.probe(&state, |number| self.state(number) == state);
                number.ok_or(Missing(Some(vacancy)))
            }
        }
    }

    /// Numbers a state that `find` has just missed.
    #[inline(always)]
    pub fn add(&mut self, budget: &mut Budget, missing: Missing, state: u32) -> Result<u32, Error> {
        let number = self.states.len() as u32;
        Error::check_size(u64::from(number) + 2)?;
        self.states.try_push(budget, state)?;
        match (&mut self.lookup, missing.0) {
            (Lookup::Array(numbers), _) => numbers[state as usize] = number + 1,
            (Lookup::Hashed(index), Some(vacancy))
                if 2 * self.states.len() <= index.slot_count() =>
            {
                index.fill(vacancy, number);
            }
            (Lookup::Hashed(_), _) => self.enlarge(budget)?,
        }
        Ok(number)
    }

    #[cold]
    fn enlarge(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.lookup = Lookup::Hashed(Index::default());
        let slots = (8 * self.states.len()).max(FEWEST_SLOTS);
        let is_paid_for =
            self.states.len().max(FEWEST_SLOTS) as u64 * ARRAY_SHARE >= self.state_count;
        let is_smaller = slots as u64 >= self.state_count;
        if is_smaller || is_paid_for && budget.has_room_to_spare(self.state_count * 4, 8) {
            let mut numbers = List::zeroed(budget, self.state_count)?;
            prefer_huge_pages(&mut numbers);
            for (number, &state) in self.states.iter().enumerate() {
                numbers[state as usize] = number as u32 + 1;
            }
            self.lookup = Lookup::Array(numbers);
        } else if let Lookup::Hashed(index) = &mut self.lookup {
            index.refill(budget, slots, &self.states)?;
        }
        Ok(())
    }
}
