//! What the caller describes, and the legs that it gets back.

use crate::{Features, Keys};
use search_core::{Count, Error};

/// Places are numbered from zero.
pub type Place = u32;
/// A number of steps. All the ways of a graph together have at most 2^25.
pub type Length = u32;

/// Places, and the ways between them. Each way is as long in both directions, and at least 1.
pub trait Ways: Sync {
    /// How many places there are.
    fn place_count(&self) -> u32;

    /// One key, door, start or exit, or nothing.
    fn features(&self, place: Place) -> Features;

    /// Emits the length and the far end of each way from `place`.
    fn ways(&self, place: Place, emit: impl FnMut(Length, Place));

    /// Whether every way is one step, which allows a faster search.
    fn has_unit_lengths(&self) -> bool {
        false
    }
}

/// A map. It alone knows the single steps of a leg, and their order. `memory` is in bytes.
pub trait Graph: Ways {
    /// No more than the distance between two places.
    fn least_apart(&self, a: Place, b: Place) -> Length;

    /// Which of `legs`, which begin at one place, has the first walk. Some may have no walk.
    fn first_of(&self, legs: &[Leg], memory: Option<u64>) -> Result<usize, Error>;

    /// How many walks `leg` has.
    fn count_walks(&self, leg: Leg, memory: Option<u64>) -> Result<Count, Error>;
}

/// A puzzle that has a solution.
pub struct Puzzle<'a, G> {
    /// The map.
    pub graph: &'a G,
    /// In ascending order. With an exit, there is one.
    pub starts: &'a [Place],
    /// The keys, doors and exits that can be reached, in ascending order. With no exit among them,
    /// the goal is to hold all of `keys`.
    pub landmarks: &'a [Place],
    /// The keys among those: up to 26. Any other door stays shut.
    pub keys: Keys,
}

/// A part of a route. Its *walks* go from `from` to `to` in exactly `length` steps, and `through`
/// covers the features of every place in between.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Leg {
    /// The index of the walker's start.
    pub walker: usize,
    /// Where it begins.
    pub from: Place,
    /// Where it ends; `None` for any exit.
    pub to: Option<Place>,
    /// Its steps.
    pub length: Length,
    /// What it may pass.
    pub through: Features,
}
