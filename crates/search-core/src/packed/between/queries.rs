//! Queries between two known states, which search from both ends.

use super::batch::Batch;
use super::meet::Meeting;
use crate::store::List;
use crate::{Count, Error, Path, Predecessors, Search};

impl<S: Predecessors> Search<S> {
    /// The path that [`path`](Self::path) gives from `start` to `goal`, found from both ends.
    ///
    /// Where layers grow geometrically, it touches about the square root of the states that `path`
    /// does. It reserves two bits a state, and 8 bytes for each state touched. To check the predecessors, it
    /// asks for the moves of some states that lead to the goal, and looks one move beyond them.
    ///
    /// Under a [maximum depth](Self::with_max_depth), each end may go that deep. It gives every answer
    /// that `path` does, and also `None` where the goal's side runs out first.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), and [`Error::BadRules`] if the predecessors prove
    /// wrong.
    ///
    /// # Example
    /// ```
    /// # use search_core::{Predecessors, Search, Space};
    /// struct Dial;
    ///
    /// impl Space for Dial {
    ///     type Move = u32;
    ///     fn state_count(&self) -> u64 {
    ///         100
    ///     }
    ///     fn successors(&self, n: u32, mut emit: impl FnMut(u32, u32)) {
    ///         [1, 10].into_iter().for_each(|turn| emit(turn, (n + turn) % 100));
    ///     }
    /// }
    ///
    /// impl Predecessors for Dial {
    ///     fn predecessors(&self, n: u32, emit: impl FnMut(u32)) {
    ///         [(n + 99) % 100, (n + 90) % 100].into_iter().for_each(emit);
    ///     }
    /// }
    ///
    /// let path = Search::new(Dial).path_between(0, 21)?.unwrap();
    /// assert_eq!(path.moves(), [1, 10, 10]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn path_between(&mut self, start: u32, goal: u32) -> Result<Option<Path<S::Move>>, Error> {
        match self.meeting(start, goal)? {
            Meeting::At(index) => self
                .meet
                .join(&self.rules.space, &mut self.budget, self.bfs.queue_mut(), index)
                .map(Some),
            Meeting::Never => Ok(None),
            Meeting::TooLong => self.path([start], |state| state == goal),
        }
    }

    /// [`path_between`](Self::path_between) for many `(start, goal)` pairs. `answer` gets each
    /// pair's index and path, in no particular order. It stops at the first error.
    ///
    /// With many pairs in a space of up to 16,384 states and 8 moves a state, they share their work.
    /// That takes about 150 bytes a state. Either way, the rules are shown only states that
    /// `path_between` would show them, or that a start reaches.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), and [`Error::BadRules`] if the predecessors prove
    /// wrong.
    ///
    /// # Example
    /// ```
    #[doc = include_str!("../../dial.doc")]
    /// let mut distances = [None; 2];
    /// Search::new(Dial).paths_between(&[(0, 21), (5, 15)], |index, path| {
    ///     distances[index] = path.map(|path| path.distance());
    /// })?;
    /// assert_eq!(distances, [Some(3), Some(1)]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn paths_between(
        &mut self,
        pairs: &[(u32, u32)],
        mut answer: impl FnMut(usize, Option<&Path<S::Move>>),
    ) -> Result<(), Error> {
        if let Some(&(start, _)) = pairs.iter().find(|(start, goal)| start != goal) {
            if u64::from(start) < self.rules.space.state_count() {
                crate::packed::rules::check_steady_at(&self.rules.space, &mut self.budget, start)?;
            }
        }
        let shared = match self.share_pairs::<4>(pairs, &mut answer) {
            Ok(None) => self.share_pairs::<8>(pairs, &mut answer),
            outcome => outcome,
        }?;
        let unshared = 0..if shared.is_some() { 0 } else { pairs.len() };
        let mut total = self.progress();
        for index in
            unshared.chain(shared.into_iter().flat_map(List::into_vec).map(|index| index as usize))
        {
            let (start, goal) = pairs[index];
            answer(index, self.path_between(start, goal)?.as_ref());
            total.expanded += self.progress().expanded;
            total.depth = total.depth.max(self.progress().depth);
        }
        *self.budget.progress_mut() = total;
        Ok(())
    }

    /// What [`count_paths`](Self::count_paths) gives from `start` to `goal`, at the cost of
    /// [`path_between`](Self::path_between) and about 60 bytes for each state of the widest layer.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), and [`Error::BadRules`] if the predecessors prove
    /// wrong.
    ///
    /// # Example
    /// ```
    #[doc = include_str!("../../dial.doc")]
    /// // One turn of 1 and two of 10, in any order.
    /// assert_eq!(Search::new(Dial).count_between(0, 21)?.exact(), Some(3));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn count_between(&mut self, start: u32, goal: u32) -> Result<Count, Error> {
        match self.meeting(start, goal)? {
            Meeting::At(_) => {
                self.meet.count_ways(&self.rules.space, &mut self.budget, self.bfs.queue_mut())
            }
            Meeting::Never => Ok(Count::from(0)),
            Meeting::TooLong => self.count_paths([start], |state| state == goal),
        }
    }

    /// The pairs that a batch leaves over, if states with up to `WIDTH` moves make one possible.
    fn share_pairs<const WIDTH: usize>(
        &mut self,
        pairs: &[(u32, u32)],
        answer: impl FnMut(usize, Option<&Path<S::Move>>),
    ) -> Result<Option<List<u32>>, Error> {
        self.begin_query();
        let batch = Batch::<S::Move, WIDTH>::plan(&self.rules.space, &mut self.budget, pairs);
        batch.map(|batch| batch.answer_most(&mut self.budget, pairs, answer)).transpose()
    }

    #[inline]
    fn meeting(&mut self, start: u32, goal: u32) -> Result<Meeting, Error> {
        // The backward bitset is kept even under a memory limit, as this query counts it.
        let mut meet = std::mem::take(&mut self.meet);
        self.begin_query();
        let meeting = meet.search_both_ends(
            &self.rules.space,
            &mut self.budget,
            self.bfs.queue_mut(),
            (start, goal),
        );
        if !matches!(meeting, Ok(Meeting::TooLong)) {
            self.meet = meet;
        }
        meeting
    }
}
