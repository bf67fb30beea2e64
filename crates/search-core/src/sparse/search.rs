//! The searcher: its rules and its settings.

use crate::budget::Budget;
use crate::sparse::{NoSymmetry, Space, Symmetry};
use crate::Progress;
use std::fmt;
use std::ops::ControlFlow;

/// Answers questions about one [`Space`]. It holds no memory between queries.
///
/// A breadth-first query keeps every state that it meets, and 6 to 11 bytes more for each of many.
///
/// # Errors
/// Every query fails with:
/// - [`Error::TooManyStates`](crate::Error::TooManyStates) on meeting 2^32 states;
/// - [`Error::BadRules`](crate::Error::BadRules) once it sees the rules or the symmetry break
///   [a promise](crate#what-is-checked);
/// - [`Error::OutOfMemory`](crate::Error::OutOfMemory) if the system refuses memory, or is about to
///   run out;
/// - the error of any limit set here.
///
/// The `Search` can be used again afterwards.
///
/// # Example
/// ```
/// use search_core::sparse::{from_fn, Search};
/// use search_core::Error;
///
/// let endless = from_fn(|&n: &u64, emit| emit((), n + 2));
/// let mut search = Search::new(endless).with_memory_limit(1 << 20);
/// assert_eq!(search.distance([0], |&n| n == 42), Ok(Some(21)));
/// assert!(matches!(search.distance([1], |&n| n == 42), Err(Error::MemoryLimit { .. })));
/// ```
pub struct Search<S, Y = NoSymmetry> {
    pub(super) space: S,
    pub(super) symmetry: Y,
    pub(crate) budget: Budget,
}

impl<S: Space> Search<S> {
    /// A search on one thread, with no limits. Pass `&space` to keep using the space yourself.
    pub fn new(space: S) -> Self {
        Search { space, symmetry: NoSymmetry, budget: Budget::default() }
    }

    /// Treats states with the same `representative` as one class, and expands only one of each.
    ///
    /// The caller promises that such states have the same moves up to that symmetry, and that
    /// goals, costs and bounds agree on them. Layers then count classes, while paths and path
    /// counts stay those of the real puzzle. Only
    /// [`outcome_table`](Self::outcome_table) shows the rules a representative.
    ///
    /// Such a search lacks the queries that are about single states: `solutions`, `perimeter`,
    /// `path_between`, `graph`, `regions`, `count_all_paths`, and those that return a map.
    ///
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// let switches = from_fn(|&on: &u64, emit| (0..30).for_each(|bit| emit(bit, on ^ 1 << bit)));
    /// // All that matters is how many are on.
    /// let mut search = Search::new(switches).with_symmetry(|on| on.count_ones().into());
    /// assert_eq!(search.layer_sizes([0])?, [1; 31]);
    /// assert_eq!(search.count_paths([0], |on| on.count_ones() == 2)?.exact(), Some(30 * 29));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    #[must_use]
    pub fn with_symmetry<F>(self, representative: F) -> Search<S, F>
    where
        F: Fn(&S::State) -> S::State + Sync,
    {
        Search { space: self.space, symmetry: representative, budget: self.budget }
    }
}

impl<S: Space, Y: Symmetry<S::State>> Search<S, Y> {
    /// Shares wide layers among up to `threads` threads, and no more than there are cores. No answer
    /// depends on the number. Counts, graphs and searches by cost use one, apart from `idastar`.
    ///
    /// Each thread takes room for up to 60,000 states or some 5 MiB, and is done without if that cannot be had. With
    /// several, the rules and the goal may be asked about a state more than once.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.budget.allow_threads(threads);
        self
    }

    /// Fails a query with [`Error::MemoryLimit`](crate::Error::MemoryLimit) rather than reserve more than `bytes`.
    ///
    /// What states own on the heap is estimated, from the bytes that a sample of them feeds to its
    /// `Hash`. That is within a factor of two for `Vec`, `String`, `Box`, `BTreeSet` and nests of them.
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: u64) -> Self {
        self.budget.limit_memory(bytes);
        self
    }

    /// Limits the moves of a path, as [the packed search does](crate::Search::with_max_depth). In a
    /// search by cost, it limits the cost instead.
    #[must_use]
    pub fn with_max_depth(mut self, depth: u32) -> Self {
        self.budget.limit_depth(depth);
        self
    }

    /// Limits a search by cost, as [the packed search does](crate::Search::with_max_cost).
    #[must_use]
    pub fn with_max_cost(mut self, cost: u64) -> Self {
        self.budget.limit_cost(cost);
        self
    }

    /// Reports progress and allows cancellation, as
    /// [the packed search does](crate::Search::with_progress).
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

    pub(super) fn begin_query(&mut self) -> ((&S, &Y), &mut Budget) {
        self.budget.begin();
        ((&self.space, &self.symmetry), &mut self.budget)
    }
}

impl<S, Y> fmt::Debug for Search<S, Y> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").finish_non_exhaustive()
    }
}
