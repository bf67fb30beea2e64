//! Tests of a user's own rules at every state that they name, where a query checks only a sample.

use crate::answer::Inline;
use crate::budget::Budget;
use crate::check::check_steady;
use crate::packed::rules::first_move;
use crate::store::{hash_of, ones};
use crate::{Error, Fault, Predecessors, Space};

/// Tests the rules at each of `states`: that their successors are in range, are the same on a
/// second call, and agree with [`Space::block_successors`], alone and together with a neighbour.
///
/// Pass `0..n` for a small space, and a sample such as `(0..=u32::MAX).step_by(9973)` for a large
/// one. It returns the first fault as [`Error::BadRules`], and costs about seven expansions a
/// state. [`check_predecessors`] also tests the backward rules, and
/// [`check_reachable`](crate::check_reachable) picks the states for you.
///
/// ```
/// use search_core::{check_space, from_fn};
///
/// let forgets_to_wrap = from_fn(10, |n| [((), n + 1)]);
/// let error = check_space(&forgets_to_wrap, 0..10).unwrap_err();
/// assert_eq!(error.to_string(), "state 9 moves to 10, outside the space");
/// ```
pub fn check_space<S: Space>(
    space: &S,
    states: impl IntoIterator<Item = u32>,
) -> Result<(), Error> {
    check_each(space, states, |_| None)
}

/// [`check_space`], and that [`Predecessors::predecessors`] lists exactly the moves into each of
/// `states`. That expands each neighbour too.
///
/// ```
/// use search_core::{check_predecessors, Predecessors, Space};
///
/// struct Halving;
///
/// impl Space for Halving {
///     type Move = ();
///     fn state_count(&self) -> u64 {
///         8
///     }
///     fn successors(&self, n: u32, mut emit: impl FnMut((), u32)) {
///         emit((), n / 2);
///     }
/// }
///
/// impl Predecessors for Halving {
///     fn predecessors(&self, n: u32, mut emit: impl FnMut(u32)) {
///         if n < 4 {
///             emit(2 * n); // and 2 * n + 1, which is forgotten
///         }
///     }
/// }
///
/// let error = check_predecessors(&Halving, 0..8).unwrap_err();
/// assert!(error.to_string().starts_with("state 1 moves to 0 but is not its predecessor"));
/// ```
pub fn check_predecessors<S: Predecessors>(
    space: &S,
    states: impl IntoIterator<Item = u32>,
) -> Result<(), Error> {
    let predecessors = |state| {
        let mut list = Inline::new();
        space.predecessors(state, |previous| list.push(previous));
        list
    };
    check_each(space, states, |state| {
        let is_false = |&previous: &u32| {
            u64::from(previous) >= space.state_count()
                || first_move(space, previous, |next| next == state).is_none()
        };
        let missing = successors_of(space, state)
            .into_iter()
            .find(|&next| !predecessors(next).contains(&state));
        let false_one = || predecessors(state).into_iter().find(is_false);
        missing.map(Fault::MissingPredecessor).or_else(|| false_one().map(Fault::FalsePredecessor))
    })
}

fn check_each<S: Space>(
    space: &S,
    states: impl IntoIterator<Item = u32>,
    also: impl Fn(u32) -> Option<Fault>,
) -> Result<(), Error> {
    Error::check_size(space.state_count())?;
    let mut previous = (0, 0);
    for state in states {
        Error::check_range(state, space.state_count())?;
        let (block, bit) = (state / 64, 1u64 << (state % 64));
        // The block method also gets it together with the state before, if they share a block.
        let together = bit | if previous.0 == block { previous.1 } else { 0 };
        previous = (block, bit);
        let successors = successors_of(space, state);
        let outside = successors.iter().find(|&&next| u64::from(next) >= space.state_count());
        let fault = if let Some(&next) = outside {
            Some(Fault::SuccessorOutOfRange(next))
        } else if successors != successors_of(space, state) {
            Some(Fault::Unsteady)
        } else if !block_agrees(space, block, bit) || !block_agrees(space, block, together) {
            Some(Fault::BlockMismatch)
        } else {
            also(state)
        };
        if let Some(fault) = fault {
            return Err(Error::BadRules { state, fault });
        }
    }
    Ok(())
}

fn successors_of<S: Space>(space: &S, state: u32) -> Inline<u32> {
    let mut list = Inline::new();
    space.successors(state, |_, next| list.push(next));
    list.sort_unstable();
    list
}

pub(crate) fn block_agrees<S: Space>(space: &S, block: u32, states: u64) -> bool {
    let singly = ones(states).flat_map(|bit| successors_of(space, block << 6 | bit));
    let mut lists = [singly.map(u64::from).collect(), Vec::new()];
    space.block_successors(block, states, |block, bits| {
        lists[1].extend(ones(bits).map(|bit| u64::from(block) << 6 | u64::from(bit)));
    });
    for list in &mut lists {
        list.sort_unstable();
        list.dedup();
    }
    lists[0] == lists[1]
}

/// Asks for the moves of a search's first start twice.
#[inline]
pub(crate) fn check_steady_at<S: Space>(
    space: &S,
    budget: &mut Budget,
    start: u32,
) -> Result<(), Error> {
    check_steady(budget, start, &|emit| space.successors(start, |_, next| emit(hash_of(&next))))
}
