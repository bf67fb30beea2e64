//! The states and moves of the search over legs.

use crate::bound::Position;
use crate::memory::with_capacity;
use crate::stops::{Stop, Stops};
use crate::{Features, Keys, Leg, Length, Shortage};

/// The slots of a state for a small team.
pub(crate) const SMALL_TEAM: usize = 4;
/// No more walkers can move than there are keys. More than so many are a *crowd*, of which a state lists
/// only those that have moved.
pub(crate) const MOST_LISTED: usize = 26;
/// The slots of a state for any larger team. One is for a call.
pub(crate) const LARGE_TEAM: usize = MOST_LISTED + 1;

/// Stands for the walker of a call.
const CALL: u32 = u32::MAX - 1;

/// One walker's leg or link, or a [call](crate::calls).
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
        Move { walker: CALL as Stop, from: to, to, length: 0, cost }
    }

    pub fn is_call(&self) -> bool {
        self.walker == CALL as Stop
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

/// The keys held, and `N` slots for walkers with their stops.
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
        if walkers <= MOST_LISTED {
            for (walker, slot) in (0..).zip(&mut slots[..walkers]) {
                *slot = Position { walker, stop: walker };
            }
        }
        State { keys: Keys::NONE, turn: 0, slots }
    }

    pub fn position(&self, slot: usize) -> Position {
        self.slots[slot]
    }

    /// The first walker that may still move.
    pub fn turn(&self) -> Stop {
        self.turn as Stop
    }

    /// Those of the listed walkers, and then that of any call.
    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone + '_ {
        self.slots.iter().copied().take_while(|&position| position != EMPTY)
    }

    /// The stop of a call that the next move must answer.
    #[inline]
    pub fn call(&self) -> Option<Stop> {
        if N != LARGE_TEAM {
            return None;
        }
        let call = self.positions().find(|position| position.walker == CALL)?;
        Some(call.stop as Stop)
    }

    pub fn with_call(mut self, stop: Stop) -> Self {
        self.slots[self.positions().count()] = Position { walker: CALL, stop: stop as u32 };
        self
    }

    pub fn without_call(mut self) -> Self {
        self.slots[self.positions().count() - 1] = EMPTY;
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
