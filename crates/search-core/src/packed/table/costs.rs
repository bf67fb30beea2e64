//! The least cost of each entry of a pattern.

use crate::budget::Budget;
use crate::store::Cells;
use crate::Error;
use std::fmt;

/// The least cost to each of its entries: a pattern database.
///
/// An entry takes one byte while every cost is below 255, and 2, 4 or 8 beyond that.
/// [`cost_table`](crate::Search::cost_table) builds one, and has an example.
pub struct CostTable {
    pub(super) cells: Cells,
}

impl CostTable {
    pub(crate) fn new(budget: &mut Budget, entries: u64) -> Result<CostTable, Error> {
        Ok(CostTable { cells: Cells::new(budget, entries, 1)? })
    }

    /// The least cost to a state with this entry, in one read. `None` if no such state can be
    /// reached, or the entry is out of range.
    #[inline]
    pub fn cost(&self, entry: u32) -> Option<u32> {
        self.cells.get(entry)
    }

    /// Gives `entry` this cost, unless it has one. Costs come in ascending order.
    #[inline(always)]
    pub(crate) fn offer(
        &mut self,
        budget: &mut Budget,
        entry: u32,
        cost: u64,
    ) -> Result<(), Error> {
        match self.cells.bytes.get_mut(entry as usize) {
            // No cost so far has been wider. Zero wraps round, and loses without a branch.
            Some(cell) if cost < 255 => *cell = cell.wrapping_sub(1).min(cost as u8) + 1,
            _ => self.offer_wide(budget, entry, cost)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn offer_wide(&mut self, budget: &mut Budget, entry: u32, cost: u64) -> Result<(), Error> {
        let entries = self.cells.entries();
        if u64::from(entry) >= entries {
            return Err(Error::EntryOutOfRange { entry, entries });
        } else if self.cost(entry).is_some() {
            return Ok(());
        } else if cost > u32::MAX.into() {
            return Err(Error::CostLimit { limit: u32::MAX.into(), progress: budget.progress() });
        }
        self.cells.fit(budget, cost as u32)?;
        self.cells.set(entry, cost as u32);
        Ok(())
    }
}

impl fmt::Debug for CostTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CostTable").field("entries", &self.cells.entries()).finish_non_exhaustive()
    }
}
