//! Positions with many children, in a run of thin plies.
//!
//! If its children are won one ply at a time, looking at all its moves each time takes quadratic time.
//! A count of one byte only divides that by 63. So its distinct children that are not yet wins are
//! counted, and it is left alone until it has been named as a predecessor that often. Repeats only
//! bring that sooner.

use crate::budget::Budget;
use crate::store::has_bit;
use crate::{Error, Space};
use std::collections::BTreeMap;

/// With more moves than this that lead to no win, a position is a hub.
pub(super) const FEW_CHILDREN: u64 = 63;
const HUB_BYTES: u64 = 48;

#[derive(Default)]
pub(super) struct Hubs(BTreeMap<u32, usize>);

impl Hubs {
    #[cold]
    pub fn add(
        &mut self,
        space: &impl Space,
        budget: &mut Budget,
        won: &[u64],
        hub: u32,
    ) -> Result<(), Error> {
        let (mut children, mut outcome) = (Vec::new(), budget.allocate(HUB_BYTES, || Some(())));
        space.successors(hub, |_, next| {
            if !has_bit(won, next) {
                outcome = outcome.and_then(|()| budget.push(&mut children, next));
            }
        });
        children.sort_unstable();
        children.dedup();
        self.0.insert(hub, children.len());
        budget.free(children);
        outcome
    }

    /// Notes that a child of `state` is decided, and tells whether `state` may now be.
    #[inline(always)]
    pub fn may_be_decided(&mut self, budget: &mut Budget, state: u32, is_child_won: bool) -> bool {
        let Some(left) = self.0.get_mut(&state) else { return true };
        *left -= 1;
        let is_due = *left == 0 || !is_child_won;
        if is_due {
            self.0.remove(&state);
            budget.release(HUB_BYTES);
        }
        is_due
    }

    /// A wide ply does not keep them up.
    pub fn clear(&mut self, budget: &mut Budget) {
        budget.release(std::mem::take(&mut self.0).len() as u64 * HUB_BYTES);
    }
}
