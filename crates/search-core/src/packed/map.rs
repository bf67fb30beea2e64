//! A value for each state that a search has reached.

use crate::budget::Budget;
use crate::store::{Index, List};
use crate::Error;
use std::{fmt, ops};

/// A map has a value for every state of the space once it holds one state in so many.
const ARRAY_SHARE: u64 = 8;

/// The distance or the cost of each state that was reached; see [`distances`](crate::Search::distances)
/// and [`costs`](crate::Search::costs). It outlives its `Search`.
///
/// It takes 4 bytes for each of its states, and a value for every state of the space. Where it holds
/// less than an eighth of them, it takes 10 bytes and a value for each of its own.
pub struct StateMap<V> {
    /// Nearest first.
    states: List<u32>,
    values: Values<V>,
}

enum Values<V> {
    /// For each state of the space, its value or else `absent`.
    Array { by_state: List<V>, absent: V },
    /// In the order of `states`.
    Hashed { by_place: List<V>, index: Index },
}

impl<V: Copy + PartialEq> StateMap<V> {
    /// `runs` has the values of `states` in ascending order, each with the number that share it.
    /// No value is greater than `greatest`.
    pub(super) fn new(
        budget: &mut Budget,
        state_count: u64,
        mut states: List<u32>,
        runs: impl DoubleEndedIterator<Item = (V, usize)> + Clone,
        greatest: V,
    ) -> Result<Self, Error> {
        states.shrink();
        let is_greatest_unused = runs.clone().next_back().is_some_and(|run| run.0 != greatest);
        let is_small_space = state_count <= (isize::MAX as u64) / 8;
        if is_greatest_unused && is_small_space && states.len() as u64 * ARRAY_SHARE >= state_count
        {
            let mut by_state = List::filled(budget, state_count as usize, greatest)?;
            let (values, mut rest) = (&mut by_state[..], states.iter());
            for (value, count) in runs {
                rest.by_ref().take(count).for_each(|&state| values[state as usize] = value);
            }
            return Ok(StateMap { states, values: Values::Array { by_state, absent: greatest } });
        }
        let (mut by_place, mut index) = (List::with_room(budget, states.len())?, Index::default());
        budget.expect_writes((states.len() * std::mem::size_of::<V>()) as u64)?;
        for (value, count) in runs {
            by_place.extend(std::iter::repeat(value).take(count));
        }
        index.refill(budget, states.len() + states.len() / 2 + 1, &states)?;
        Ok(StateMap { states, values: Values::Hashed { by_place, index } })
    }

    /// The value of `state`, or `None` if it was not reached or is out of range.
    #[inline]
    pub fn get(&self, state: u32) -> Option<&V> {
        match &self.values {
            Values::Array { by_state, absent } => {
                by_state.get(state as usize).filter(|&value| value != absent)
            }
            Values::Hashed { by_place, index } => by_place.get(index.find(&self.states, &state)?),
        }
    }
}

impl<V> StateMap<V> {
    /// The number of states that were reached.
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// Whether there were no starts.
    pub fn is_empty(&self) -> bool {
        self.states.is_empty()
    }

    /// Each state with its value, the nearest or cheapest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u32, &V)> + ExactSizeIterator {
        self.states.iter().enumerate().map(|(place, &state)| match &self.values {
            Values::Array { by_state, .. } => (state, &by_state[state as usize]),
            Values::Hashed { by_place, .. } => (state, &by_place[place]),
        })
    }
}

impl<V: Copy + PartialEq> ops::Index<u32> for StateMap<V> {
    type Output = V;

    /// # Panics
    /// If `state` was not reached.
    #[inline]
    #[track_caller]
    fn index(&self, state: u32) -> &V {
        self.get(state).expect("the search did not reach this state")
    }
}

impl<V: fmt::Debug> fmt::Debug for StateMap<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
