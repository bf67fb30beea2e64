//! A shortest route for several walkers.
//!
//! A door that no key is behind seldom lengthens a leg, but keeps the walkers from going in turn. So
//! they first try with such doors open, which can only shorten a route. If its legs can be put in an
//! order in which no real door lengthens one, that route is a shortest one.

use crate::hand_over::Attempt;
use crate::memory::with_capacity;
use crate::rows::Origin;
use crate::state::Move;
use crate::walkers::Walkers;
use crate::{Keys, Shortage, Ways};

impl<G: Ways, const N: usize> Walkers<'_, '_, G, N> {
    pub fn shortest_for_team(&mut self) -> Result<Attempt<Vec<Move>>, Shortage> {
        if let Some(doors) = self.doors_worth_unlocking()? {
            self.unlocked = doors;
            let relaxed = match self.shortest()? {
                Attempt::Done(moves) => moves,
                Attempt::HandOver(to) => return Ok(Attempt::HandOver(to)),
            };
            if let Some(moves) = self.ordered_for_real_doors(relaxed)? {
                return Ok(Attempt::Done(moves));
            }
            self.unlocked = Keys::NONE;
        }
        self.shortest()
    }

    /// The doors that no key is behind. Opening them saves nothing until the other doors are open
    /// too. So those must be fewer, and they alone must lead to every key.
    fn doors_worth_unlocking(&self) -> Result<Option<Keys>, Shortage> {
        let mut legs = self.legs();
        let doors = self.stops.door_keys;
        let avoidable = legs.precedence.before.into_iter().fold(doors, Keys::without);
        let others = doors.among(self.stops.keys).without(avoidable);
        let pays = avoidable.among(self.bound.shared()).count() > others.count()
            && (others == Keys::NONE || legs.reaches_all_through(others)?);
        Ok(pays.then_some(avoidable))
    }

    /// The same moves, in an order in which no shut door makes one longer.
    fn ordered_for_real_doors(&self, mut left: Vec<Move>) -> Result<Option<Vec<Move>>, Shortage> {
        let mut ordered = with_capacity(left.len())?;
        let mut held = Keys::NONE;
        while let Some(index) = self.first_ready(&left, held)? {
            let step = left.remove(index);
            held = held.with(self.stops.key_at(step.to));
            ordered.push(step);
        }
        Ok(left.is_empty().then_some(ordered))
    }

    /// The first of `moves` that is its walker's next, and is no longer with only the keys `held`.
    fn first_ready(&self, moves: &[Move], held: Keys) -> Result<Option<usize>, Shortage> {
        for (index, step) in moves.iter().enumerate() {
            let real_length = self.legs().length(Origin::Stop(step.from), step.to, held)?;
            let is_next = moves.iter().all(|other| other.to != step.from);
            if is_next && real_length == Some(step.length) {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}
