//! A list for each state, all in one array.

use crate::budget::Budget;

/// Short lists are copied as this many items whatever their length, which spares a branch.
pub(super) const STRIP: usize = 8;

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
        let mut items = budget.list(bounds[states] as usize + STRIP, T::default()).ok()?;
        entries.for_each(|(state, item)| {
            bounds[state] -= 1;
            items[bounds[state] as usize] = item;
        });
        Some(Grouped { bounds, items })
    }

    /// The lists of `states`, one after another in `buffer`, which has [`STRIP`] items to spare.
    #[inline(always)]
    pub fn gather<'a>(&self, states: &[u16], buffer: &'a mut [T]) -> &'a [T] {
        let mut end = 0;
        for &state in states {
            let (first, length) =
                (self.bounds[usize::from(state)] as usize, self.of(state.into()).len());
            if length <= STRIP {
                buffer[end..][..STRIP].copy_from_slice(&self.items[first..][..STRIP]);
            } else {
                buffer[end..][..length].copy_from_slice(self.of(state.into()));
            }
            end += length;
        }
        &buffer[..end]
    }

    #[inline(always)]
    pub fn of(&self, state: usize) -> &[T] {
        &self.items[self.bounds[state] as usize..self.bounds[state + 1] as usize]
    }
}
