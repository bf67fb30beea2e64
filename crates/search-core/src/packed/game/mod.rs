//! Retrograde analysis: a breadth-first search backwards from the ends of a game, a ply at a time.
//!
//! The predecessors of a ply's losses are the next ply's wins. One of its wins is a *suspect* once
//! its count of other children runs out, and a loss if its moves bear that out.
//! As with layers, a wide ply is swept in index order and on threads, and a thin one costs only what it
//! touches.

mod countdown;
mod counts;
mod endings;
mod hubs;
mod query;
mod spread;
mod thin;
mod wide;

use super::breadth_first::widest_thin_layer;
use crate::budget::{Budget, Charge};
use crate::packed::rules::check_steady_at;
use crate::store::{ones, Bits, List, Outcomes, Side};
use crate::{Error, Outcome, OutcomeTable, Predecessors};
use counts::{clear_draws, Counting, Counts};
use endings::{find_endings, read_endings, Endings};
use hubs::Hubs;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// With more for each state, a ply is as wide as its moves are many.
const FEW_PREDECESSORS: u64 = 32;
/// In a narrower ply, counting the predecessors of two states would be felt.
const SAMPLED_WIDTH: u64 = 32;

/// The states that are decided at one depth.
struct Ply {
    depth: u32,
    states: Bits,
    /// The blocks that have any. It has room for all.
    blocks: List<u32>,
}

struct Retrograde<'a, S> {
    space: &'a S,
    outcomes: Outcomes,
    counting: Counting,
    /// The states that have an ending, have no move, or are decided; and the numbers past the last.
    closed: Bits,
    current: Ply,
    next: Ply,
    /// The endings that are still to join a ply: the least depth among them, a block and its states.
    due: BinaryHeap<Reverse<(u32, u32, u64)>>,
    due_charge: Charge,
    hubs: Hubs,
}

fn solve_game<S: Predecessors>(
    space: &S,
    budget: &mut Budget,
    ending: impl Fn(u32) -> Option<Outcome> + Sync,
) -> Result<OutcomeTable, Error> {
    Error::check_size(space.state_count())?;
    // A game has no start. Its last position in play is more likely to have moves than its first.
    let mut states = (0..space.state_count()).rev().map(|state| state as u32);
    if let Some(last) = states.find(|&state| ending(state).is_none()) {
        check_steady_at(space, budget, last)?;
    }
    let mut counting = Counting::ByMoves;
    loop {
        if let Some(table) = attempt(space, budget, &ending, counting)? {
            return Ok(table);
        }
        counting = Counting::ToOne;
    }
}

/// `None` if some count was too high.
fn attempt<S: Predecessors>(
    space: &S,
    budget: &mut Budget,
    ending: &(impl Fn(u32) -> Option<Outcome> + Sync),
    counting: Counting,
) -> Result<Option<OutcomeTable>, Error> {
    let (count, outcomes) = (space.state_count(), Outcomes::new(budget, space.state_count())?);
    let (chunks, words) = (Bits::chunks_for(count), outcomes.won.words().len());
    let mut ply = || {
        Ok(Ply {
            depth: 0,
            states: Bits::new(budget, chunks)?,
            blocks: List::with_room(budget, words)?,
        })
    };
    let (current, next, (due, due_charge, hubs)) = (ply()?, ply()?, Default::default());
    let (closed, mut stopped) = (Bits::new(budget, chunks)?, Bits::new(budget, chunks)?);
    let mut game =
        Retrograde { space, outcomes, counting, closed, current, next, due, due_charge, hubs };
    game.list_endings(budget, &mut stopped, ending)?;
    let (mut depth, mut targets) = (0, Vec::new());
    loop {
        game.admit_endings(depth, ending);
        if game.next.blocks.is_empty() {
            let Some(&Reverse((soonest, ..))) = game.due.peek() else { break };
            depth = soonest.into();
            continue;
        }
        if budget.max_depth().is_some_and(|limit| depth > limit.into()) {
            // A loss that was missed makes some depths too great, which must not be held against the limit.
            game.abandon_next_ply();
            if counting == Counting::ByMoves && game.settle_draws(budget)? {
                return Ok(None);
            }
        }
        let width = game.begin_ply(budget, depth)?;
        match game.weighted(width) {
            width if width <= widest_thin_layer(budget, count) as u64 => game.follow(budget)?,
            width => game.sweep(budget, width, &mut targets)?,
        }
        depth += 1;
    }
    let missed_loss = game.settle_draws(budget)?;
    if missed_loss && counting == Counting::ByMoves {
        return Ok(None);
    }
    Ok(Some(OutcomeTable { outcomes: game.outcomes, stopped }))
}

impl<S: Predecessors> Retrograde<'_, S> {
    fn list_endings(
        &mut self,
        budget: &mut Budget,
        stopped: &mut Bits,
        ending: &(impl Fn(u32) -> Option<Outcome> + Sync),
    ) -> Result<(), Error> {
        let (space, count, size) = (self.space, self.space.state_count(), budget.tuning.ply_blocks);
        let [closed, stopped, decided] = [&mut self.closed, stopped, &mut self.next.states]
            .map(|set| set.words_mut().chunks_mut(size));
        let counts = Counts::new(&mut self.outcomes.depths, self.counting);
        let tasks = closed.zip(stopped).zip(decided).enumerate();
        let greatest = &mut vec![0; budget.helpers(count) + 1];
        budget.share(greatest, tasks, |greatest, (task, ((closed, stopped), decided))| {
            let own = find_endings(space, counts, ending, task * size, [closed, stopped, decided]);
            *greatest = own.max(*greatest);
            closed.iter().map(|word| u64::from(word.count_zeros())).sum()
        })?;
        Error::check_range(greatest.iter().copied().fold(0, u32::max), count.max(1))?;
        let decided = self.next.states.words_mut();
        let (due, count) = (&mut self.due, decided.iter().filter(|&&word| word != 0).count());
        budget.allocate(&mut self.due_charge, count as u64 * 16, || {
            due.try_reserve_exact(count).ok()
        })?;
        let blocks = decided.iter_mut().zip(0..).filter(|(word, _)| **word != 0);
        due.extend(blocks.map(|(word, block)| Reverse((0, block, std::mem::take(word)))));
        Ok(())
    }

    /// Takes back the next ply, which is past the maximum depth.
    fn abandon_next_ply(&mut self) {
        let (won, closed) = (self.outcomes.won.words_mut(), self.closed.words_mut());
        for block in self.next.blocks.iter().map(|&block| block as usize) {
            let states = self.next.states.words()[block];
            won[block] &= !states;
            closed[block] |= states;
        }
    }

    /// Makes draws of the open states, and tells whether any of them should have been a loss.
    fn settle_draws(&mut self, budget: &mut Budget) -> Result<bool, Error> {
        let (space, won, size) = (self.space, self.outcomes.won.words(), budget.tuning.ply_blocks);
        let counts = Counts::new(&mut self.outcomes.depths, self.counting);
        let mut missed = vec![false; budget.helpers(space.state_count()) + 1];
        let tasks = self.closed.words().chunks(size).enumerate();
        budget.share(&mut missed, tasks, |missed, (task, closed)| {
            let (draws, missed_loss) = clear_draws(space, counts, won, task * size, closed);
            *missed |= missed_loss;
            draws
        })?;
        Ok(missed.contains(&true))
    }

    /// The `width` of the current ply; or, if its states seem to have many predecessors, about how many
    /// in all. Those may become hubs, for which one move costs a thin ply more than a usual state.
    #[inline]
    fn weighted(&self, width: u64) -> u64 {
        if width < SAMPLED_WIDTH {
            return width;
        }
        let Ply { states, blocks, .. } = &self.current;
        let sample: [u64; 2] = [blocks[0], blocks[blocks.len() - 1]].map(|block| {
            let (bit, mut count) = (states.words()[block as usize].trailing_zeros(), 0);
            self.space.predecessors(block << 6 | bit, |_| count += 1);
            count
        });
        let each = sample[0].min(sample[1]);
        width.saturating_mul(if each > FEW_PREDECESSORS { each } else { 1 })
    }

    /// Runs `add_wins`, which adds wins to a next ply that holds only losses, and marks those as won.
    ///
    /// No third set tells the two apart. Instead the ply is XORed into the won states before and
    /// after: a loss is flipped twice, and a win once. `add_wins` reads only the current ply's.
    #[inline(always)]
    fn with_new_wins(
        &mut self,
        add_wins: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let flip = |Retrograde { outcomes, next, .. }: &mut Self| {
            let (won, states) = (outcomes.won.words_mut(), next.states.words());
            next.blocks.iter().for_each(|&block| won[block as usize] ^= states[block as usize]);
        };
        flip(self);
        add_wins(self)?;
        flip(self);
        Ok(())
    }

    /// Adds the endings of this depth to the next ply.
    #[inline]
    fn admit_endings(&mut self, depth: u64, ending: &impl Fn(u32) -> Option<Outcome>) {
        let is_due = |it: &&Reverse<(u32, u32, u64)>| u64::from(it.0 .0) <= depth;
        while let Some(&Reverse((_, block, states))) = self.due.peek().filter(is_due) {
            // One that is still in play has no move.
            let Endings { in_play, wins, losses, later, soonest } =
                read_endings(ending, block, states, depth);
            ones(in_play | wins | losses).for_each(|bit| self.next.add(block << 6 | bit));
            self.outcomes.won.words_mut()[block as usize] |= wins;
            self.due.pop();
            if later != 0 {
                self.due.push(Reverse((soonest, block, later)));
            }
        }
    }

    /// Closes the next ply and makes it the current one. Returns its width. Its depths are recorded as
    /// it is expanded.
    #[inline]
    fn begin_ply(&mut self, budget: &mut Budget, depth: u64) -> Result<u64, Error> {
        self.next.depth = self.outcomes.reach(budget, depth)?;
        std::mem::swap(&mut self.current, &mut self.next);
        self.next
            .blocks
            .drain(..)
            .for_each(|block| self.next.states.words_mut()[block as usize] = 0);
        let (states, closed, mut width) = (self.current.states.words(), self.closed.words_mut(), 0);
        for block in self.current.blocks.iter().map(|&block| block as usize) {
            closed[block] |= states[block];
            width += u64::from(states[block].count_ones());
        }
        Ok(width)
    }
}

impl Ply {
    #[inline(always)]
    fn add(&mut self, state: u32) {
        if self.states.words()[state as usize / 64] == 0 {
            self.blocks.push(state / 64);
        }
        self.states.insert(state);
    }

    /// The wins of a block, or its losses.
    #[inline(always)]
    fn side(&self, won: &Bits, block: u32, side: Side) -> u64 {
        let won = won.words()[block as usize];
        self.states.words()[block as usize] & if side == Side::Wins { won } else { !won }
    }
}
