//! The first legs of a crowd: more walkers than a state can list.
//!
//! To find the walkers near each copy of a key would take a flood from every copy, or from every
//! walker. So a first leg is two moves. A *call* to a copy costs the distance from the nearest start,
//! which one flood gives for all the copies. Only if the search goes on from there is the copy
//! flooded. A walker then *answers* the call, and pays the rest of its own distance.

use crate::legs::{End, Legs};
use crate::rows::Origin;
use crate::state::{Move, State};
use crate::stops::Stop;
use crate::walkers::Walkers;
use crate::{Shortage, Ways};

impl<G: Ways, const N: usize> Walkers<'_, '_, G, N> {
    pub fn call_crowd(
        &self,
        legs: &mut Legs<G>,
        state: &State<N>,
        emit: &mut impl FnMut(Move, State<N>),
    ) -> Result<(), Shortage> {
        let ends = legs.onward(Origin::AnyStart, state.keys, self.open_doors(state))?;
        self.count_new_states(legs, ends.len());
        for End { length, stop } in ends {
            emit(Move::call(stop, length), state.calling(stop));
        }
        Ok(())
    }

    /// Each missing key takes at most one walker. So of that many nearest to the copy `to`, one can
    /// always be spared from the other keys, and the rest need not be tried.
    pub fn answer_call(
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
        let slot = state.positions().count() - 1;
        let in_turn = self.go_in_turn(state);
        for End { length, stop: walker } in nearest {
            let step = Move { walker, from: walker, to, length, cost: length - paid };
            emit(step, state.after(slot, step, self.stops.key_at(to), in_turn));
        }
        Ok(())
    }
}
