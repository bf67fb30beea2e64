//! How many shortest paths there are.

use crate::engine::{Keep, Tally};
use crate::{Error, Search, Space};
use std::{fmt, iter, ops};

/// A number of paths. It never wraps: from `u128::MAX` on, it is a lower bound, and says so.
///
/// ```
/// use search_core::Count;
///
/// let small = Count::from(6) * Count::from(7);
/// assert_eq!((small.exact(), small.to_string()), (Some(42), "42".to_owned()));
///
/// let huge = Count::from(1 << 127) + Count::from(1 << 127);
/// assert_eq!(huge.exact(), None);
/// assert_eq!(huge.to_string(), format!("at least {}", u128::MAX));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count(u128);

impl Count {
    /// The number, unless it is too large to hold.
    pub fn exact(self) -> Option<u128> {
        (self.0 < u128::MAX).then_some(self.0)
    }
}

impl From<u128> for Count {
    fn from(count: u128) -> Count {
        Count(count)
    }
}

impl ops::Add for Count {
    type Output = Count;

    fn add(self, other: Count) -> Count {
        Count(self.0.saturating_add(other.0))
    }
}

impl ops::Mul for Count {
    type Output = Count;

    fn mul(self, other: Count) -> Count {
        Count(self.0.saturating_mul(other.0))
    }
}

impl iter::Sum for Count {
    fn sum<I: Iterator<Item = Count>>(counts: I) -> Count {
        counts.fold(Count(0), ops::Add::add)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exact() {
            Some(count) => count.fmt(f),
            None => write!(f, "at least {}", self.0),
        }
    }
}

impl<S: Space> Search<S> {
    /// The number of shortest move sequences from a start to a goal; zero if there is none. Two
    /// moves between the same states count as two, and a repeated start as one.
    ///
    /// On top of what [`distance`](Self::distance) takes, it needs about 60 bytes for each state of
    /// the widest layer, and expands each state a second time, on one thread.
    ///
    /// ```
    /// use search_core::{from_fn, Search};
    ///
    /// let cube = from_fn(8, |corner| [1, 2, 4].map(|axis| (axis, corner ^ axis)));
    /// assert_eq!(Search::new(cube).count_paths([0], |corner| corner == 7)?.exact(), Some(6));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn count_paths(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        is_goal: impl Fn(u32) -> bool + Sync,
    ) -> Result<Count, Error> {
        self.begin_walk(Keep::Nothing, starts)?;
        let Search { space, control, walk, .. } = self;
        let mut tally = Tally::new(control, walk.states())?;
        loop {
            let count = tally.total(&is_goal);
            if count != Count(0) || !walk.next_layer(space, control)? {
                return Ok(count);
            }
            tally.carry(space, control, walk.states())?;
        }
    }
}
