//! The first legs of a large team, put off until the search needs them.
//!
//! To list them all would take a flood from every walker, or from every copy of a key, for each set of
//! open doors. So a first leg is two moves. A *call* takes no flood of its own, and leads to a state
//! whose bound shows the least that the leg can cost. Only if the search goes on from there is the call
//! *answered*, by a flood and the legs that it finds.
//!
//! A listed walker is called by itself. A crowd has too many for that, so the call is to a copy of a
//! key, and costs the distance from the nearest start. One flood gives that for all the copies.

use crate::legs::{End, Legs};
use crate::rows::Origin;
use crate::state::{Move, State};
use crate::stops::Stop;
use crate::walkers::Walkers;
use crate::{Shortage, Ways};

impl<G: Ways, const N: usize> Walkers<'_, '_, G, N> {
    /// The lower bound of `state`, which has a call to `stop`.
    pub fn bound_with_call(&self, state: &State<N>, stop: Stop) -> u64 {
        let missing = self.missing(state);
        if self.is_crowd() {
            // The call stands for a walker at the copy, and the answer may cost nothing more.
            let others = missing.without(self.stops.key_at(stop));
            self.bound.of(others, state.turn(), state.positions())
        } else {
            let by_all = self.bound.of(missing, state.turn(), state.positions());
            by_all.max(self.bound.to_nearest(missing, stop))
        }
    }

    pub fn call_to_copies(
        &self,
        legs: &mut Legs<G>,
        state: &State<N>,
        emit: &mut impl FnMut(Move, State<N>),
    ) -> Result<(), Shortage> {
        let ends = legs.onward(Origin::AnyStart, state.keys, self.open_doors(state))?;
        self.count_new_states(legs, ends.len());
        for End { length, stop } in ends {
            emit(Move::call(stop, length), state.with_call(stop));
        }
        Ok(())
    }

    /// The moves from `state`, which has a call to `stop`.
    pub fn answer_call(
        &self,
        legs: &mut Legs<G>,
        state: &State<N>,
        stop: Stop,
        emit: &mut impl FnMut(Move, State<N>),
    ) -> Result<(), Shortage> {
        let state = &state.without_call();
        if self.is_crowd() {
            return self.answer_from_crowd(legs, state, stop, emit);
        }
        let slot = state.positions().position(|position| position.walker as Stop == stop);
        let ends = legs.onward(Origin::Stop(stop), state.keys, self.open_doors(state))?;
        self.emit_legs(legs, state, slot.expect("the walker is listed"), &ends, emit);
        Ok(())
    }

    /// Each missing key takes at most one walker. So of that many nearest to the copy `to`, one can
    /// always be spared from the other keys, and the rest need not be tried.
    fn answer_from_crowd(
        &self,
        legs: &mut Legs<G>,
        state: &State<N>,
        to: Stop,
        emit: &mut impl FnMut(Move, State<N>),
    ) -> Result<(), Shortage> {
        let doors = self.open_doors(state);
        let paid = legs.length(Origin::AnyStart, to, doors)?.expect("a call has a leg");
        let is_idle = |&walker: &Stop| state.positions().all(|it| it.walker as Stop != walker);
        let idle = (state.turn()..self.stops.walkers).filter(is_idle);
        let mut nearest = legs.ends_among(Origin::Stop(to), doors, idle)?;
        let missing = self.missing(state).count() as usize;
        if nearest.len() > missing {
            nearest.select_nth_unstable(missing);
            nearest.truncate(missing);
        }
        self.count_new_states(legs, nearest.len());
        let free_slot = state.positions().count();
        let in_turn = self.go_in_turn(state);
        for End { length, stop: walker } in nearest {
            let step = Move { walker, from: walker, to, length, cost: length - paid };
            emit(step, state.after(free_slot, step, self.stops.key_at(to), in_turn));
        }
        Ok(())
    }
}
