//! Numbers for the starts and the landmarks.

use crate::flood::flood;
use crate::memory::{collect, Memory};
use crate::{Features, Graph, Keys, Length, Place, Puzzle, Shortage};
use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

/// The starts come first, then the keys that may help, then one stop for all the exits. The doors
/// and the other keys come last, as no leg ends there.
pub(crate) type Stop = usize;

pub(crate) struct Stops {
    /// By stop. Each of those groups is in ascending order.
    pub places: Vec<Place>,
    pub features: Vec<Features>,
    /// How many starts there are.
    pub walkers: usize,
    /// It has its number even where there is no exit.
    pub exit: Stop,
    pub exit_places: Vec<Place>,
    pub keys: Keys,
    /// The keys that have a door.
    pub door_keys: Keys,
    /// Whether an exit can be reached with no key.
    pub has_open_exit: bool,
}

impl Stops {
    pub fn new<G: Graph>(puzzle: &Puzzle<G>, memory: &mut Memory) -> Result<Stops, Shortage> {
        let &Puzzle { graph, starts, landmarks, keys } = puzzle;
        let landmarks = landmarks.iter().copied();
        let is_exit = |place: &Place| graph.features(*place) == Features::EXIT;
        let exit_places = memory.list(landmarks.clone().filter(is_exit))?;
        let keyless = distance_with_no_key(puzzle, &exit_places, *memory)?;
        // No key helps if it is further off than an exit that needs none.
        let may_help = |&place: &Place| {
            graph.features(place).keys().among(keys) != Keys::NONE
                && keyless.is_none_or(|length| graph.least_apart(starts[0], place) < length)
        };
        let before_exit = starts.iter().copied().chain(landmarks.clone().filter(may_help));
        let exit = before_exit.clone().count();
        let exit_place = *exit_places.first().unwrap_or(&starts[0]);
        let after_exit = landmarks.filter(|place| !may_help(place) && !is_exit(place));
        let places = memory.list(before_exit.chain([exit_place]).chain(after_exit))?;
        let features = memory.list(places.iter().map(|&place| graph.features(place)))?;
        Ok(Stops {
            door_keys: features.iter().map(|it| it.doors()).fold(Keys::NONE, Keys::with),
            places,
            features,
            walkers: starts.len(),
            exit,
            exit_places,
            keys,
            has_open_exit: keyless.is_some(),
        })
    }

    pub fn starts(&self) -> Range<Stop> {
        0..self.walkers
    }

    /// The copies of the keys that may help.
    pub fn copies(&self) -> Range<Stop> {
        self.walkers..self.exit
    }

    #[inline(always)]
    pub fn key_at(&self, stop: Stop) -> Keys {
        self.features[stop].keys()
    }

    /// The stop on `place`, which has `features`.
    #[inline]
    pub fn on(&self, place: Place, features: Features) -> Option<Stop> {
        let among = |group: Range<Stop>| {
            let index = self.places[group.clone()].binary_search(&place).ok()?;
            Some(group.start + index)
        };
        match features {
            Features::EXIT => Some(self.exit),
            Features::START => among(self.starts()),
            _ => among(self.copies()).or_else(|| among(self.exit + 1..self.places.len())),
        }
    }

    /// The same, if it is a start or a key that may help.
    #[inline]
    pub fn before_exit_on(&self, place: Place, features: Features) -> Option<Stop> {
        if features.doors() != Keys::NONE {
            return None;
        }
        self.on(place, features).filter(|&stop| stop < self.exit)
    }

    /// The places of `stops`, which are either the exit alone or do not include it.
    pub fn places_of(&self, stops: &[Stop]) -> Result<Vec<Place>, Shortage> {
        if stops == [self.exit] {
            collect(self.exit_places.iter().copied())
        } else {
            collect(stops.iter().map(|&stop| self.places[stop]))
        }
    }
}

/// From the start to the nearest of `exits`, with every door shut.
fn distance_with_no_key<G: Graph>(
    puzzle: &Puzzle<G>,
    exits: &[Place],
    memory: Memory,
) -> Result<Option<Length>, Shortage> {
    let through = Features::new(Keys::NONE, puzzle.keys.with(Keys::EXIT));
    let mut distance = None;
    // From the exits, as that side is small when it is shut in.
    flood(puzzle.graph, memory, exits, through, &mut |place, _, length| {
        if place != puzzle.starts[0] {
            return Continue(());
        }
        distance = Some(length);
        Break(())
    })?;
    Ok(distance)
}
