//! Numbers for the starts and the landmarks.

use crate::flood::flood;
use crate::limits::{Halt, Room};
use crate::{Features, Graph, Keys, Place, Puzzle};
use std::ops::ControlFlow::{Break, Continue};

/// The starts come first, then the keys that may help, then one stop for all the exits. The doors
/// and the other keys come last, as no leg ends there.
pub(crate) type Stop = usize;

pub(crate) struct Stops {
    /// Each of those groups is in ascending order.
    pub places: Vec<Place>,
    pub features: Vec<Features>,
    pub walkers: usize,
    pub exit: Stop,
    pub exits: Vec<Place>,
    pub keys: Keys,
    pub with_doors: Keys,
    /// Whether an exit can be reached with no key.
    pub has_open_exit: bool,
}

impl Stops {
    pub fn new<G: Graph>(puzzle: &Puzzle<G>, room: &mut Room) -> Result<Stops, Halt> {
        let &Puzzle { graph, starts, landmarks, keys } = puzzle;
        let (all, is_exit) = (landmarks.iter().copied(), |at| graph.features(at) == Features::EXIT);
        let (exits, mut keyless) = (room.list(all.clone().filter(|&at| is_exit(at)))?, None);
        // From the exits, as that side is small when it is shut in.
        let through = Features::new(Keys::NONE, keys.with(Keys::EXIT));
        flood(graph, *room, &exits, through, &mut |at, _, length| {
            keyless = (at == starts[0]).then_some(length);
            keyless.map_or(Continue(()), |_| Break(()))
        })?;
        // No key helps if it is further off than an exit that needs none.
        let may_help = |&at: &Place| {
            graph.features(at).keys().among(keys) != Keys::NONE
                && keyless.is_none_or(|length| graph.least_apart(starts[0], at) < length)
        };
        let first = starts.iter().copied().chain(all.clone().filter(may_help));
        let exit = first.clone().count();
        let last = all.filter(|at| !may_help(at) && !is_exit(*at));
        let places = room.list(first.chain([*exits.first().unwrap_or(&starts[0])]).chain(last))?;
        let features = room.list(places.iter().map(|&at| graph.features(at)))?;
        let with_doors = features.iter().map(|it| it.doors()).fold(Keys::NONE, Keys::with);
        let (walkers, has_open_exit) = (starts.len(), keyless.is_some());
        Ok(Stops { places, features, walkers, exit, exits, keys, with_doors, has_open_exit })
    }

    #[inline(always)]
    pub fn gives(&self, stop: Stop) -> Keys {
        self.features[stop].keys()
    }

    #[inline]
    pub fn on(&self, place: Place, features: Features) -> Option<Stop> {
        let among = |first, end| Some(first + self.places[first..end].binary_search(&place).ok()?);
        match features {
            Features::EXIT => Some(self.exit),
            Features::START => among(0, self.walkers),
            _ => among(self.walkers, self.exit).or_else(|| among(self.exit + 1, self.places.len())),
        }
    }

    /// The places of `stops`, which are the exit or others.
    pub fn places_of(&self, stops: &[Stop]) -> Vec<Place> {
        match stops == [self.exit] {
            true => self.exits.clone(),
            false => stops.iter().map(|&stop| self.places[stop]).collect(),
        }
    }
}
