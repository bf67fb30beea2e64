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
    /// # Errors
    /// Those of [every query](Search#errors), and [`Error::BadRules`] if the predecessors prove
    /// wrong.
    ///
    /// # Example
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
        let Search { rules, budget, bfs, .. } = self;
        while bfs.next_layer(rules, budget)? {}
        bfs.drop_wide();

        let (space, reachable) = (&rules.space, &*bfs);
        #[cfg(not(bundled))]
        check_among_reached(space, budget, reachable)?;
        let back =
            LayerRules { space: ReversedWithin { space, within: reachable }, bottom_up: None };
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

/// A predecessor that no start reaches makes no difference, and the rules are not shown it.
#[cfg(not(bundled))]
fn check_among_reached<S: Predecessors>(
    space: &S,
    budget: &mut crate::budget::Budget,
    reachable: &BreadthFirst,
) -> Result<(), Error> {
    use crate::check::Origin;
    let is_reached = |state| reachable.has_reached(state);
    let rules = crate::packed::check::BothWays::of(space).within(&is_reached);
    budget.check_first(crate::budget::Promise::Predecessors, 100, |calls, _| {
        let states = reachable.sample(calls.left() / 2).into_iter().map(|state| (state, state));
        rules.run(|rules| rules.check_each(calls, states, Origin::Goal))
    })?;
    rules.check_reached(budget, reachable.expanded_count(), Origin::Goal, |most| {
        reachable.sample(most)
    })
}

/// The reversed moves that stay among the reachable states.
struct ReversedWithin<'a, S> {
    space: &'a S,
    within: &'a BreadthFirst,
}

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
