//! The promise of the same moves on every call.

use crate::budget::Budget;
use crate::{Error, Fault};

/// Emits the hash of each successor of a state.
type Ask<'a> = &'a dyn Fn(&mut dyn FnMut(u64));

/// Asks for the moves of the first start twice. The sum of their hashes does not depend on the order.
#[inline]
pub(crate) fn check_steady(budget: &mut Budget, state: u32, ask: Ask) -> Result<(), Error> {
    if budget.is_steadiness_due() {
        ask_twice(state, ask)?;
    }
    Ok(())
}

pub(super) fn ask_twice(state: u32, ask: Ask) -> Result<(), Error> {
    if fingerprint(ask) != fingerprint(ask) {
        return Err(Error::BadRules { state, fault: Fault::Unsteady });
    }
    Ok(())
}

fn fingerprint(ask: Ask) -> u64 {
    let mut sum = 0u64;
    ask(&mut |hash| sum = sum.wrapping_add(hash | 1));
    sum
}
