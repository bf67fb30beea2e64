//! Every state's distance to a set of goals.

mod file;

pub use file::LoadError;

use crate::budget::Budget;
use crate::engine::{advance, retraced, Planes};
use crate::{Error, Path, Space};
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
    /// each bit of the distance, and fails with [`Error::OutOfRange`] outside the space.
    pub fn distance(&self, state: u32) -> Result<Option<u32>, Error> {
        Error::check_range(state, self.state_count)?;
        Ok(self.planes.number_of(state).checked_sub(1).map(|distance| distance as u32))
    }

    /// The path that [`Search::path`](crate::Search::path) gives from `start` to the goals, for one expansion a move.
    ///
    /// It fails with [`Error::BadRules`] if `space` lacks a move that the table counts on.
    pub fn path<S: Space>(&self, space: &S, start: u32) -> Result<Option<Path<S::Move>>, Error> {
        Error::check_range(start, space.state_count())?;
        let Some(distance) = self.distance(start)? else { return Ok(None) };
        let mut path = retraced(space, &mut Budget::default(), distance, [start].into_iter())?;
        for left in (0..distance).rev() {
            advance(space, &mut path, |next| self.distance(next) == Ok(Some(left)))?;
        }
        Ok(Some(path))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("state_count", &self.state_count).finish_non_exhaustive()
    }
}
