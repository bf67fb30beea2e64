//! The rules of the search over legs.
//!
//! Doors only ever open, so a walker loses nothing by waiting until it can go straight to its next
//! key. A state is therefore the keys held and each walker's last stop, and a move is one walker's
//! leg. The lower bound opens every door. Once no door is left to open, the order among the walkers
//! makes no difference, so they go in turn.
//!
//! Among many doors, each such state takes a flood. A lone walker then moves by links instead, so
//! that all the stops with one key set share the work.

use crate::bound::{Bound, Position, Team, FAR};
use crate::hand_over::{Attempt, HandOver};
use crate::keys::KEYS;
use crate::legs::{End, Legs};
use crate::memory::Memory;
use crate::rows::Origin;
use crate::state::{Move, State, LARGE_TEAM, MOST_LISTED};
use crate::stops::{Stop, Stops};
use crate::{Keys, Length, Limits, Shortage, Ways};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

/// Links take over once there has been a flood for one state in so many, after the first few.
const STATES_PER_FLOOD: u64 = 4;
const FEW_FLOODS: u64 = 32;
/// What a leg costs in all, with the states that it leads on to.
const WORK_PER_LEG: u64 = 64;
/// About so many legs from a stop are direct.
const DIRECT_LEGS: u64 = 8;
/// Work that is too little to weigh: a few milliseconds.
pub(crate) const FREE_WORK: u64 = 1 << 18;

/// What the moves of a search are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moves {
    EveryLeg,
    /// Every leg, in a search that hands over once it pays to find the direct ones.
    EveryLegAtFirst,
    /// The legs that are not as short by way of another key. They are enough for one shortest route.
    DirectLegs,
    Links,
}

/// `N` is the number of slots in a [`State`].
pub(crate) struct Walkers<'l, 'a, G, const N: usize> {
    /// Behind a lock because a space must be `Sync`. Only one thread uses it.
    legs: Mutex<&'l mut Legs<'a, G>>,
    pub stops: &'a Stops,
    pub limits: &'a Limits,
    /// What is left for each search.
    pub memory: Memory,
    pub moves: Moves,
    /// The doors that count as open from the start.
    pub unlocked: Keys,
    required: Keys,
    pub bound: Bound,
    expanded: AtomicU64,
}

impl<'l, 'a, G: Ways, const N: usize> Walkers<'l, 'a, G, N> {
    pub fn new(
        legs: &'l mut Legs<'a, G>,
        moves: Moves,
        limits: &'a Limits,
        mut memory: Memory,
    ) -> Result<Attempt<Self>, Shortage> {
        let (stops, required) = (legs.stops, legs.precedence.required);
        // A link may end at any stop.
        let end = if moves == Moves::Links { stops.places.len() } else { stops.exit };
        let mut to_keys = memory.list((0..=end).map(|_| [FAR; KEYS]))?;
        for key in required.singles() {
            for (row, length) in to_keys.iter_mut().zip(legs.distances_to(key, end)?) {
                row[key.index()] = length.min(FAR as Length) as i32;
            }
            if legs.flooder.is_past_fallback() {
                return Ok(Attempt::HandOver(HandOver::Fallback));
            }
        }
        let team = if stops.walkers > MOST_LISTED {
            Team::Crowd(stops.walkers)
        } else {
            Team::Listed(stops.walkers)
        };
        Ok(Attempt::Done(Walkers {
            bound: Bound::new(required, &legs.precedence.before, to_keys, team)?,
            legs: Mutex::new(legs),
            stops,
            limits,
            memory,
            moves,
            unlocked: Keys::NONE,
            required,
            expanded: AtomicU64::new(0),
        }))
    }

    pub fn legs(&self) -> MutexGuard<'_, &'l mut Legs<'a, G>> {
        self.legs.lock().expect("a flood does not panic")
    }

    pub fn start(&self) -> State<N> {
        State::start(self.stops.walkers)
    }

    pub fn is_goal(&self, state: &State<N>) -> bool {
        state.keys.covers(self.required)
    }

    pub fn missing(&self, state: &State<N>) -> Keys {
        self.required.without(state.keys)
    }

    pub fn is_crowd(&self) -> bool {
        N == LARGE_TEAM && self.stops.walkers > MOST_LISTED
    }

    pub fn lower_bound(&self, state: &State<N>) -> u64 {
        match state.call() {
            Some(stop) => self.bound_with_call(state, stop),
            None => self.bound.of(self.missing(state), state.turn(), state.positions()),
        }
    }

    /// Emits the moves from `state`. They are the same on every call that is `Done`; after a
    /// hand-over or a failure, some may be missing.
    pub fn expand(
        &self,
        state: &State<N>,
        moves: Moves,
        mut emit: impl FnMut(Move, State<N>),
    ) -> Result<Attempt<()>, Shortage> {
        let legs = &mut **self.legs();
        if moves == Moves::Links {
            self.follow_links(legs, state, emit);
        } else if let Some(stop) = state.call() {
            self.answer_call(legs, state, stop, &mut emit)?;
        } else {
            if let Some(to) = self.cheaper_moves(legs, moves) {
                return Ok(Attempt::HandOver(to));
            }
            self.move_listed(legs, state, moves, &mut emit)?;
            if self.is_crowd() {
                self.call_to_copies(legs, state, &mut emit)?;
            }
        }
        if legs.flooder.is_past_fallback() {
            return Ok(Attempt::HandOver(HandOver::Fallback));
        }
        Ok(Attempt::Done(()))
    }

    /// Counts one more state, and says if other moves would now be less work than `moves`.
    fn cheaper_moves(&self, legs: &Legs<G>, moves: Moves) -> Option<HandOver> {
        let expanded = self.expanded.fetch_add(1, Relaxed);
        let may_use_links =
            N == 1 && self.limits.method.is_none() && legs.flooder.links().is_some();
        if may_use_links && legs.partly_open_floods > FEW_FLOODS + expanded / STATES_PER_FLOOD {
            return Some(HandOver::Links);
        }
        // To tell the direct legs takes a flood from each stop, even one that is never left. For each
        // stop, that saves a leg from every state so far, and from those that the stops will add.
        let stop_count = self.stops.exit as u64;
        let saved = WORK_PER_LEG * (expanded + stop_count / DIRECT_LEGS) + FREE_WORK / stop_count;
        if moves == Moves::EveryLegAtFirst && legs.flooder.flood_work() < saved {
            return Some(HandOver::DirectLegs);
        }
        None
    }

    pub fn open_doors(&self, state: &State<N>) -> Keys {
        state.keys.with(self.unlocked)
    }

    /// Whether the walkers go in turn from `state`: no missing key opens a door that is still shut.
    /// Keys that are one walker's alone rule it out, as the bound needs that walker's position.
    pub fn go_in_turn(&self, state: &State<N>) -> bool {
        let shut = self.stops.door_keys.without(self.open_doors(state));
        N > 1 && self.bound.shared().without(shut).covers(self.missing(state))
    }

    /// Counts the work of a team's new states. A lone walker's are small, and cost little.
    pub fn count_new_states(&self, legs: &mut Legs<G>, count: usize) {
        if N > 1 {
            legs.flooder.add_work(WORK_PER_LEG * count as u64);
        }
    }

    fn follow_links(
        &self,
        legs: &mut Legs<G>,
        state: &State<N>,
        mut emit: impl FnMut(Move, State<N>),
    ) {
        let links = legs.flooder.links().expect("links are measured before they are moves");
        let from = state.position(0).stop;
        let mut count = 0;
        links.ways(from, |length, to| {
            let there = links.features(to);
            if state.keys.covers(there.doors()) {
                let step = Move::new(0, from as Stop, to as Stop, length);
                emit(step, state.after(0, step, there.keys(), false));
                count += 1;
            }
        });
        legs.flooder.add_work(2 * count + 8);
    }

    fn move_listed(
        &self,
        legs: &mut Legs<G>,
        state: &State<N>,
        moves: Moves,
        emit: &mut impl FnMut(Move, State<N>),
    ) -> Result<(), Shortage> {
        // Calls save floods, but add states. So they end when floods are no longer the larger cost.
        let calls_first = N == LARGE_TEAM && moves == Moves::EveryLegAtFirst;
        for (slot, position) in state.positions().enumerate() {
            let from = position.stop as Stop;
            if calls_first && position.stop == position.walker {
                emit(Move::call(from, 0), state.with_call(from));
                continue;
            }
            let mut ends = legs.onward(Origin::Stop(from), state.keys, self.open_doors(state))?;
            if moves == Moves::DirectLegs {
                legs.keep_direct(&mut ends)?;
            }
            self.emit_legs(legs, state, slot, &ends, emit);
            if legs.flooder.is_past_fallback() {
                break;
            }
        }
        Ok(())
    }

    /// Emits the moves of the walker in `slot` to each of `ends`.
    #[inline]
    pub fn emit_legs(
        &self,
        legs: &mut Legs<G>,
        state: &State<N>,
        slot: usize,
        ends: &[End],
        emit: &mut impl FnMut(Move, State<N>),
    ) {
        self.count_new_states(legs, ends.len());
        let Position { walker, stop: from } = state.position(slot);
        let in_turn = self.go_in_turn(state);
        for &End { length, stop: to } in ends {
            let step = Move::new(walker as Stop, from as Stop, to, length);
            emit(step, state.after(slot, step, self.stops.key_at(to), in_turn));
        }
    }
}
