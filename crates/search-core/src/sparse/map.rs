//! A value for each state that a search has reached.

use crate::budget::Budget;
use crate::sparse::numbering::Numbering;
use crate::store::{Index, List};
use crate::Error;
use std::hash::Hash;
use std::mem::size_of;
use std::{fmt, ops};

/// A smaller map keeps the table of its search, however empty that is.
const LARGE: usize = 1 << 15;

/// A value `V` for each state `T` that was reached; see [`distances`](super::Search::distances),
/// [`costs`](super::Search::costs) and [`values`](super::Search::values). It outlives its `Search`.
///
/// Once it is large, it takes at most twice the memory of its states and values, or 5 bytes more for
/// each if they are smaller than that.
pub struct StateMap<T, V> {
    keys: Keys<T>,
    /// In the order of the states.
    values: List<V>,
}

enum Keys<T> {
    /// As the search left them, with their numbers in the order of `iter` unless that is their own.
    Numbered { states: Numbering<T>, order: Option<List<u32>> },
    /// In the order of `iter`, with a fuller table. It is made where the other would outweigh them.
    Compact { states: List<T>, index: Index },
}

impl<T: Clone + Eq + Hash + Sync, V: Clone> StateMap<T, V> {
    pub(super) fn new(
        budget: &mut Budget,
        mut states: Numbering<T>,
        mut values: List<V>,
        mut order: Option<List<u32>>,
    ) -> Result<Self, Error> {
        states.shrink();
        values.shrink();
        let count = states.len();
        let overhead = states.table_bytes() + order.as_ref().map_or(0, |order| 4 * order.len());
        if count < LARGE || overhead < count * (size_of::<T>() + size_of::<V>()) {
            if let Some(order) = &mut order {
                order.shrink();
            }
            return Ok(StateMap { keys: Keys::Numbered { states, order }, values });
        }
        let (mut states, mut index) = (states.into_states(), Index::default());
        if let Some(order) = order {
            states = in_order(budget, &states, &order)?;
            values = in_order(budget, &values, &order)?;
        }
        index.refill(budget, count + count / 4, &states)?;
        Ok(StateMap { keys: Keys::Compact { states, index }, values })
    }
}

fn in_order<T: Clone>(budget: &mut Budget, items: &[T], order: &[u32]) -> Result<List<T>, Error> {
    let mut ordered = List::with_room(budget, items.len())?;
    budget.expect_writes(std::mem::size_of_val(items) as u64)?;
    ordered.extend(order.iter().map(|&number| items[number as usize].clone()));
    Ok(ordered)
}

impl<T: Eq + Hash + Sync, V> StateMap<T, V> {
    /// The value of `state`, or `None` if it was not reached.
    #[inline]
    pub fn get(&self, state: &T) -> Option<&V> {
        let place = match &self.keys {
            Keys::Numbered { states, .. } => states.number(state)? as usize,
            Keys::Compact { states, index } => index.find(states, state)?,
        };
        Some(&self.values[place])
    }

    /// The number of states that were reached.
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether there were no starts.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// Each state with its value: the nearest or cheapest first, or for
    /// [`values`](super::Search::values), each after its successors.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&T, &V)> + ExactSizeIterator {
        let (states, order) = match &self.keys {
            Keys::Numbered { states, order } => (states.states(), order.as_ref()),
            Keys::Compact { states, .. } => (&states[..], None),
        };
        (0..states.len()).map(move |place| {
            let place = order.map_or(place, |order| order[place] as usize);
            (&states[place], &self.values[place])
        })
    }
}

impl<T: Eq + Hash + Sync, V> ops::Index<&T> for StateMap<T, V> {
    type Output = V;

    /// # Panics
    /// If `state` was not reached.
    #[inline]
    #[track_caller]
    fn index(&self, state: &T) -> &V {
        self.get(state).expect("the search did not reach this state")
    }
}

impl<T: Eq + Hash + Sync + fmt::Debug, V: fmt::Debug> fmt::Debug for StateMap<T, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
