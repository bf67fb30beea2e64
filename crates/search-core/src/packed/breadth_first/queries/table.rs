//! The query for every state's distance to some goals.

use crate::packed::breadth_first::Keep;
use crate::store::Planes;
use crate::{Error, Predecessors, Search, Table};
#[cfg(not(bundled))]
use {
    crate::check::{Origin, Walk, FIRST_STARTS},
    crate::packed::check::BothWays,
};

impl<S: Predecessors> Search<S> {
    /// Walks backwards from `goals` through every state that can reach one. It takes up to three
    /// bits a state besides the table itself. To check the predecessors, it asks for the moves of some
    /// of those states, and of states one move beyond them.
    ///
    /// # Errors
    /// Those of [every query](Search#errors), and [`Error::BadRules`] if the predecessors prove
    /// wrong.
    ///
    /// # Example
    /// ```
    #[doc = include_str!("../../../dial.doc")]
    /// let table = Search::new(Dial).distance_table([21])?;
    /// assert_eq!(table.distance(0)?, Some(3));
    /// assert_eq!(table.path(&Dial, 10)?.unwrap().moves(), [1, 10]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn distance_table(&mut self, goals: impl IntoIterator<Item = u32>) -> Result<Table, Error> {
        self.begin_query();
        let Search { rules, budget, bfs, .. } = self;
        let (state_count, backwards) = (rules.space.state_count(), rules.backwards());
        bfs.start(budget, state_count, Keep::Nothing, goals)?;
        #[cfg(not(bundled))]
        let goals = Vec::from_iter(bfs.states().take(FIRST_STARTS));
        #[cfg(not(bundled))]
        BothWays::of(&rules.space).check_round(budget, &goals, Walk::from(Origin::Goal, 50))?;
        let mut planes = Planes::default();
        loop {
            bfs.write_layer(budget, &mut planes, u64::from(bfs.depth()) + 1)?;
            if !bfs.next_layer(&backwards, budget)? {
                break;
            }
        }
        bfs.drop_wide();
        let table = Table::new(state_count, planes);
        #[cfg(not(bundled))]
        table.check_new(&rules.space, budget, bfs.expanded_count(), |most| bfs.sample(most))?;
        Ok(table)
    }
}
