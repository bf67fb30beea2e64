//! A flood whose origins set out at different times.
//!
//! A search starts all its origins together. So the graph is given one more place, with a way to each
//! origin that is as long as its delay. Where every way must be one step, that place becomes a chain,
//! with a place for each step of delay.

use crate::flood::flood;
use crate::memory::Memory;
use crate::{Features, Length, Place, Shortage, Ways};
use std::ops::ControlFlow;

/// The earliest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Departure {
    pub delay: Length,
    pub place: Place,
}

struct Delayed<'a, W> {
    graph: &'a W,
    /// Sorted.
    departures: &'a [Departure],
    /// The first of the added places, which stands for the earliest delay.
    source: Place,
    earliest: Length,
    latest: Length,
    /// Whether the added places are a chain of single steps.
    is_chain: bool,
}

impl<W: Ways> Delayed<'_, W> {
    #[cold]
    fn added_ways(&self, place: Place, emit: &mut impl FnMut(Length, Place)) {
        if !self.is_chain {
            for departure in self.departures {
                emit(departure.delay - self.earliest + 1, departure.place);
            }
            return;
        }
        let delay = self.earliest + (place - self.source);
        let first = self.departures.partition_point(|departure| departure.delay < delay);
        for departure in self.departures[first..].iter().take_while(|it| it.delay == delay) {
            emit(1, departure.place);
        }
        if delay < self.latest {
            emit(1, place + 1);
        }
    }
}

impl<W: Ways> Ways for Delayed<'_, W> {
    fn place_count(&self) -> u32 {
        let chain = if self.is_chain { self.latest - self.earliest } else { 0 };
        self.source + 1 + chain
    }

    #[inline(always)]
    fn features(&self, place: Place) -> Features {
        if place < self.source {
            self.graph.features(place)
        } else {
            Features::NONE
        }
    }

    #[inline(always)]
    fn ways(&self, place: Place, mut emit: impl FnMut(Length, Place)) {
        if place < self.source {
            self.graph.ways(place, emit);
        } else {
            self.added_ways(place, &mut emit);
        }
    }

    fn has_unit_lengths(&self) -> bool {
        self.is_chain
    }
}

/// As [`flood`], but a place's length is the least of a departure's delay plus its distance.
/// `through` must cover the departures, which are sorted.
pub(crate) fn flood_with_delays<W: Ways>(
    graph: &W,
    memory: Memory,
    departures: &[Departure],
    through: Features,
    mut visit: impl FnMut(Place, Features, Length) -> ControlFlow<()>,
) -> Result<u64, Shortage> {
    let (Some(first), Some(last)) = (departures.first(), departures.last()) else { return Ok(0) };
    let (source, is_chain) = (graph.place_count(), graph.has_unit_lengths());
    let delayed =
        Delayed { graph, departures, source, earliest: first.delay, latest: last.delay, is_chain };
    // The way from the source to the earliest departure is one step.
    flood(&delayed, memory, &[source], through, &mut |place, features, length| {
        visit(place, features, first.delay + length - 1)
    })
}
