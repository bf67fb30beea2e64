//! The promise of the same moves on every call.

use crate::budget::Budget;
use crate::{Error, Fault};

/// Asks for the moves of the first start twice. `ask` emits the hash of each successor, and their
/// sum does not depend on the order.
#[inline]
pub(crate) fn check_steady(
    budget: &mut Budget,
    state: u32,
    ask: &dyn Fn(&mut dyn FnMut(u64)),
) -> Result<(), Error> {
    if budget.is_steadiness_due() && fingerprint(ask) != fingerprint(ask) {
        return Err(Error::BadRules { state, fault: Fault::Unsteady });
    }
    Ok(())
}

fn fingerprint(ask: &dyn Fn(&mut dyn FnMut(u64))) -> u64 {
    let mut sum = 0u64;
    ask(&mut |hash| sum = sum.wrapping_add(hash | 1));
    sum
}
