//! The search loops. A query picks among them; all give the same answer.

mod batch;
mod bottom_up;
mod breadth_first;
mod cost_levels;
mod dense;
mod grouped;
mod heap;
mod meet;
mod planes;
mod queue;
mod retrace;
mod retrograde;
mod tally;
mod weighted;
mod words;

pub(crate) use batch::Batch;
pub(crate) use bottom_up::{allow_bottom_up, LayerRules};
pub(crate) use breadth_first::{shortest_path, BreadthFirst, Step};
pub(crate) use cost_levels::visit_levels;
pub(crate) use grouped::Grouped;
pub(crate) use heap::Heap;
pub(crate) use meet::{Meet, Meeting};
pub(crate) use planes::Planes;
pub(crate) use queue::{Keep, Queue};
pub(crate) use retrace::{advance, retraced};
pub(crate) use retrograde::solve_game;
pub(crate) use tally::Tally;
pub(crate) use weighted::Weighted;

use crate::Error;

/// The smallest out-of-range state that a layer has led to: the smallest, so that the error does
/// not depend on the order in which the layer is expanded.
#[derive(Clone, Copy, Default)]
struct OutOfRange(Option<u32>);

impl OutOfRange {
    #[inline(always)]
    fn note(&mut self, state: u32) {
        self.0 = Some(self.0.map_or(state, |least| least.min(state)));
    }

    #[inline]
    fn check(self, state_count: u64) -> Result<(), Error> {
        self.0.map_or(Ok(()), |state| Err(Error::OutOfRange { state, state_count }))
    }
}
