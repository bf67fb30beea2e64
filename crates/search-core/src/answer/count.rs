//! A number of paths.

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

impl ops::AddAssign for Count {
    fn add_assign(&mut self, other: Count) {
        *self = *self + other;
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
