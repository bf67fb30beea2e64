//! The values that have been worked out so far, by the numbers of their states.

use crate::budget::Budget;
use crate::store::List;
use crate::Error;
use std::mem::{needs_drop, size_of};

/// Only one of its lists is used, which depends on the type.
pub(super) struct Known<V> {
    count: usize,
    /// For plain values. Copies of the first stand in for the rest, which spares a second list.
    plain: List<V>,
    /// For values that own memory.
    owning: List<Option<V>>,
}

impl<V: Clone> Known<V> {
    pub fn new(budget: &mut Budget, count: usize) -> Result<Self, Error> {
        let owning = List::filled(budget, if needs_drop::<V>() { count } else { 0 }, None)?;
        Ok(Known { count, plain: List::new(), owning })
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> Option<&V> {
        match needs_drop::<V>() {
            true => self.owning[number as usize].as_ref(),
            false => self.plain.get(number as usize),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, budget: &mut Budget, number: u32, value: V) -> Result<(), Error> {
        match self.plain.get_mut(number as usize) {
            _ if needs_drop::<V>() => self.owning[number as usize] = Some(value),
            Some(own) => *own = value,
            None => self.plain = List::filled(budget, self.count, value)?,
        }
        Ok(())
    }

    /// Once all are set.
    pub fn into_values(mut self, budget: &mut Budget) -> Result<List<V>, Error> {
        self.plain.make_room(budget, self.count)?;
        budget.expect_writes((self.owning.len() * size_of::<V>()) as u64)?;
        self.plain.extend(self.owning.drain(..).flatten());
        Ok(self.plain)
    }
}
