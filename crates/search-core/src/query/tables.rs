//! Queries whose answer is a table.

use crate::engine::{Keep, Planes};
use crate::rules::Reversed;
use crate::{Error, Predecessors, Search, Table};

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
        self.begin_walk(Keep::Nothing, goals)?;
        let Search { space, budget, walk, .. } = self;
        let mut planes = Planes::default();
        loop {
            walk.write_layer(budget, &mut planes, u64::from(walk.depth()) + 1)?;
            if !walk.next_layer(&Reversed(space), budget)? {
                walk.drop_wide();
                return Ok(Table::new(space.state_count(), planes));
            }
        }
    }
}
