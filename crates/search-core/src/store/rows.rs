//! Compressed sparse rows: a list for each state, all in one array.

use super::List;
use crate::budget::Budget;
use crate::Error;

pub(crate) struct Rows<T> {
    /// Where each state's list begins, and where the last one ends.
    bounds: List<usize>,
    items: List<T>,
}

impl Rows<u32> {
    /// By a counting sort of `(state, item)` entries. Each list is in reverse order.
    pub fn sorted(
        budget: &mut Budget,
        states: usize,
        entries: impl Iterator<Item = (u32, u32)> + Clone,
    ) -> Result<Self, Error> {
        let mut bounds = List::filled(budget, states + 1, 0)?;
        entries.clone().for_each(|(state, _)| bounds[state as usize] += 1);
        (0..states).for_each(|state| bounds[state + 1] += bounds[state]);
        let mut items = List::filled(budget, bounds[states], 0)?;
        entries.for_each(|(state, item)| {
            bounds[state as usize] -= 1;
            items[bounds[state as usize]] = item;
        });
        Ok(Rows { bounds, items })
    }
}

impl<T> Rows<T> {
    /// To be filled by [`push`](Self::push), and then [`finish`](Self::finish)ed.
    pub fn new() -> Self {
        Rows { bounds: List::new(), items: List::new() }
    }

    /// `state` must not fall from call to call.
    #[inline]
    pub fn push(&mut self, budget: &mut Budget, state: u32, item: T) -> Result<(), Error> {
        while self.bounds.len() <= state as usize {
            self.bounds.try_push(budget, self.items.len())?;
        }
        self.items.try_push(budget, item)
    }

    pub fn finish(&mut self, budget: &mut Budget, states: usize) -> Result<(), Error> {
        self.bounds.try_resize(budget, states + 1, self.items.len())
    }

    pub fn state_count(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline(always)]
    pub fn of(&self, state: u32) -> &[T] {
        &self.items[self.bounds[state as usize]..self.bounds[state as usize + 1]]
    }
}
