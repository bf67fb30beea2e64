//! A list of numbers for each state, all in one array.

use crate::budget::Budget;

pub(super) struct Grouped {
    bounds: Vec<u32>,
    items: Vec<u32>,
}

impl Grouped {
    pub fn new(
        budget: &mut Budget,
        states: usize,
        entries: impl Iterator<Item = (usize, u32)> + Clone,
    ) -> Option<Self> {
        let mut bounds = budget.list(states + 1, 0).ok()?;
        entries.clone().for_each(|(state, _)| bounds[state] += 1);
        (0..states).for_each(|state| bounds[state + 1] += bounds[state]);
        let mut items = budget.list(bounds[states] as usize, 0).ok()?;
        entries.for_each(|(state, item)| {
            bounds[state] -= 1;
            items[bounds[state] as usize] = item;
        });
        Some(Grouped { bounds, items })
    }

    #[inline(always)]
    pub fn of(&self, state: usize) -> &[u32] {
        &self.items[self.bounds[state] as usize..self.bounds[state + 1] as usize]
    }
}
