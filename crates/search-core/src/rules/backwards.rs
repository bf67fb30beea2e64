//! The rules, read backwards.

use crate::{Predecessors, Space};

/// A space with every move turned round, for either search: a search from the goals then finds each
/// state's distance to them.
///
/// Use it for distances, layers and tables. Predecessors carry no moves and may repeat, so costs and
/// counts of paths do not carry over.
///
/// ```
#[doc = include_str!("../dial.doc")]
/// use search_core::Backwards;
///
/// // From 0 to 21 takes three moves, and so does the way back.
/// assert_eq!(Search::new(Backwards(Dial)).distance([21], |n| n == 0), Ok(Some(3)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Backwards<S>(pub S);

impl<S: Predecessors> Space for Backwards<S> {
    type Move = ();

    fn state_count(&self) -> u64 {
        self.0.state_count()
    }

    #[inline(always)]
    fn successors(&self, state: u32, mut emit: impl FnMut((), u32)) {
        self.0.predecessors(state, |previous| emit((), previous));
    }
}

impl<S: Predecessors> Predecessors for Backwards<S> {
    #[inline(always)]
    fn predecessors(&self, state: u32, mut emit: impl FnMut(u32)) {
        self.0.successors(state, |_, next| emit(next));
    }
}
