//! The query for every state's distance to some goals.

use crate::packed::breadth_first::Keep;
use crate::store::Planes;
use crate::{Backwards, Error, Predecessors, Search, Space, Table};

impl<S: Predecessors> Search<S> {
    /// Walks backwards from `goals` through every state that can reach one. It takes up to three
    /// bits a state besides the table itself.
    ///
    /// ```
    #[doc = include_str!("../../../dial.doc")]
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
