//! The searcher: its settings and its buffers.

use super::between::Meet;
use super::breadth_first::{BottomUp, BreadthFirst, Keep, LayerRules};
use super::cost::Dijkstra;
use crate::budget::Budget;
use crate::{Error, Predecessors, Progress, Space};
use std::fmt;
use std::ops::ControlFlow;
#[cfg(not(bundled))]
use {
    super::check::BothWays,
    crate::check::{Origin, Walk, FIRST_STARTS},
};

/// Answers questions about one [`Space`]. It owns the buffers, so reuse it across queries.
///
/// Each query says what memory it takes. With no memory limit, a space of up to 2^20 states may take one
/// more byte for each state, which is quicker on a grid.
///
/// # Errors
/// Every query fails with:
/// - [`Error::OutOfRange`] on a state outside the space, unless a goal is found before it matters;
/// - [`Error::TooManyStates`] on a space of more than 2^32;
/// - [`Error::BadRules`] once it sees the rules break [a promise](crate#what-is-checked);
/// - [`Error::OutOfMemory`] if the system refuses memory, or is about to run out;
/// - the error of any limit set here.
///
/// The `Search` can be used again afterwards.
///
/// # Example
/// ```
/// use search_core::{from_fn, Search};
///
/// let ring = from_fn(100, |n| [((), (n + 1) % 100)]);
/// let mut search = Search::new(ring).with_threads(2).with_memory_limit(1 << 20);
/// assert_eq!(search.distance([0], |n| n == 42), Ok(Some(42)));
/// assert_eq!(search.distance([42], |n| n == 0), Ok(Some(58)));
/// ```
pub struct Search<S> {
    pub(super) rules: LayerRules<S>,
    pub(crate) budget: Budget,
    pub(super) bfs: BreadthFirst,
    pub(super) meet: Meet,
    pub(super) dijkstra: Dijkstra,
}

impl<S: Space> Search<S> {
    /// A search on one thread, with no limits. It allocates nothing until the first query.
    /// Pass `&space` to keep using the space yourself.
    pub fn new(space: S) -> Self {
        let (budget, bfs, meet, dijkstra) = Default::default();
        Search { rules: LayerRules { space, bottom_up: None }, budget, bfs, meet, dijkstra }
    }

    /// Shares wide layers among up to `threads` threads, and no more than there are cores; zero
    /// counts as one. No answer depends on the number.
    ///
    /// Each thread after the first takes one more bit a state, and is done without if that memory
    /// cannot be had. Without the `rayon` feature there is one thread.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.budget.allow_threads(threads);
        self
    }

    /// Fails a query with [`Error::MemoryLimit`] rather than reserve more than `bytes`.
    ///
    /// The visited bitset counts in full, although the system only supplies the pages touched.
    ///
    /// ```
    /// use search_core::{from_fn, Error, Search};
    ///
    /// let huge = from_fn(1 << 32, |n| [((), n / 2)]);
    /// let result = Search::new(huge).with_memory_limit(1 << 20).layer_sizes([9]);
    /// assert!(matches!(result, Err(Error::MemoryLimit { .. })));
    /// ```
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: u64) -> Self {
        self.budget.limit_memory(bytes);
        self
    }

    /// Fails a query with [`Error::DepthLimit`] rather than go deeper than `depth` moves. A goal at
    /// exactly that depth is found. For a search by cost, it is the highest cost.
    ///
    /// ```
    /// use search_core::{from_fn, Error, Search};
    ///
    /// let mut search = Search::new(from_fn(9, |n| [((), (n + 1) % 9)])).with_max_depth(3);
    /// assert_eq!(search.distance([0], |n| n == 3), Ok(Some(3)));
    /// assert!(matches!(search.distance([0], |n| n == 4), Err(Error::DepthLimit { .. })));
    /// ```
    #[must_use]
    pub fn with_max_depth(mut self, depth: u32) -> Self {
        self.budget.limit_depth(depth);
        self
    }

    /// Fails a search by cost with [`Error::CostLimit`] rather than go past a total of `cost`. A
    /// goal at exactly that cost is found. Other queries take no notice of it.
    ///
    /// ```
    /// use search_core::{from_fn, Error, Search};
    ///
    /// let mut search = Search::new(from_fn(9, |n| [(5, (n + 1) % 9)])).with_max_cost(10);
    /// assert!(search.cheapest_path([0], |price| price, |n| n == 2).is_ok());
    /// let too_far = search.cheapest_path([0], |price| price, |n| n == 3);
    /// assert!(matches!(too_far, Err(Error::CostLimit { .. })));
    /// ```
    #[must_use]
    pub fn with_max_cost(mut self, cost: u64) -> Self {
        self.budget.limit_cost(cost);
        self
    }

    /// Calls `report` as a query gets under way and then every few thousand states, inside long
    /// layers too, always on the calling thread. `Break` ends the query with [`Error::Cancelled`].
    ///
    /// ```
    /// use search_core::{from_fn, Error, Search};
    /// use std::ops::ControlFlow::{Break, Continue};
    ///
    /// let corridor = from_fn(1 << 32, |n| [((), n.wrapping_add(1))]);
    /// let mut search = Search::new(corridor)
    ///     .with_progress(|progress| if progress.expanded < 50_000 { Continue(()) } else { Break(()) });
    /// assert!(matches!(search.distance([0], |_| false), Err(Error::Cancelled { .. })));
    /// assert!(search.progress().expanded >= 50_000);
    /// ```
    #[must_use]
    pub fn with_progress(
        mut self,
        report: impl FnMut(Progress) -> ControlFlow<()> + Send + 'static,
    ) -> Self {
        self.budget.observe(Box::new(report));
        self
    }

    /// How far the latest query got.
    pub fn progress(&self) -> Progress {
        self.budget.progress()
    }

    /// Starts a query. Under a memory limit, other queries' buffers must go.
    #[inline]
    pub(super) fn begin_query(&mut self) {
        self.budget.begin();
        self.bfs.drop_wide();
        if self.budget.has_memory_limit() {
            (self.meet, self.dijkstra) = Default::default();
        }
    }

    #[inline]
    pub(super) fn begin_bfs(
        &mut self,
        keep: Keep,
        starts: impl IntoIterator<Item = u32>,
    ) -> Result<(), Error> {
        self.begin_query();
        #[cfg(not(bundled))]
        let starts = self.check_round_starts(starts)?;
        self.bfs.start(&mut self.budget, self.rules.space.state_count(), keep, starts)
    }
}

#[cfg(not(bundled))]
impl<S: Space> Search<S> {
    /// The rules both ways, if even a search from the starts rests on their predecessors.
    #[inline]
    fn both_ways(rules: &LayerRules<S>) -> Option<BothWays<'_, S>> {
        match &rules.bottom_up {
            _ if S::IS_BACKWARDS => Some(BothWays::turned_back(&rules.space)),
            Some(bottom_up) => Some(BothWays::new(&rules.space, bottom_up.predecessors)),
            None => None,
        }
    }

    /// Checks those predecessors near the first few `starts`, and gives them all back.
    #[inline]
    pub(super) fn check_round_starts<I: IntoIterator<Item = u32>>(
        &mut self,
        starts: I,
    ) -> Result<impl Iterator<Item = u32> + use<I, S>, Error> {
        let (mut starts, mut first) = (starts.into_iter().fuse(), Vec::new());
        if let Some(rules) = Self::both_ways(&self.rules) {
            first.extend(starts.by_ref().take(FIRST_STARTS));
            rules.check_round(&mut self.budget, &first, Walk::from(Origin::Goal, 90))?;
        }
        Ok(first.into_iter().chain(starts))
    }

    /// Checks them at some of the states that the breadth-first search has reached.
    #[inline]
    pub(super) fn check_reached(&mut self) -> Result<(), Error> {
        let Some(rules) = Self::both_ways(&self.rules) else { return Ok(()) };
        // A wide layer takes far less time for each state than a check does.
        let count = self.bfs.expanded_count() / 4;
        rules.check_reached(&mut self.budget, count, Origin::Goal, |most| self.bfs.sample(most))
    }
}

impl<S: Predecessors> Search<S> {
    /// Lets the last wide layers be found from the other side: once fewer states are unseen than
    /// the current layer holds, each of them looks for a predecessor in that layer. It pays where
    /// nearly every state can be reached and a few layers hold most of them, as in a twisty puzzle.
    ///
    /// No answer changes, but the rules are then shown any state of the space, reachable or not. The
    /// moves of the layer before such a one are not made, so one that is out of range is not reported.
    ///
    /// ```
    /// use search_core::{from_fn, Reversible, Search};
    ///
    /// let switches = Reversible(from_fn(1 << 20, |on| (0..20).map(move |bit| (bit, on ^ 1 << bit))));
    /// let sizes = Search::new(switches).with_bottom_up().layer_sizes([0])?;
    /// assert_eq!(sizes[17..], [1140, 190, 20, 1]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    #[must_use]
    pub fn with_bottom_up(mut self) -> Self {
        self.rules.bottom_up = Some(BottomUp::new());
        self
    }
}

impl<S> fmt::Debug for Search<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").finish_non_exhaustive()
    }
}
