//! A list for each state, all in one array.

use crate::budget::Budget;

pub(super) struct Grouped<T> {
    bounds: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Grouped<T> {
    pub fn new(
        budget: &mut Budget,
        states: usize,
        entries: impl Iterator<Item = (usize, T)> + Clone,
    ) -> Option<Self> {
        let mut bounds = budget.list(states + 1, 0).ok()?;
        entries.clone().for_each(|(state, _)| bounds[state] += 1);
        (0..states).for_each(|state| bounds[state + 1] += bounds[state]);
        let mut items = budget.list(bounds[states] as usize, T::default()).ok()?;
        entries.for_each(|(state, item)| {
            bounds[state] -= 1;
            items[bounds[state] as usize] = item;
        });
        Some(Grouped { bounds, items })
    }

    #[inline(always)]
    pub fn of(&self, state: usize) -> &[T] {
        &self.items[self.bounds[state] as usize..self.bounds[state + 1] as usize]
    }
}
