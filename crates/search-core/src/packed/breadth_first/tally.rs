//! Counts paths a layer at a time: a state's count is the sum over the moves into it.

use crate::budget::Budget;
use crate::store::{Index, List};
use crate::{Count, Error, Space};

/// One layer, with the number of ways to each of its states.
#[derive(Default)]
struct CountedLayer {
    states: List<u32>,
    ways: List<u128>,
}

#[derive(Default)]
pub(crate) struct Tally {
    current: CountedLayer,
    next: CountedLayer,
    /// Of the next layer.
    index: Index,
}

impl Tally {
    pub fn new(budget: &mut Budget, starts: impl Iterator<Item = u32>) -> Result<Tally, Error> {
        let mut tally = Tally::default();
        tally.current.fill(budget, starts, 1)?;
        Ok(tally)
    }

    /// Follows every move from the current layer into `layer`, which becomes the current one.
    pub fn carry<S: Space>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        layer: impl Iterator<Item = u32>,
    ) -> Result<(), Error> {
        self.next.fill(budget, layer, 0)?;
        let CountedLayer { states, ways } = &mut self.next;
        self.index.refill(budget, (2 * states.len()).next_power_of_two(), states)?;
        for (&state, &arriving) in self.current.states.iter().zip(self.current.ways.iter()) {
            if arriving == 0 {
                continue;
            }
            space.successors(state, |_, next| {
                if let Some(place) = self.index.find(states, &next) {
                    ways[place] = ways[place].saturating_add(arriving);
                }
            });
            budget.tick(1)?;
        }
        std::mem::swap(&mut self.current, &mut self.next);
        Ok(())
    }

    /// The number of ways to the goals of the current layer.
    pub fn total(&self, is_goal: impl Fn(u32) -> bool) -> Count {
        let entries = self.current.states.iter().zip(self.current.ways.iter());
        entries.filter(|&(&state, _)| is_goal(state)).map(|(_, &ways)| Count::from(ways)).sum()
    }
}

impl CountedLayer {
    fn fill(
        &mut self,
        budget: &mut Budget,
        mut states: impl Iterator<Item = u32>,
        ways: u128,
    ) -> Result<(), Error> {
        self.states.clear();
        self.ways.clear();
        states.try_for_each(|state| self.states.try_push(budget, state))?;
        self.ways.try_resize(budget, self.states.len(), ways)
    }
}
