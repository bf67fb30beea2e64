//! Positions with many children, in a run of thin plies.
//!
//! If its children are won one ply at a time, looking at all its moves each time takes quadratic time.
//! A count of one byte only divides that by 63. So its distinct children that are not yet wins are
//! counted, and it is left alone until it has been named as a predecessor that often. Repeats only
//! bring that sooner.

use crate::budget::{Budget, Charge};
use crate::store::{has_bit, List};
use crate::{Error, Space};
use std::collections::BTreeMap;

/// With more moves than this that lead to no win, a position is a hub.
pub(super) const FEW_CHILDREN: u64 = 63;
const HUB_BYTES: u64 = 48;

#[derive(Default)]
pub(super) struct Hubs {
    /// For each hub, how often it must still be named.
    left: BTreeMap<u32, usize>,
    charge: Charge,
}

impl Hubs {
    #[cold]
    pub fn add(
        &mut self,
        space: &impl Space,
        budget: &mut Budget,
        won: &[u64],
        hub: u32,
    ) -> Result<(), Error> {
        let (mut children, mut outcome) = (List::new(), budget.charge(&mut self.charge, HUB_BYTES));
        space.successors(hub, |_, next| {
            if !has_bit(won, next) {
                outcome = outcome.and_then(|()| children.try_push(budget, next));
            }
        });
        children.sort_unstable();
        children.dedup();
        self.left.insert(hub, children.len());
        outcome
    }

    /// Notes that a child of `state` is decided, and tells whether `state` may now be.
    #[inline(always)]
    pub fn may_be_decided(&mut self, state: u32, is_child_won: bool) -> bool {
        let Some(left) = self.left.get_mut(&state) else { return true };
        *left = left.saturating_sub(1);
        let is_due = *left == 0 || !is_child_won;
        if is_due {
            self.left.remove(&state);
            self.charge.reduce(HUB_BYTES);
        }
        is_due
    }
}
