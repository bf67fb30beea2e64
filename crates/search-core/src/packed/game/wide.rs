//! The ply after a wide one. Each thread gathers states in a bitset of its own.

use super::countdown::Locks;
use super::counts::{keep_losses, Counts};
use super::spread::{spread_losses, spread_wins, Spread};
use super::{Ply, Retrograde};
use crate::budget::Budget;
use crate::packed::words::{drain, summarize};
use crate::store::{chunk, chunk_mut, ones, Bits, Side};
use crate::{Error, Predecessors};

impl<S: Predecessors> Retrograde<'_, S> {
    /// `targets` are the helpers' bitsets, which are empty between plies.
    #[inline(never)]
    pub(super) fn sweep(
        &mut self,
        budget: &mut Budget,
        width: u64,
        targets: &mut Vec<Bits>,
    ) -> Result<(), Error> {
        // A wide ply does not keep them up.
        self.hubs = Default::default();
        // Under a limit they last only for this ply, so threads never make the query pass its limit.
        let helpers = budget.helpers(width);
        let missing = targets.len()..helpers;
        targets.extend(missing.map_while(|_| Bits::new(budget, self.closed.chunk_count()).ok()));
        let (helpers, _awake) = (helpers.min(targets.len()), budget.keep_helpers_awake());

        self.scatter(budget, Side::Wins, &mut targets[..helpers])?;
        if !self.next.blocks.is_empty() {
            self.check_suspects(budget, width)?;
        }
        self.next.blocks.retain(|&block| self.next.states.words()[block as usize] != 0);
        self.with_new_wins(|game| game.scatter(budget, Side::Losses, &mut targets[..helpers]))?;

        if budget.has_memory_limit() {
            targets.clear();
        }
        Ok(())
    }

    /// Leaves only the losses among the states of the next ply.
    pub(super) fn check_suspects(&mut self, budget: &mut Budget, width: u64) -> Result<(), Error> {
        let (space, won, size) = (self.space, self.outcomes.won.words(), budget.tuning.ply_blocks);
        let counts = Counts::new(&mut self.outcomes.depths, self.counting);
        let tasks = self.next.states.words_mut().chunks_mut(size).enumerate();
        let mut greatest = vec![0; budget.helpers(width) + 1];
        budget.share(&mut greatest, tasks, |greatest, (task, suspects)| {
            let (checked, own) = keep_losses(space, counts, won, task * size, suspects);
            *greatest = own.max(*greatest);
            checked
        })?;
        Error::check_range(greatest.into_iter().fold(0, u32::max), space.state_count().max(1))
    }

    /// Adds to the next ply the suspects before the current wins, or the wins before its losses.
    fn scatter(
        &mut self,
        budget: &mut Budget,
        side: Side,
        targets: &mut [Bits],
    ) -> Result<(), Error> {
        let Retrograde { space, outcomes, counting, closed, current, next, .. } = self;
        if current.blocks.iter().all(|&block| current.side(&outcomes.won, block, side) == 0) {
            return Ok(());
        }
        let all = [&mut next.states].into_iter().chain(targets.iter_mut());
        let mut threads = Vec::from_iter(all.map(|target| (target.words_mut(), 0)));
        let counts = Counts::new(&mut outcomes.depths, *counting);
        let locks = Locks::default();
        let locks = (threads.len() > 1).then_some(&locks);
        let spread =
            Spread { ply: current, won: &outcomes.won, closed: closed.words(), counts, locks };
        let run = if side == Side::Wins { spread_wins } else { spread_losses };
        budget.share(
            &mut threads,
            current.blocks.chunks(budget.tuning.ply_blocks),
            |(target, greatest), blocks| {
                let (expanded, own) = run(*space, spread, blocks, target);
                *greatest = own.max(*greatest);
                expanded
            },
        )?;
        Error::check_range(threads.iter().map(|it| it.1).max().unwrap_or(0), space.state_count())?;
        gather(next, targets, closed);
        Ok(())
    }
}

/// Moves the helpers' states into `ply`, leaves out the closed ones, and lists its blocks afresh.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1"))]
fn gather(ply: &mut Ply, targets: &mut [Bits], closed: &Bits) {
    ply.blocks.clear();
    for index in 0..closed.chunk_count() {
        let found = chunk_mut(ply.states.words_mut(), index);
        for target in targets.iter_mut() {
            drain(chunk_mut(target.words_mut(), index), found);
        }
        if found.iter().fold(0, |any, word| any | word) != 0 {
            let closed = chunk(closed.words(), index);
            found.iter_mut().zip(closed).for_each(|(found, closed)| *found &= !closed);
            ply.blocks.extend(ones(summarize(found)).map(|offset| (index as u32) << 6 | offset));
        }
    }
}
