//! The walkers as a sparse space.
//!
//! Doors only ever open, so a walker loses nothing by waiting until it can go straight to its next
//! key. A state is therefore the keys held and each walker's last stop, and a move is one walker's
//! leg. The lower bound opens every door. Once no door is left to open, the order among the walkers
//! makes no difference, so they go in turn.
//!
//! Among many doors, each such state takes a flood. A lone walker then moves by links instead, so
//! that all the stops with one key set share the work.

use crate::bound::{Bound, Team, FAR};
use crate::keys::KEYS;
use crate::legs::Legs;
use crate::limits::{Halt, Limits, Moves, Room};
use crate::stops::{Stop, Stops};
use crate::{Features, Keys, Length, Ways};
use search_core::sparse::{Search, Space};
use search_core::Error;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

/// Links take over once there has been a flood for one state in so many, after the first few.
const STATES_PER_FLOOD: u64 = 4;
const FEW_FLOODS: u64 = 32;
/// What a leg costs in all, with the states that it leads on to.
const WORK_PER_LEG: u64 = 64;
/// About so many legs from a stop are direct.
const DIRECT_LEGS: u64 = 8;
/// Work that is too little to weigh: a few milliseconds.
const FREE_WORK: u64 = 1 << 18;

#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub walker: Stop,
    pub from: Stop,
    pub to: Stop,
    pub length: Length,
}

/// Each of up to `N` walkers with its stop. Of a larger crowd, only those that have moved are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct State<const N: usize> {
    pub keys: Keys,
    /// The walkers before this one have had their turn, and are not listed.
    turn: u32,
    places: [(u32, u32); N],
}

const UNLISTED: (u32, u32) = (u32::MAX, u32::MAX);

impl<const N: usize> State<N> {
    fn placed(&self) -> impl Iterator<Item = (Stop, Stop)> + Clone + '_ {
        let listed = self.places.iter().take_while(|&&place| place != UNLISTED);
        listed.map(|&(walker, stop)| (walker as Stop, stop as Stop))
    }
}

pub(crate) struct Walkers<'l, 'a, G, const N: usize> {
    legs: Mutex<&'l mut Legs<'a, G>>,
    pub stops: &'a Stops,
    limits: &'a Limits,
    pub room: Room,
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
        mut room: Room,
    ) -> Result<Self, Halt> {
        let (stops, required) = (legs.stops, legs.precedence.required);
        let end = if moves == Moves::Links { stops.places.len() } else { stops.exit };
        let mut to_keys = room.list((0..=end).map(|_| [FAR; KEYS]))?;
        for key in required.singles() {
            for (row, length) in to_keys.iter_mut().zip(legs.distances_to(key, end)?) {
                row[key.index()] = length.min(FAR as Length) as i32;
            }
        }
        let team = if stops.walkers > N { Team::Crowd } else { Team::Listed };
        let bound = Bound::new(required, &legs.precedence.before, to_keys, team(stops.walkers));
        let (legs, unlocked, expanded) = (Mutex::new(legs), Keys::NONE, AtomicU64::new(0));
        Ok(Walkers { legs, stops, limits, room, moves, unlocked, required, bound, expanded })
    }

    pub fn legs(&self) -> MutexGuard<'_, &'l mut Legs<'a, G>> {
        self.legs.lock().expect("a flood does not panic")
    }

    pub fn start(&self) -> State<N> {
        let listed = if self.stops.walkers > N { 0 } else { self.stops.walkers };
        let place =
            |walker| if walker < listed { (walker as u32, walker as u32) } else { UNLISTED };
        State { keys: Keys::NONE, turn: 0, places: std::array::from_fn(place) }
    }

    pub fn is_goal(&self, state: &State<N>) -> bool {
        state.keys.covers(self.required)
    }

    pub fn lower_bound(&self, state: &State<N>) -> u64 {
        self.bound.of(self.required.without(state.keys), state.turn as Stop, state.placed())
    }

    /// Runs `query`. If the moves of a state cannot be had, that cancels it, and is the result.
    pub fn search<T>(
        &self,
        moves: Moves,
        query: impl FnOnce(Search<Rules<G, N>>) -> Result<T, Error>,
    ) -> Result<T, Halt> {
        let (halt, report, mut reported) =
            (Arc::new(OnceLock::new()), self.limits.report.clone(), 0);
        let watched = Arc::clone(&halt);
        let search = Search::new(Rules { walkers: self, moves, halt: &halt }).with_progress(
            move |progress| {
                report(
                    progress.expanded - std::mem::replace(&mut reported, progress.expanded),
                    progress.depth,
                );
                watched.get().map_or(Continue(()), |_| Break(()))
            },
        );
        let found = query(self.room.0.into_iter().fold(search, Search::with_memory_limit));
        halt.get().map_or_else(|| Ok(found?), |&halt| Err(halt))
    }

    /// The moves of a shortest way from `start` to the goal, if there is one of up to `most` steps.
    pub fn best_from(&mut self, start: State<N>, most: u64) -> Result<Option<Vec<Move>>, Halt> {
        let (bound, is_goal) = (|at: &_| self.lower_bound(at), |at: &_| self.is_goal(at));
        let best = self.search(self.moves, |all| {
            match all.with_max_cost(most).astar([start], |it| it.length, bound, is_goal) {
                Err(Error::CostLimit { .. }) => Ok(None),
                best => Ok(best?.map(|(_, path)| path.moves().to_vec())),
            }
        });
        let Err(Halt::Switch(Moves::DirectLegs)) = best else { return best };
        self.moves = Moves::DirectLegs;
        self.best_from(start, most)
    }

    pub fn best(&mut self) -> Result<Vec<Move>, Halt> {
        Ok(self.best_from(self.start(), u64::MAX)?.expect("the puzzle has a solution"))
    }

    pub fn expand(
        &self,
        state: &State<N>,
        moves: Moves,
        mut emit: impl FnMut(Move, State<N>),
    ) -> Result<(), Halt> {
        let (mut legs, stops, doors) = (self.legs(), self.stops, state.keys.with(self.unlocked));
        let missing = self.required.without(state.keys);
        let in_turn =
            N > 1 && self.bound.shared().without(stops.with_doors.without(doors)).covers(missing);
        let mut take = |slot: usize, step: Move| {
            let mut next = State { keys: state.keys.with(stops.gives(step.to)), ..*state };
            next.places[slot] = (step.walker as u32, step.to as u32);
            if in_turn {
                next.turn = step.walker as u32;
                next.places = next.places.map(|at| if at.0 < next.turn { UNLISTED } else { at });
            }
            next.places.sort_unstable();
            emit(step, next);
        };
        if let (Moves::Links, Some(links)) = (moves, legs.survey.links()) {
            let (open, from) = (Features::past(doors, Keys(!0)), state.places[0].1);
            let mut count = 0;
            links.ways(from, |length, to| {
                if open.covers(links.features(to)) {
                    take(0, Move { walker: 0, from: from as Stop, to: to as Stop, length });
                    count += 1;
                }
            });
            return legs.survey.spend(2 * count + 8);
        }
        let expanded = self.expanded.fetch_add(1, Relaxed);
        let earned = FEW_FLOODS + expanded / STATES_PER_FLOOD;
        let may_hand_over = N == 1 && self.limits.method.is_none() && legs.survey.links().is_some();
        if may_hand_over && legs.special_floods > earned {
            return Err(Halt::Switch(Moves::Links));
        }
        // To tell the direct legs takes a flood from each, even to a stop that is never left.
        let count = stops.exit as u64;
        let saved = WORK_PER_LEG * (expanded + count / DIRECT_LEGS) + FREE_WORK / count;
        if moves == Moves::LegsAtFirst && legs.survey.flood_work() < saved {
            return Err(Halt::Switch(Moves::DirectLegs));
        }
        for (slot, (walker, from)) in state.placed().enumerate() {
            let mut found = legs.from(from, state.keys, doors)?;
            if moves == Moves::DirectLegs {
                legs.keep_direct(&mut found)?;
            }
            found
                .into_iter()
                .for_each(|(length, to)| take(slot, Move { walker, from, to, length }));
        }
        // Of a crowd, one of the nearest few to a key can always be spared from the other keys.
        let is_waiting = |&walker: &Stop| state.placed().all(|placed| placed.0 != walker);
        for to in (stops.walkers..stops.exit).take_while(|_| stops.walkers > N) {
            if legs.precedence.allows(state.keys, stops.gives(to)) {
                let waiting = (state.turn as Stop..stops.walkers).filter(is_waiting);
                let mut idle = Vec::from_iter(waiting.map(|walker| (0, walker)));
                legs.between(to, doors, &mut idle)?;
                idle.sort_unstable();
                for (&(length, walker), _) in idle.iter().zip(missing.singles()) {
                    take(N - 1, Move { walker, from: walker, to, length });
                }
            }
        }
        Ok(())
    }
}

pub(crate) struct Rules<'w, 'l, 'a, G, const N: usize> {
    walkers: &'w Walkers<'l, 'a, G, N>,
    moves: Moves,
    halt: &'w OnceLock<Halt>,
}

impl<G: Ways, const N: usize> Space for Rules<'_, '_, '_, G, N> {
    type State = State<N>;
    type Move = Move;

    fn successors(&self, state: &State<N>, emit: impl FnMut(Move, State<N>)) {
        if self.halt.get().is_none() {
            _ = self.walkers.expand(state, self.moves, emit).map_err(|halt| self.halt.set(halt));
        }
    }
}
