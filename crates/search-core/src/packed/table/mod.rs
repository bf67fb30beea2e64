//! Every state's distance to a set of goals.

#[cfg(not(bundled))]
mod check;
mod costs;
#[cfg(not(bundled))]
mod file;
mod outcomes;
mod paths;

pub use costs::CostTable;
#[cfg(not(bundled))]
pub use file::{replace_file, LoadError};
pub use outcomes::OutcomeTable;

use crate::store::{ones, Planes};
use crate::Error;
use std::fmt;

/// Every state's distance to the nearest goal, which answers any later path without a search.
///
/// It holds log2(greatest distance + 2) bits a state, rounded up. [`distance_table`](crate::Search::distance_table)
/// builds one, and has an example.
pub struct Table {
    state_count: u64,
    /// One more than each distance, and zero where no goal can be reached.
    planes: Planes,
}

impl Table {
    pub(crate) fn new(state_count: u64, planes: Planes) -> Table {
        Table { state_count, planes }
    }

    /// The fewest moves from `state` to a goal, or `None` if there is no way. It reads one word for
    /// each bit of the distance.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if `state` is outside the space.
    pub fn distance(&self, state: u32) -> Result<Option<u32>, Error> {
        Error::check_range(state, self.state_count)?;
        Ok(self.planes.number_of(state).checked_sub(1).map(|distance| distance as u32))
    }

    /// The distance of the hardest starts, or `None` if no state can reach a goal. It reads the
    /// whole table.
    ///
    /// ```
    #[doc = include_str!("../../dial.doc")]
    /// let table = Search::new(Dial).distance_table([0])?;
    /// assert_eq!(table.max_distance(), Some(18));
    /// assert_eq!(Vec::from_iter(table.states_at(18)), [1]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn max_distance(&self) -> Option<u32> {
        let greatest = (0..self.block_count()).map(|block| self.planes.greatest_in(block)).max()?;
        greatest.checked_sub(1).map(|distance| distance as u32)
    }

    /// The states that are `distance` moves from the nearest goal, in ascending order. It reads the
    /// whole table.
    pub fn states_at(&self, distance: u32) -> impl Iterator<Item = u32> + '_ {
        (0..self.block_count()).flat_map(move |block| {
            ones(self.planes.read_block(block, u64::from(distance) + 1))
                .map(move |bit| block << 6 | bit)
        })
    }

    fn block_count(&self) -> u32 {
        self.state_count.div_ceil(64) as u32
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("state_count", &self.state_count).finish_non_exhaustive()
    }
}
