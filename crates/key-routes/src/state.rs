//! The states and moves of the search over legs.

use crate::bound::Position;
use crate::memory::with_capacity;
use crate::stops::{Stop, Stops};
use crate::{Features, Keys, Leg, Length, Shortage};

/// Stands for the walker of a call, which is chosen by the next move.
const UNCHOSEN: u32 = u32::MAX - 1;

/// One walker's leg or link, or a call to a [crowd](crate::crowd).
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub walker: Stop,
    pub from: Stop,
    pub to: Stop,
    pub length: Length,
    /// What the search is charged: the length, less what a call has already paid.
    pub cost: Length,
}

impl Move {
    pub fn new(walker: Stop, from: Stop, to: Stop, length: Length) -> Move {
        Move { walker, from, to, length, cost: length }
    }

    pub fn call(to: Stop, cost: Length) -> Move {
        Move { walker: UNCHOSEN as Stop, from: to, to, length: 0, cost }
    }

    pub fn is_call(&self) -> bool {
        self.walker == UNCHOSEN as Stop
    }

    pub fn leg(self, stops: &Stops, through: Features) -> Leg {
        let Move { walker, from, to, length, .. } = self;
        let to = (to != stops.exit).then(|| stops.places[to]);
        Leg { walker, from: stops.places[from], to, length, through }
    }
}

/// The legs of `moves`, each through the doors that the earlier ones have opened.
pub(crate) fn legs_of(moves: &[Move], stops: &Stops) -> Result<Vec<Leg>, Shortage> {
    let mut legs = with_capacity(moves.len())?;
    let mut held = Keys::NONE;
    for step in moves {
        legs.push(step.leg(stops, Features::passable(held, stops.keys)));
        held = held.with(stops.key_at(step.to));
    }
    Ok(legs)
}

/// The keys held, and up to `N` walkers with their stops. More walkers than that are a *crowd*, of
/// which only those that have moved are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct State<const N: usize> {
    pub keys: Keys,
    /// The walkers before this one have had their turn, and are not listed.
    turn: u32,
    /// Sorted, so that each state has one form. A call comes after the walkers, and empty slots last.
    slots: [Position; N],
}

const EMPTY: Position = Position { walker: u32::MAX, stop: u32::MAX };

impl<const N: usize> State<N> {
    pub fn start(walkers: usize) -> Self {
        let mut slots = [EMPTY; N];
        if walkers <= N {
            for (walker, slot) in (0..).zip(&mut slots[..walkers]) {
                *slot = Position { walker, stop: walker };
            }
        }
        State { keys: Keys::NONE, turn: 0, slots }
    }

    /// The first walker that may still move.
    pub fn turn(&self) -> Stop {
        self.turn as Stop
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone + '_ {
        self.slots.iter().copied().take_while(|&position| position != EMPTY)
    }

    /// The copy of a key to which a walker has been called. Its key is not held yet.
    #[inline]
    pub fn called_to(&self) -> Option<Stop> {
        let call = self.positions().find(|position| position.walker == UNCHOSEN)?;
        Some(call.stop as Stop)
    }

    /// The state after a call to `stop`. A slot is free, as a key is missing.
    pub fn calling(mut self, stop: Stop) -> Self {
        self.slots[self.positions().count()] = Position { walker: UNCHOSEN, stop: stop as u32 };
        self
    }

    /// The state after `step`, which picks up `key` and puts its walker in `slot`. If the walkers go
    /// `in_turn`, the earlier ones never move again.
    #[inline]
    pub fn after(mut self, slot: usize, step: Move, key: Keys, in_turn: bool) -> Self {
        self.keys = self.keys.with(key);
        self.slots[slot] = Position { walker: step.walker as u32, stop: step.to as u32 };
        if in_turn {
            self.turn = step.walker as u32;
            for position in &mut self.slots {
                if position.walker < self.turn {
                    *position = EMPTY;
                }
            }
        }
        self.slots.sort_unstable();
        self
    }
}
