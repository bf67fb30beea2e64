//! The check of the rules that needs a search.

use crate::{check_space, Error, Search, Space};

/// [`check_space`] on the states that can be reached from `starts`, and no others. Use it where the
/// packing has gaps that the rules do not expect. Each state is checked before it is expanded.
///
/// ```
/// use search_core::{check_reachable, check_space, from_fn};
///
/// // Right for the even states, which are the only ones there are.
/// let evens = from_fn(9, |n| [((), if n == 8 { 0 } else { n + 2 })]);
/// assert_eq!(check_reachable(&evens, [0]), Ok(()));
/// assert!(check_space(&evens, 0..9).is_err());
/// ```
pub fn check_reachable<S: Space>(
    space: &S,
    starts: impl IntoIterator<Item = u32>,
) -> Result<(), Error> {
    let mut search = Search::new(space);
    let mut layers = search.layers(starts)?;
    loop {
        check_space(space, layers.states())?;
        if !layers.advance()? {
            return Ok(());
        }
    }
}
