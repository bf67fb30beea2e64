//! Queries that visit every reachable state, a layer at a time.

use crate::packed::breadth_first::Keep;
use crate::store::List;
use crate::{Error, Search, Space};
use std::fmt;

/// Room is made ahead for up to so many layers, which is more than an open grid of 2^20 cells has.
#[cfg(not(bundled))]
const MOST_RESERVED: u64 = 4096;

impl<S: Space> Search<S> {
    /// How many states lie at each depth; `[0]` counts the distinct starts. Empty without starts.
    ///
    /// It takes up to three bits a state, and expands each reachable state about once.
    ///
    /// # Errors
    /// Those of [every query](Search#errors).
    ///
    /// # Example
    /// ```
    /// use search_core::{from_fn, Search};
    ///
    /// let cube = from_fn(8, |corner| [1, 2, 4].map(|axis| (axis, corner ^ axis)));
    /// assert_eq!(Search::new(cube).layer_sizes([0]), Ok(vec![1, 3, 3, 1]));
    /// ```
    pub fn layer_sizes(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
    ) -> Result<Vec<u64>, Error> {
        self.begin_bfs(Keep::Nothing, starts)?;
        Ok(self.measure_layers(u32::MAX)?.into_vec())
    }

    /// Runs a search that has begun as far as the depth `last`, and returns the sizes of its layers.
    pub(super) fn measure_layers(&mut self, last: u32) -> Result<List<u64>, Error> {
        let Search { rules, budget, bfs, .. } = self;
        let (mut sizes, mut more) = (List::new(), bfs.width() > 0);
        while more {
            sizes.try_push(budget, bfs.width())?;
            // Skipping stops when `sizes` is full, and a run of wavefronts cannot go on later. This
            // is room enough if later layers are, on average, half as wide as this one.
            #[cfg(not(bundled))]
            if bfs.is_at_wavefront(budget, rules.space.state_count()) {
                let layers = 2 * rules.space.state_count() / bfs.width();
                sizes.reserve_ahead(budget, layers.min(MOST_RESERVED) as usize)?;
            }
            let most = (sizes.capacity() - sizes.len()).min((last - bfs.depth()) as usize);
            bfs.skip_layers(&rules.space, budget, most, |_| false, |width| sizes.push(width))?;
            more = bfs.depth() < last && bfs.next_layer(rules, budget)?;
        }
        #[cfg(not(bundled))]
        self.check_reached()?;
        Ok(sizes)
    }

    /// A cursor on the layer of the starts, to be moved outwards. It takes the memory of
    /// [`layer_sizes`](Self::layer_sizes), and more time where layers are narrow.
    ///
    /// # Errors
    /// Those of [every query](Search#errors).
    ///
    /// # Example
    /// ```
    /// use search_core::{from_fn, Search};
    ///
    /// let mut search = Search::new(from_fn(8, |corner| [1, 2, 4].map(|axis| (axis, corner ^ axis))));
    /// let mut layers = search.layers([0])?;
    /// while layers.advance()? {}
    /// assert_eq!((layers.depth(), layers.size()), (3, 1));
    /// assert_eq!(layers.states().collect::<Vec<_>>(), [7]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn layers(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
    ) -> Result<Layers<'_, S>, Error> {
        self.begin_bfs(Keep::Nothing, starts)?;
        Ok(Layers { search: self, last_step: Ok(true) })
    }
}

/// A cursor on one layer of a search; see [`Search::layers`].
pub struct Layers<'a, S> {
    search: &'a mut Search<S>,
    last_step: Result<bool, Error>,
}

impl<S: Space> Layers<'_, S> {
    /// Moves to the next layer. If there is none, it returns `false` and stays on the last, which
    /// holds the farthest states.
    ///
    /// # Errors
    /// Those of [every query](Search#errors). After one, the cursor shows no states, and returns
    /// that error again.
    #[inline]
    pub fn advance(&mut self) -> Result<bool, Error> {
        if self.last_step == Ok(true) {
            let Search { bfs, rules, budget, .. } = &mut *self.search;
            self.last_step = bfs.next_layer(rules, budget);
            #[cfg(not(bundled))]
            if self.last_step == Ok(false) {
                self.last_step = self.search.check_reached().map(|()| false);
            }
        }
        self.last_step
    }

    /// The fewest moves to each state of this layer.
    pub fn depth(&self) -> u32 {
        self.search.bfs.depth()
    }

    /// The number of states in this layer.
    pub fn size(&self) -> u64 {
        self.last_step.map_or(0, |_| self.search.bfs.width())
    }

    /// The states of this layer. Their order is unspecified, but the same on every run.
    #[inline]
    pub fn states(&self) -> impl Iterator<Item = u32> + '_ {
        self.last_step.into_iter().flat_map(|_| self.search.bfs.states())
    }
}

impl<S> fmt::Debug for Layers<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layers").field("depth", &self.search.bfs.depth()).finish_non_exhaustive()
    }
}
