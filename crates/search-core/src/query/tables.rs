//! Queries whose answer is a table.

use crate::engine::{visit_levels, Keep, Planes};
use crate::{Backwards, CostTable, Error, Predecessors, Search, Space, Table};

impl<S: Space> Search<S> {
    /// For each of `0..entries`, the least cost from a start to a state that `entry_of` gives that
    /// entry. As a lower bound for [`astar`](crate::sparse::Search::astar), start from the goals, with
    /// the rules reversed unless every move can be undone at the same cost. Where every move costs 1,
    /// [`Backwards`] does that.
    ///
    /// It runs on one thread. Besides the table, it takes four bits a state, and 16 bytes for each
    /// waiting move that costs more than 1. It fails with [`Error::EntryOutOfRange`] on an entry out
    /// of range, and with [`Error::CostLimit`] on one that costs more than `u32::MAX`.
    ///
    /// ```
    /// use search_core::{from_fn, Search};
    ///
    /// // Ten floors of ten rooms. Walking is free, and the stairs at the end of each floor cost 1.
    /// let house = from_fn(100, |room| [(u32::from(room % 10 == 9), (room + 1) % 100)]);
    /// let floors = Search::new(house).cost_table([0], |price| price, 10, |room| room / 10)?;
    /// assert_eq!((floors.cost(0), floors.cost(7), floors.cost(10)), (Some(0), Some(7), None));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn cost_table(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        cost_of: impl Fn(S::Move) -> u32 + Sync,
        entries: u64,
        entry_of: impl Fn(u32) -> u32 + Sync,
    ) -> Result<CostTable, Error> {
        self.begin_query();
        // This query has bitsets of its own.
        self.bfs = Default::default();
        let mut table = CostTable::new(&mut self.budget, entries)?;
        visit_levels(
            &self.space,
            &mut self.budget,
            starts,
            cost_of,
            #[inline(always)]
            |budget, state, cost| table.offer(budget, entry_of(state), cost),
        )?;
        Ok(table)
    }
}

impl<S: Predecessors> Search<S> {
    /// Walks backwards from `goals` through every state that can reach one. It takes up to three
    /// bits a state besides the table itself.
    ///
    /// ```
    #[doc = include_str!("../dial.doc")]
    /// let table = Search::new(Dial).distance_table([21])?;
    /// assert_eq!(table.distance(0)?, Some(3));
    /// assert_eq!(table.path(&Dial, 10)?.unwrap().moves(), [1, 10]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn distance_table(&mut self, goals: impl IntoIterator<Item = u32>) -> Result<Table, Error> {
        self.begin_bfs(Keep::Nothing, goals)?;
        let Search { space, budget, bfs, .. } = self;
        let mut planes = Planes::default();
        loop {
            bfs.write_layer(budget, &mut planes, u64::from(bfs.depth()) + 1)?;
            if !bfs.next_layer(&Backwards(&*space), budget)? {
                bfs.drop_wide();
                return Ok(Table::new(space.state_count(), planes));
            }
        }
    }
}
