//! Wrappers round the rules of either search. Each search implements its own traits for them.

/// A space with every move turned round, for either search: a search from the goals then finds each
/// state's distance to them.
///
/// Use it for distances, layers and tables. Predecessors carry no moves and may repeat, so costs and
/// counts of paths do not carry over.
///
/// ```
#[doc = include_str!("dial.doc")]
/// use search_core::Backwards;
///
/// // From 0 to 21 takes three moves, and so does the way back.
/// assert_eq!(Search::new(Backwards(Dial)).distance([21], |n| n == 0), Ok(Some(3)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Backwards<S>(pub S);

/// Gives [`Predecessors`](crate::Predecessors) to a space in which every move can be undone by some
/// move. A query that rests on that tests it at a sample of the states, and
/// [`check_predecessors`](crate::check_predecessors) at any that you name.
///
/// ```
/// use search_core::{from_fn, Reversible, Search};
///
/// let switches = Reversible(from_fn(16, |on| [0, 1, 2, 3].map(|switch| (switch, on ^ 1 << switch))));
/// let path = Search::new(switches).path_between(0b0011, 0b0110)?.unwrap();
/// assert_eq!(path.moves(), [0, 2]);
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Reversible<S>(pub S);
