//! The ply after a thin one, state by state.

use super::counts::Counts;
use super::hubs::FEW_CHILDREN;
use super::Retrograde;
use crate::budget::Budget;
use crate::store::{ones, Side};
use crate::{Error, Predecessors};

impl<S: Predecessors> Retrograde<'_, S> {
    #[inline]
    pub(super) fn follow(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.add_predecessors(budget, Side::Wins)?;
        let Retrograde { space, outcomes, counting, next, hubs, .. } = self;
        let (won, mut outcome, mut greatest) = (outcomes.won.words(), Ok(()), 0);
        let counts = Counts::new(&mut outcomes.depths, *counting);
        for block in next.blocks.iter().map(|&block| block as usize) {
            let suspects = &mut next.states.words_mut()[block];
            budget.tick(suspects.count_ones().into())?;
            let note = |state, children| {
                if children > FEW_CHILDREN {
                    counts.set_hint_of_one(state);
                    outcome = outcome.and_then(|()| hubs.add(*space, budget, won, state));
                }
            };
            *suspects = counts.losses_among(*space, won, block, *suspects, &mut greatest, note);
            outcome?;
        }
        Error::check_range(greatest, space.state_count())?;
        next.blocks.retain(|&block| next.states.words()[block as usize] != 0);
        self.with_new_wins(|game| game.add_predecessors(budget, Side::Losses))
    }

    /// Adds to the next ply the open predecessors of the current wins, or losses.
    #[inline(always)]
    fn add_predecessors(&mut self, budget: &mut Budget, side: Side) -> Result<(), Error> {
        let Retrograde { space, outcomes, counting, closed, current, next, hubs, .. } = self;
        let (counts, mut greatest) = (Counts::new(&mut outcomes.depths, *counting), 0);
        for &block in current.blocks.iter() {
            for bit in ones(current.side(&outcomes.won, block, side)) {
                budget.tick(1)?;
                counts.record_depth(block << 6 | bit, current.depth);
                space.predecessors(block << 6 | bit, |state| {
                    greatest = state.max(greatest);
                    let is_open = u64::from(state) < space.state_count() && !closed.contains(state);
                    if is_open
                        && hubs.may_be_decided(state, side == Side::Wins)
                        && (side == Side::Losses || counts.lower(state, true))
                    {
                        next.add(state);
                    }
                });
            }
        }
        Error::check_range(greatest, space.state_count())
    }
}
