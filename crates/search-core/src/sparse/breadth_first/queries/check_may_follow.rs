//! A test of `may_follow` as deep as the caller asks, where a query checks only the nearest states.

use crate::sparse::breadth_first::Step;
use crate::sparse::{Search, Space};
use crate::store::List;
use crate::{Error, Fault};

/// Tests that [`Space::may_follow`] leaves a shortest path from each of `starts` to every state within
/// `depth` moves. A depth of 3 or 4 finds most mistakes, for the cost of a search that deep.
///
/// It returns the first state that has none as [`Error::BadRules`], by its place in the order of
/// [`layers`](Search::layers) from that start. It takes every move to cost the same.
///
/// ```
/// use search_core::sparse::{check_may_follow, from_fn};
///
/// let switches = from_fn(|&on: &u8, emit| (0..8).for_each(|bit| emit(bit, on ^ 1 << bit)));
/// // The order makes no difference, so one order is enough.
/// assert!(check_may_follow(&switches.with_may_follow(|previous, next| previous < next), [0], 4).is_ok());
/// assert!(check_may_follow(&switches.with_may_follow(|previous, next| previous + 1 < next), [0], 4).is_err());
/// ```
pub fn check_may_follow<S: Space>(
    space: &S,
    starts: impl IntoIterator<Item = S::State>,
    depth: u32,
) -> Result<(), Error> {
    let mut search = Search::new(space);
    for start in starts {
        let (mut bfs, budget) = search.begin_bfs([start])?;
        // The last move of each allowed path to the current layer, in the order of its state.
        let mut arrivals = List::<(u32, S::Move)>::new();
        for _ in 0..depth {
            let (end, mut onward) = (bfs.layer().end as u32, List::new());
            let step = bfs.step_noting(budget, |budget, from, next, to| {
                let own = arrivals[arrivals.partition_point(|it| it.0 < from)..]
                    .iter()
                    .take_while(|it| it.0 == from);
                match to >= end
                    && (from == 0 || own.into_iter().any(|it| space.may_follow(it.1, next)))
                {
                    true => onward.try_push(budget, (to, next)),
                    false => Ok(()),
                }
            })?;
            if step == Step::End {
                break;
            }
            onward.sort_unstable_by_key(|it| it.0);
            let is_missed = |state: &u32| onward.binary_search_by_key(state, |it| it.0).is_err();
            if let Some(state) = (end..bfs.layer().end as u32).find(is_missed) {
                return Err(Error::BadRules { state, fault: Fault::NoAllowedPath });
            }
            arrivals = onward;
        }
    }
    Ok(())
}
