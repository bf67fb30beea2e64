//! What a query may spend, in either search: depth, memory, threads, checks and the caller's patience.
//!
//! Each query has an account of its own. A buffer holds a [`Charge`] on it for as long as it lives.

#[cfg(not(bundled))]
mod allowance;
mod charge;
mod memory;
mod meter;
mod threads;
mod tuning;
mod watch;

#[cfg(not(bundled))]
pub(crate) use allowance::{Calls, Promise};
pub(crate) use charge::Charge;
pub(crate) use memory::items_in;
pub(crate) use tuning::Tuning;

use crate::{Error, Progress};
use memory::Memory;
use meter::Meter;
use threads::Threads;
use watch::Watch;

/// Everything that an engine needs besides the rules and its own buffers.
#[derive(Default)]
pub(crate) struct Budget {
    max_depth: Option<u32>,
    max_cost: Option<u64>,
    memory: Memory,
    meter: Meter,
    threads: Threads,
    watch: Watch,
    /// One for each [`Promise`]. They last from query to query.
    #[cfg(not(bundled))]
    allowances: [allowance::Allowance; 5],
    /// How many searches have begun.
    searches: u64,
    /// What the states that were sampled last own on the heap, each.
    pub heap_per_state: u64,
    pub tuning: Tuning,
    /// The most bytes that have been on the accounts.
    #[cfg(test)]
    pub peak: u64,
}

impl Budget {
    /// Starts the accounts of a new query.
    #[inline]
    pub fn begin(&mut self) {
        self.meter.restart();
        self.memory.restart();
        self.watch.restart();
    }

    /// Starts a query that goes on with the buffers of the last, and so with its account.
    pub fn resume(&mut self) {
        self.meter.restart();
    }

    /// A budget for a part of this query that another thread may run. They share one account.
    #[cfg(feature = "rayon")]
    pub fn for_part(&self) -> Budget {
        let (memory, watch) = (self.memory.clone(), self.watch.clone());
        Budget {
            memory,
            watch,
            heap_per_state: self.heap_per_state,
            tuning: self.tuning,
            ..Budget::default()
        }
    }

    /// Whether the search that is beginning should ask its first start twice. Of many short queries
    /// on the same rules, that would be a good part, so later ones seldom do.
    #[inline]
    pub fn is_steadiness_due(&mut self) -> bool {
        self.searches += 1;
        self.searches <= 64 || self.searches % 64 == 0
    }

    pub fn limit_depth(&mut self, depth: u32) {
        self.max_depth = Some(depth);
    }

    #[inline]
    pub fn max_depth(&self) -> Option<u32> {
        self.max_depth
    }

    pub fn limit_cost(&mut self, cost: u64) {
        self.max_cost = Some(cost);
    }

    /// The lower of the two limits on a search by cost.
    #[inline]
    pub fn highest_cost(&self) -> u64 {
        self.max_depth.map_or(u64::MAX, u64::from).min(self.max_cost.unwrap_or(u64::MAX))
    }

    /// Records that a search by cost has got to `cost`, unless that is past a limit.
    #[inline]
    pub fn reach_cost(&mut self, cost: u64) -> Result<(), Error> {
        let limit = self.highest_cost();
        if cost > limit {
            return Err(match self.max_depth {
                Some(depth) if self.max_cost != Some(limit) => self.depth_error(depth),
                _ => Error::CostLimit { limit, progress: self.progress() },
            });
        }
        self.progress_mut().depth = Progress::depth_for(cost);
        Ok(())
    }

    /// Fails if a path of `distance` moves is too long.
    #[inline]
    pub fn check_depth(&self, distance: u32) -> Result<(), Error> {
        let passed = self.max_depth.filter(|&limit| distance > limit);
        passed.map_or(Ok(()), |limit| Err(self.depth_error(limit)))
    }

    /// Which side a search from both ends grows next: the one with the thinner layer. Only the
    /// forward side meets the maximum depth, so that it stops no sooner than a one-way search.
    #[inline]
    pub fn grows_forwards(
        &self,
        forward_width: usize,
        backward_width: usize,
        backward_depth: u32,
    ) -> bool {
        forward_width <= backward_width || self.max_depth == Some(backward_depth)
    }

    pub fn depth_error(&self, limit: u32) -> Error {
        let progress = self.progress();
        Error::DepthLimit {
            limit,
            progress: Progress { depth: progress.depth.min(limit), ..progress },
        }
    }
}
