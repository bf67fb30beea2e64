//! One walker's legs as a packed space. A state is the keys held and a stop.

use super::{Legs, Length};
use judge_io::{Effort, Failure};
use key_routes::Keys;
use search_core::{Radix, Space};
use std::ops::ControlFlow::{Break, Continue};

pub(crate) struct LegSpace<'a, 't> {
    legs: &'a Legs<'t>,
    radix: Radix<2>,
}

impl LegSpace<'_, '_> {
    pub fn fewest_moves(legs: &Legs, effort: &Effort) -> Result<Option<u64>, Failure> {
        let radix = Radix::new([legs.locks.all.0 + 1, legs.stops.gives.len() as u32])?;
        let mut fewest = None;
        let visit = |state, moves| {
            fewest = (Some(radix.unpack(state)[1] as usize) == legs.stops.exit).then_some(moves);
            if fewest.is_some() || legs.has_failed() {
                Break(())
            } else {
                Continue(())
            }
        };
        let mut search = effort.search(LegSpace { legs, radix });
        legs.checked(
            effort.ask(&mut search, |search| search.visit_by_cost([0], |length| length, visit)),
        )?;
        Ok(fewest)
    }
}

impl Space for LegSpace<'_, '_> {
    type Move = Length;

    fn state_count(&self) -> u64 {
        self.radix.state_count()
    }

    fn successors(&self, state: u32, mut emit: impl FnMut(Length, u32)) {
        let ([keys, stop], legs) = (self.radix.unpack(state), self.legs);
        legs.from(stop as usize, Keys(keys), Keys(keys), |length, to| {
            let keys = Keys(keys).with(legs.stops.gives[to]).among(legs.locks.all);
            emit(length, self.radix.pack([keys.0, to as u32]));
        });
    }
}
