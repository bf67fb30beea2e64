//! The least cost of each entry of a pattern.

use crate::budget::Budget;
use crate::store::{prefer_huge_pages, zeroed};
use crate::Error;
use std::fmt;

/// The least cost to each of its entries: a pattern database.
///
/// An entry takes one byte while every cost is below 255, and 2, 4 or 8 beyond that.
/// [`cost_table`](crate::Search::cost_table) builds one, and has an example.
pub struct CostTable {
    /// For each entry, `width` bytes in little-endian order: one more than its cost, or zero.
    pub(super) cells: Vec<u8>,
    pub(super) width: usize,
}

impl CostTable {
    /// A table with no costs yet, or `None` if the system refuses the memory.
    pub(super) fn blank(entries: u64, width: usize) -> Option<CostTable> {
        let mut cells = zeroed(usize::try_from(entries * width as u64).ok()?)?;
        prefer_huge_pages(&mut cells);
        Some(CostTable { cells, width })
    }

    pub(crate) fn new(budget: &mut Budget, entries: u64) -> Result<CostTable, Error> {
        Error::check_size(entries)?;
        budget.allocate(entries, || CostTable::blank(entries, 1))
    }

    /// The least cost to a state with this entry, in one read. `None` if no such state can be
    /// reached, or the entry is out of range.
    #[inline]
    pub fn cost(&self, entry: u32) -> Option<u32> {
        if self.width == 1 {
            return u32::from(*self.cells.get(entry as usize)?).checked_sub(1);
        }
        self.wide_cost(entry)
    }

    #[inline(never)]
    fn wide_cost(&self, entry: u32) -> Option<u32> {
        let cell = self.cells.chunks_exact(self.width).nth(entry as usize)?;
        let number = cell.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte));
        number.checked_sub(1).map(|cost| cost as u32)
    }

    pub(super) fn entries(&self) -> u64 {
        (self.cells.len() / self.width) as u64
    }

    /// Gives `entry` this cost, unless it has one. Costs come in ascending order.
    #[inline(always)]
    pub(crate) fn offer(
        &mut self,
        budget: &mut Budget,
        entry: u32,
        cost: u64,
    ) -> Result<(), Error> {
        match self.cells.get_mut(entry as usize) {
            // No cost so far has been wider. Zero wraps round, and loses without a branch.
            Some(cell) if cost < 255 => *cell = cell.wrapping_sub(1).min(cost as u8) + 1,
            _ => self.offer_wide(budget, entry, cost)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn offer_wide(&mut self, budget: &mut Budget, entry: u32, cost: u64) -> Result<(), Error> {
        let entries = self.entries();
        if u64::from(entry) >= entries {
            return Err(Error::EntryOutOfRange { entry, entries });
        } else if self.cost(entry).is_some() {
            return Ok(());
        } else if cost > u32::MAX.into() {
            return Err(Error::CostLimit { limit: u32::MAX.into(), progress: budget.progress() });
        }
        self.fit(budget, cost as u32)?;
        self.set(entry, Some(cost as u32));
        Ok(())
    }

    /// Widens the entries until they can hold `cost`.
    pub(crate) fn fit(&mut self, budget: &mut Budget, cost: u32) -> Result<(), Error> {
        let width = ((u64::from(cost) + 1).ilog2() as usize / 8 + 1).next_power_of_two();
        if width > self.width {
            let entries = self.entries();
            let mut wider =
                budget.allocate(entries * width as u64, || CostTable::blank(entries, width))?;
            for (wide, narrow) in wider.cells.chunks_mut(width).zip(self.cells.chunks(self.width)) {
                wide[..self.width].copy_from_slice(narrow);
            }
            budget.release(std::mem::replace(self, wider).cells.len() as u64);
        }
        Ok(())
    }

    /// `cost` must fit.
    #[inline(always)]
    pub(crate) fn set(&mut self, entry: u32, cost: Option<u32>) {
        let bytes = cost.map_or(0, |cost| u64::from(cost) + 1).to_le_bytes();
        match self.width {
            1 => self.cells[entry as usize] = bytes[0],
            width => self.cells[entry as usize * width..][..width].copy_from_slice(&bytes[..width]),
        }
    }

    /// The entries as they are stored, and the bytes of each.
    pub(crate) fn cells_mut(&mut self) -> (&mut [u8], usize) {
        (&mut self.cells, self.width)
    }
}

impl fmt::Debug for CostTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CostTable").field("entries", &self.entries()).finish_non_exhaustive()
    }
}
