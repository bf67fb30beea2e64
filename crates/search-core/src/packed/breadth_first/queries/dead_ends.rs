//! Where a player can get stuck: what can be reached, less what leads to a goal.

use crate::packed::breadth_first::{BreadthFirst, Keep, LayerRules};
use crate::store::List;
use crate::{Error, Predecessors, Search, Space};

impl<S: Predecessors> Search<S> {
    /// The states that can be reached from a start but cannot reach a goal, in ascending order.
    /// Play may go on past a goal; to stop it there, give goals no moves.
    ///
    /// It walks the reachable states forwards and then backwards, in up to four bits a state, and
    /// four bytes for each goal and each dead end.
    ///
    /// ```
    /// # use search_core::{Predecessors, Search, Space};
    /// /// Counts up by one or two, as far as 5.
    /// struct Stairs;
    ///
    /// impl Space for Stairs {
    ///     type Move = ();
    ///     fn state_count(&self) -> u64 {
    ///         6
    ///     }
    ///     fn successors(&self, n: u32, mut emit: impl FnMut((), u32)) {
    ///         (n + 1..6).take(2).for_each(|next| emit((), next));
    ///     }
    /// }
    ///
    /// impl Predecessors for Stairs {
    ///     fn predecessors(&self, n: u32, emit: impl FnMut(u32)) {
    ///         (0..n).rev().take(2).for_each(emit);
    ///     }
    /// }
    ///
    /// assert_eq!(Search::new(Stairs).dead_ends([0], |n| n == 3), Ok(vec![4, 5]));
    /// ```
    pub fn dead_ends(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        is_goal: impl Fn(u32) -> bool + Sync,
    ) -> Result<Vec<u32>, Error> {
        self.begin_bfs(Keep::Nothing, starts)?;
        let Search { space, budget, bfs, .. } = self;
        while bfs.next_layer(space, budget)? {}
        bfs.drop_wide();

        let reachable = &*bfs;
        let back = ReversedWithin { space, within: reachable };
        let goals = reachable.reached().filter(|&state| is_goal(state));
        let mut alive = BreadthFirst::default();
        alive.start(budget, space.state_count(), Keep::Nothing, goals)?;
        while alive.next_layer(&back, budget)? {}
        alive.drop_wide();

        let mut dead_ends = List::new();
        for state in reachable.reached().filter(|&state| !alive.has_reached(state)) {
            dead_ends.try_push(budget, state)?;
        }
        dead_ends.sort_unstable();
        Ok(dead_ends.into_vec())
    }
}

/// The reversed moves that stay among the reachable states.
struct ReversedWithin<'a, S> {
    space: &'a S,
    within: &'a BreadthFirst,
}

impl<S: Predecessors> LayerRules for ReversedWithin<'_, S> {}

impl<S: Predecessors> Space for ReversedWithin<'_, S> {
    type Move = ();

    fn state_count(&self) -> u64 {
        self.space.state_count()
    }

    #[inline]
    fn successors(&self, state: u32, mut emit: impl FnMut((), u32)) {
        self.space.predecessors(state, |previous| {
            // A state out of range is passed on, to be reported.
            if self.within.has_reached(previous) || u64::from(previous) >= self.state_count() {
                emit((), previous);
            }
        });
    }
}
