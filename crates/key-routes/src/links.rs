//! The graph whose places are the stops.
//!
//! A link is a shortest walk between two stops that passes no third, so it does not depend on the
//! keys held. Each stop's links take one flood to measure.

use crate::flood::{flood, WEIGHTED_WORK};
use crate::memory::{collect, push, Memory};
use crate::stops::{Stop, Stops};
use crate::{Features, Length, Place, Shortage, Ways};
use std::mem::size_of;
use std::ops::ControlFlow::{Break, Continue};

/// What a stop's list takes besides its links.
const LIST_BYTES: u64 = 64;

#[derive(Clone, Copy)]
struct Link {
    length: Length,
    to: Place,
}

pub(crate) struct Links<'a> {
    stops: &'a Stops,
    /// By stop, as far as they have been measured.
    from: Vec<Vec<Link>>,
    /// The work of a flood over those.
    pub flood_work: u64,
    /// The work that it took to measure them.
    pub measuring_work: u64,
    pub bytes: u64,
}

impl<'a> Links<'a> {
    pub fn new(stops: &'a Stops) -> Self {
        Links { stops, from: Vec::new(), flood_work: 0, measuring_work: 0, bytes: 0 }
    }

    pub fn measured_stops(&self) -> usize {
        self.from.len()
    }

    pub fn is_complete(&self) -> bool {
        self.from.len() == self.stops.places.len()
    }

    /// Measures the links of one more stop, by a flood within `memory`. Returns the work done.
    pub fn measure_next(&mut self, graph: &impl Ways, memory: Memory) -> Result<u64, Shortage> {
        let stops = self.stops;
        let from: Stop = self.from.len();
        let through = if from == stops.exit { Features::EXIT } else { Features::NONE };
        let mut found = Vec::new();
        let mut has_exit = false;
        let mut pushed = Ok(());
        let origins = stops.places_of(&[from])?;
        let work = flood(graph, memory, &origins, through, &mut |place, features, length| {
            match stops.on(place, features) {
                // Of the exits, which are one stop, the nearest counts.
                Some(to) if to == stops.exit && has_exit => {}
                Some(to) if to != from => {
                    has_exit |= to == stops.exit;
                    pushed = push(&mut found, Link { length, to: to as Place });
                }
                _ => {}
            }
            if pushed.is_ok() {
                Continue(())
            } else {
                Break(())
            }
        })?;
        pushed?;
        self.flood_work += found.len() as u64 + WEIGHTED_WORK;
        self.measuring_work += work;
        self.bytes += (size_of::<Link>() * found.len()) as u64 + LIST_BYTES;
        // A copy has no spare capacity.
        push(&mut self.from, collect(found.iter().copied())?)?;
        Ok(work)
    }
}

impl Ways for Links<'_> {
    fn place_count(&self) -> u32 {
        self.stops.places.len() as u32
    }

    #[inline(always)]
    fn features(&self, stop: Place) -> Features {
        self.stops.features[stop as usize]
    }

    #[inline(always)]
    fn ways(&self, stop: Place, mut emit: impl FnMut(Length, Place)) {
        for link in &self.from[stop as usize] {
            emit(link.length, link.to);
        }
    }
}
