//! The search loops. A query picks among them; all give the same answer.

mod batch;
mod crew;
mod dense;
mod history;
mod meet;
mod memory;
mod planes;
mod queue;
mod tally;
mod walk;
mod weighted;
mod words;

pub(crate) use batch::Batch;
pub(crate) use crew::Crew;
pub(crate) use history::shortest_path;
pub(crate) use meet::{Meet, Meeting};
pub(crate) use memory::Memory;
pub(crate) use planes::Planes;
pub(crate) use queue::{Keep, Queue};
pub(crate) use tally::Tally;
pub(crate) use walk::{Step, Walk};
pub(crate) use weighted::Weighted;

use crate::Error;

/// Where one engine hands over to another. Tests change it to force each engine.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// A layer of up to this many states is thin, however small the space.
    pub thin_width: usize,
    /// From this depth on, narrow layers are taken as a corridor.
    pub sprint_depth: u32,
    /// A layer of fewer states than this stays on one thread.
    pub shared_width: u64,
    /// How many tasks a wide layer is cut into, unless they would be too long to cancel.
    pub tasks: usize,
    /// A search from both ends may list this many states, however small the space.
    pub meet_length: usize,
    /// Pairs share their work when there is at least one for this many states.
    pub states_per_pair: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Tuning {
            thin_width: 4096,
            sprint_depth: 16,
            shared_width: 1 << 15,
            tasks: 256,
            meet_length: 1 << 20,
            states_per_pair: 8,
        }
    }
}

/// The smallest out-of-range state that a layer has led to: the smallest, so that the error does
/// not depend on the order in which the layer is expanded.
#[derive(Clone, Copy, Default)]
struct Stray(Option<u32>);

impl Stray {
    #[inline(always)]
    fn note(&mut self, state: u32) {
        self.0 = Some(self.0.map_or(state, |least| least.min(state)));
    }

    #[inline]
    fn verdict(self, state_count: u64) -> Result<(), Error> {
        self.0.map_or(Ok(()), |state| Err(Error::OutOfRange { state, state_count }))
    }
}
