//! Queries that visit every reachable state, a layer at a time.

use crate::budget::Budget;
use crate::sparse::breadth_first::{BreadthFirst, Step};
#[cfg(not(bundled))]
use crate::sparse::check::Question;
use crate::sparse::{NoSymmetry, Search, Space, Symmetry};
use crate::store::List;
use crate::Error;
use std::fmt;

impl<S: Space, Y: Symmetry<S::State>> Search<S, Y> {
    /// How many states lie at each depth; `[0]` counts the distinct starts. Empty without starts.
    ///
    /// # Errors
    /// Those of [every query](Search#errors).
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// let cube = from_fn(|&corner: &u8, emit| [1, 2, 4].iter().for_each(|axis| emit((), corner ^ axis)));
    /// assert_eq!(Search::new(cube).layer_sizes([0]), Ok(vec![1, 3, 3, 1]));
    /// ```
    pub fn layer_sizes(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Vec<u64>, Error> {
        let (mut layers, mut sizes) = (self.layers(starts)?, List::new());
        let mut more = layers.size() > 0;
        while more {
            let size = layers.size();
            sizes.try_push(layers.budget, size)?;
            more = layers.advance()?;
        }
        Ok(sizes.into_vec())
    }

    /// A cursor on the layer of the starts, to be moved outwards.
    ///
    /// # Errors
    /// Those of [every query](Search#errors).
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// let mut search = Search::new(from_fn(|word: &String, emit| {
    ///     "ab".chars().for_each(|letter| emit(letter, format!("{word}{letter}")));
    /// }));
    /// let mut layers = search.layers([String::new()])?;
    /// while layers.depth() < 2 && layers.advance()? {}
    /// assert_eq!(Vec::from_iter(layers.states()), ["aa", "ab", "ba", "bb"]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn layers(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Layers<'_, S, Y>, Error> {
        let (bfs, budget) = self.begin_bfs(starts)?;
        Ok(Layers { bfs, budget, last_step: Ok(true) })
    }
}

/// A cursor on one layer of a search; see [`Search::layers`].
pub struct Layers<'a, S: Space, Y: Symmetry<S::State> = NoSymmetry> {
    bfs: BreadthFirst<'a, S, Y>,
    budget: &'a mut Budget,
    last_step: Result<bool, Error>,
}

impl<S: Space, Y: Symmetry<S::State>> Layers<'_, S, Y> {
    /// Moves to the next layer. If there is none, it returns `false` and stays on the last, which
    /// holds the farthest states.
    ///
    /// # Errors
    /// Those of [every query](Search#errors). After one, the cursor shows no states, and returns
    /// that error again.
    #[inline]
    pub fn advance(&mut self) -> Result<bool, Error> {
        if matches!(self.last_step, Ok(true)) {
            self.last_step = self.bfs.advance(self.budget).map(|step| step == Step::Layer);
            #[cfg(not(bundled))]
            if self.last_step == Ok(false) {
                let checked =
                    self.bfs.check_reached(self.budget, &Question::by_steps(&|_| false), None);
                self.last_step = checked.map(|()| false);
            }
        }
        self.last_step
    }

    /// The fewest moves to each state of this layer.
    pub fn depth(&self) -> u32 {
        self.bfs.depth()
    }

    /// The number of states in this layer.
    pub fn size(&self) -> u64 {
        self.last_step.map_or(0, |_| self.bfs.layer().len() as u64)
    }

    /// The states of this layer, in the order of their paths. Under symmetry, the first real state
    /// of each class.
    pub fn states(&self) -> impl Iterator<Item = &S::State> {
        self.bfs.layer_states().take(self.size() as usize)
    }
}

impl<S: Space, Y: Symmetry<S::State>> fmt::Debug for Layers<'_, S, Y> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layers").field("depth", &self.depth()).finish_non_exhaustive()
    }
}
