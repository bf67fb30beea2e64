//! How many shortest paths there are: a class's count is the sum over the moves into it.

use crate::sparse::breadth_first::{BreadthFirst, Step};
#[cfg(not(bundled))]
use crate::sparse::check::{check_round_starts, Measure, Question, Stop};
use crate::sparse::numbering::Numbering;
use crate::sparse::{Search, Space, Symmetry};
use crate::store::List;
use crate::{Count, Error};

impl<S: Space, Y: Symmetry<S::State>> Search<S, Y> {
    /// The number of shortest paths from a start to a goal, where
    /// [`count_all_paths`](Search::count_all_paths) counts those of any length.
    ///
    /// It is zero if there is none. Two moves between the same states count as two, and a repeated
    /// start as one.
    ///
    /// It takes 16 bytes more than [`distance`](Self::distance) for each state of two layers.
    ///
    /// # Errors
    /// Those of [every query](Search#errors).
    ///
    /// # Example
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// let streets = from_fn(|&(x, y): &(u32, u32), emit| {
    ///     emit("east", (x + 1, y));
    ///     emit("north", (x, y + 1));
    /// });
    /// let count = Search::new(streets).count_paths([(0, 0)], |&corner| corner == (5, 5))?;
    /// assert_eq!(count.exact(), Some(252));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn count_paths(
        &mut self,
        starts: impl IntoIterator<Item = S::State>,
        is_goal: impl Fn(&S::State) -> bool + Sync,
    ) -> Result<Count, Error> {
        let (rules, budget) = self.begin_query();
        #[cfg(not(bundled))]
        let question = &Question::new(Measure::CountedSteps, Stop::Goal(&is_goal));
        #[cfg(not(bundled))]
        let starts = check_round_starts(rules, budget, starts, question)?;
        let mut distinct = Numbering::new();
        starts.into_iter().try_for_each(|start| distinct.insert(budget, start).map(drop))?;
        let starts = || distinct.states().iter().cloned();
        let mut bfs = BreadthFirst::start(rules, budget, starts())?;
        let (none, mut next) = (Count::from(0), List::new());
        let mut ways = List::filled(budget, bfs.layer().len(), none)?;
        for class in starts().filter_map(|start| bfs.seen().number(&rules.1.split(start).0)) {
            ways[class as usize] += Count::from(1);
        }
        let count = loop {
            let layer = bfs.layer();
            let goals =
                layer.clone().zip(ways.iter()).filter(|&(number, _)| is_goal(bfs.real(number)));
            let count = goals.map(|(_, &ways)| ways).sum();
            if count != none {
                break count;
            }
            let step = bfs.step_noting(budget, |budget, from, _, to| {
                let Some(place) = (to as usize).checked_sub(layer.end) else { return Ok(()) };
                if place == next.len() {
                    next.try_push(budget, none)?;
                }
                next[place] += ways[from as usize - layer.start];
                Ok(())
            })?;
            if step == Step::End {
                break none;
            }
            std::mem::swap(&mut ways, &mut next);
            next.clear();
        };
        #[cfg(not(bundled))]
        bfs.check_reached(budget, question, None)?;
        Ok(count)
    }
}
