//! The robots as a search space.
//!
//! Doors only ever open, so a robot loses nothing by waiting until it can walk straight to its next
//! key. A state is therefore the keys held and each robot's last stop, and a move is one robot's leg.
//! The lower bound opens every door. Once no door is left to open, the order among the robots makes no
//! difference, so they go in turn.

use crate::contract::{Legs, Length, Stop};
use judge_io::{Effort, Failure};
use key_routes::Keys;
use key_routes::{Bound, Walkers, FAR, KEYS};
use search_core::sparse::Space;
use search_core::Error;

/// To tell the direct legs takes floods from stops that are never left. With more cells than this in
/// the floods from all stops, those cost more than they are likely to save.
const DIRECT_CELLS: usize = 1 << 26;

#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub robot: Stop,
    pub from: Stop,
    pub to: Stop,
    pub length: Length,
}

/// Each of up to `N` robots with its stop. Of a larger crowd, only those that have moved are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct State<const N: usize> {
    pub keys: Keys,
    /// The robots before this one have had their turn, and are not listed.
    turn: u32,
    places: [(u32, u32); N],
}

const UNLISTED: (u32, u32) = (u32::MAX, u32::MAX);

impl<const N: usize> State<N> {
    pub fn placed(&self) -> impl Iterator<Item = (Stop, Stop)> + Clone + '_ {
        let listed = self.places.iter().take_while(|&&place| place != UNLISTED);
        listed.map(|&(robot, stop)| (robot as Stop, stop as Stop))
    }
}

/// Which legs are moves. The direct ones are enough for one shortest solution.
#[derive(Clone, Copy)]
pub(super) enum Offer {
    Every,
    Direct,
}

pub(super) struct Robots<'a, 't, const N: usize> {
    pub legs: &'a Legs<'t>,
    pub offer: Offer,
    /// The doors that count as open from the start.
    unlocked: Keys,
    bound: Bound,
}

/// The legs of a shortest solution. As many robots as there are keys are the most that can move.
pub(crate) fn shortest_legs(legs: &Legs, effort: &mut Effort) -> Result<Vec<Leg>, Failure> {
    match legs.stops.robots {
        1 => Robots::<1>::new(legs, effort)?.best(effort),
        2..=4 => Robots::<4>::new(legs, effort)?.best_of_many(effort),
        _ => Robots::<26>::new(legs, effort)?.best_of_many(effort),
    }
}

impl<'a, 't, const N: usize> Robots<'a, 't, N> {
    pub fn new(legs: &'a Legs<'t>, effort: &mut Effort) -> Result<Self, Failure> {
        let stops = &legs.stops;
        let mut to_keys = effort.list(stops.gives.iter().map(|_| [FAR; KEYS]))?;
        for key in stops.required.singles() {
            let lengths = legs.distances_to(key)?;
            to_keys
                .iter_mut()
                .zip(&*lengths)
                .for_each(|(row, &length)| row[key.index()] = length.min(FAR as Length) as i32);
        }
        let walkers = if stops.robots > N { Walkers::Crowd } else { Walkers::Listed };
        let bound = Bound::new(stops.required, &stops.before, to_keys, walkers(stops.robots));
        let offer = if stops.cells.len().saturating_mul(stops.maze.marks.len()) <= DIRECT_CELLS {
            Offer::Direct
        } else {
            Offer::Every
        };
        Ok(Robots { legs, offer, unlocked: Keys::NONE, bound })
    }

    pub fn best(&self, effort: &Effort) -> Result<Vec<Leg>, Failure> {
        let best = self.best_from(self.start(), u64::MAX, |state| self.is_goal(state), effort)?;
        Ok(best.expect("the goal is within reach"))
    }

    /// A door that no key is behind seldom lengthens a leg, but keeps robots from going in turn. So
    /// this first tries with such doors open, which can only shorten a solution.
    fn best_of_many(mut self, effort: &Effort) -> Result<Vec<Leg>, Failure> {
        let stops = &self.legs.stops;
        self.unlocked = stops.before.into_iter().fold(stops.with_doors, Keys::without);
        if self.unlocked.among(self.bound.shared()) != Keys::NONE {
            if let Some(legs) = self.past_real_doors(self.best(effort)?) {
                return Ok(legs);
            }
        }
        Robots { unlocked: Keys::NONE, ..self }.best(effort)
    }

    /// The same legs, in an order in which no shut door makes one longer.
    fn past_real_doors(&self, mut left: Vec<Leg>) -> Option<Vec<Leg>> {
        let (mut taken, mut keys) = (Vec::new(), Keys::NONE);
        while !left.is_empty() {
            let is_ready = |leg: &Leg| {
                let mut real = None;
                self.legs
                    .between(leg.from, [leg.to].into_iter(), keys, |length, _| real = Some(length));
                real == Some(leg.length) && left.iter().all(|earlier| earlier.to != leg.from)
            };
            let leg = left.remove(left.iter().position(is_ready)?);
            keys = keys.with(self.legs.stops.gives[leg.to]);
            taken.push(leg);
        }
        Some(taken)
    }

    /// The legs of a shortest way to a goal, if there is one of up to `most` steps.
    pub fn best_from(
        &self,
        start: State<N>,
        most: u64,
        is_goal: impl Fn(&State<N>) -> bool + Sync,
        effort: &Effort,
    ) -> Result<Option<Vec<Leg>>, Failure> {
        let is_goal = |state: &_| self.legs.has_failed() || is_goal(state);
        self.legs.checked(effort.ask_sparse(self, most, |search| {
            match search.astar([start], |leg| leg.length, |state| self.lower_bound(state), is_goal)
            {
                Err(Error::CostLimit { .. }) => Ok(None),
                found => Ok(found?.map(|(_, path)| path.moves().to_vec())),
            }
        }))
    }

    pub fn start(&self) -> State<N> {
        let listed = if self.legs.stops.robots > N { 0 } else { self.legs.stops.robots };
        let place = |robot| if robot < listed { (robot as u32, robot as u32) } else { UNLISTED };
        State { keys: Keys::NONE, turn: 0, places: std::array::from_fn(place) }
    }

    pub fn is_goal(&self, state: &State<N>) -> bool {
        state.keys.covers(self.legs.stops.required)
    }

    pub fn lower_bound(&self, state: &State<N>) -> u64 {
        let missing = self.legs.stops.required.without(state.keys);
        self.bound.of(missing, state.turn as Stop, state.placed())
    }

    pub fn moves(&self, state: &State<N>, offer: Offer, mut emit: impl FnMut(Leg, State<N>)) {
        let (legs, robots) = (self.legs, self.legs.stops.robots);
        let missing = legs.stops.required.without(state.keys);
        let doors = state.keys.with(self.unlocked);
        let shut = legs.stops.with_doors.without(doors);
        let mut take = |slot: usize, leg: Leg| {
            let mut next = State { keys: state.keys.with(legs.stops.gives[leg.to]), ..*state };
            next.places[slot] = (leg.robot as u32, leg.to as u32);
            if N > 1 && self.bound.shared().without(shut).covers(missing) {
                next.turn = leg.robot as u32;
                next.places = next.places.map(|at| if at.0 < next.turn { UNLISTED } else { at });
            }
            next.places.sort_unstable();
            emit(leg, next);
        };
        for (slot, (robot, from)) in state.placed().enumerate() {
            let take = |length, to| take(slot, Leg { robot, from, to, length });
            match offer {
                Offer::Every => legs.from(from, state.keys, doors, take),
                Offer::Direct => legs.direct_from(from, state.keys, doors, take),
            }
        }
        // Of a crowd, one of the nearest few to a key can always be spared from the other keys.
        let is_waiting = |&robot: &Stop| state.placed().all(|placed| placed.0 != robot);
        let offered = legs.stops.on_offer(robots..legs.stops.gives.len(), state.keys);
        for to in offered.take_while(|_| robots > N) {
            let (mut idle, waiting) = (Vec::new(), (state.turn as Stop..robots).filter(is_waiting));
            legs.between(to, waiting, doors, |length, robot| idle.push((length, robot)));
            idle.sort_unstable();
            for (&(length, robot), _) in idle.iter().zip(missing.singles()) {
                take(N - 1, Leg { robot, from: robot, to, length });
            }
        }
    }
}

impl<const N: usize> Space for Robots<'_, '_, N> {
    type State = State<N>;
    type Move = Leg;

    fn successors(&self, state: &State<N>, emit: impl FnMut(Leg, State<N>)) {
        self.moves(state, self.offer, emit);
    }
}
