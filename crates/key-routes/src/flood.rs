//! Distances from a few places, through some doors and past some keys.

use crate::memory::Memory;
use crate::{Features, Length, Place, Shortage, Ways};
use search_core::{Search, Space};
use std::ops::ControlFlow::{self, Continue};

/// Visiting a place costs about this many times as much where ways have lengths.
pub(crate) const WEIGHTED_WORK: u64 = 4;

/// The work of a flood that visits every place.
pub(crate) fn full_flood_work(ways: &impl Ways) -> u64 {
    let per_place = if ways.has_unit_lengths() { 1 } else { WEIGHTED_WORK };
    per_place * u64::from(ways.place_count())
}

/// It can step on any place, but goes on only from `origin` and those that `through` covers.
struct Flood<'a, W> {
    ways: &'a W,
    origin: Place,
    through: Features,
}

impl<W: Ways> Space for Flood<'_, W> {
    type Move = Length;

    fn state_count(&self) -> u64 {
        self.ways.place_count().into()
    }

    #[inline(always)]
    fn successors(&self, place: Place, emit: impl FnMut(Length, Place)) {
        if self.through.covers(self.ways.features(place)) || place == self.origin {
            self.ways.ways(place, emit);
        }
    }
}

/// Shows `visit` each place that has a feature, nearest first, until it breaks. If there are
/// several origins, `through` must cover them. Returns the work done.
pub(crate) fn flood<W: Ways>(
    ways: &W,
    memory: Memory,
    origins: &[Place],
    through: Features,
    visit: &mut dyn FnMut(Place, Features, Length) -> ControlFlow<()>,
) -> Result<u64, Shortage> {
    let Some(&origin) = origins.first() else { return Ok(0) };
    let mut search = Search::new(Flood { ways, origin, through });
    if let Some(bytes) = memory.left {
        search = search.with_memory_limit(bytes);
    }
    let origins = origins.iter().copied();
    if !ways.has_unit_lengths() {
        let visit = |place, length| match ways.features(place) {
            Features::NONE => Continue(()),
            features => visit(place, features, length as Length),
        };
        search.visit_by_cost(origins, |length| length, visit)?;
        return Ok(search.progress().expanded * WEIGHTED_WORK);
    }
    let mut layers = search.layers(origins)?;
    loop {
        let is_last = layers.states().any(|place| {
            let features = ways.features(place);
            features != Features::NONE && visit(place, features, layers.depth()).is_break()
        });
        if is_last || !layers.advance()? {
            return Ok(search.progress().expanded);
        }
    }
}
