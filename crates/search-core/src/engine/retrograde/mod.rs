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
mod spread;
mod thin;
mod wide;

use super::breadth_first::widest_thin_layer;
use crate::budget::Budget;
use crate::store::{ones, Bits};
use crate::table::Outcomes;
use crate::{Error, Outcome, OutcomeTable, Predecessors};
use counts::{find_endings, Counting, Counts};
use endings::{read_endings, Endings};
use hubs::Hubs;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// In a larger game, a child that is out of range is reported only where it could change an outcome.
const FULLY_CHECKED: u64 = 1 << 16;

/// The states that are decided at one depth.
struct Ply {
    depth: u32,
    states: Bits,
    /// The blocks that have any. It has room for all.
    blocks: Vec<u32>,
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
    hubs: Hubs,
}

pub(crate) fn solve_game<S: Predecessors>(
    space: &S,
    budget: &mut Budget,
    ending: impl Fn(u32) -> Option<Outcome> + Sync,
) -> Result<OutcomeTable, Error> {
    // A count that is too high makes some depths too great, which must not be held against a limit.
    let mut counting =
        if budget.max_depth().is_some() { Counting::Never } else { Counting::ByMoves };
    loop {
        let reserved = budget.reserved();
        if let Some(table) = attempt(space, budget, &ending, counting)? {
            return Ok(table);
        }
        budget.release(budget.reserved() - reserved);
        counting = Counting::Never;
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
    let mut ply =
        || Ok(Ply { depth: 0, states: budget.bits(chunks)?, blocks: budget.empty_list(words)? });
    let (current, next, (due, hubs)) = (ply()?, ply()?, Default::default());
    let (closed, mut stopped) = (budget.bits(chunks)?, budget.bits(chunks)?);
    let mut game = Retrograde { space, outcomes, counting, closed, current, next, due, hubs };
    game.list_endings(budget, &mut stopped, ending)?;
    if count <= FULLY_CHECKED {
        game.has_open_loss(budget)?;
    }
    let (mut depth, mut targets) = (0, Vec::new());
    loop {
        game.admit_endings(depth, ending);
        if game.next.blocks.is_empty() {
            let Some(&Reverse((soonest, ..))) = game.due.peek() else { break };
            depth = soonest.into();
            continue;
        }
        match game.begin_ply(budget, depth)? {
            width if width <= widest_thin_layer(budget, count) as u64 => game.follow(budget)?,
            width => game.sweep(budget, width, &mut targets)?,
        }
        depth += 1;
    }
    // A draw may stem from a count that was too high, or from a child that is out of range.
    if game.has_open_loss(budget)? && counting == Counting::ByMoves {
        return Ok(None);
    }
    // The draws still hold their counts.
    for (&closed, block) in game.closed.words().iter().zip(0u32..) {
        ones(!closed).for_each(|bit| game.outcomes.depths.set(block << 6 | bit, None));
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
        let threads = &mut vec![(); budget.helpers(count) + 1];
        budget.share(threads, tasks, |(), (task, ((closed, stopped), decided))| {
            find_endings(space, counts, ending, task * size, [closed, stopped, decided]);
            closed.iter().map(|word| u64::from(word.count_zeros())).sum()
        })?;
        let decided = self.next.states.words_mut();
        let mut due = budget.empty_list(decided.iter().filter(|&&word| word != 0).count())?;
        let blocks = decided.iter_mut().zip(0..).filter(|(word, _)| **word != 0);
        due.extend(blocks.map(|(word, block)| Reverse((0, block, std::mem::take(word)))));
        self.due = due.into();
        Ok(())
    }

    /// Looks at the moves of every open state, and tells whether those of any all lead to wins.
    fn has_open_loss(&mut self, budget: &mut Budget) -> Result<bool, Error> {
        let open = self.next.states.words_mut().iter_mut().zip(self.closed.words());
        open.for_each(|(suspects, closed)| *suspects = !closed);
        self.check_suspects(budget, self.space.state_count())?;
        Ok(!self.next.states.is_empty())
    }

    /// Flips the next ply's states among the wins. Done once its losses are in, and again once its
    /// wins are, it leaves just those.
    #[inline]
    fn flip_wins(&mut self) {
        let (won, states) = (self.outcomes.won.words_mut(), self.next.states.words());
        self.next.blocks.iter().for_each(|&block| won[block as usize] ^= states[block as usize]);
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
            self.due.extend((later != 0).then_some(Reverse((soonest, block, later))));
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
    fn side(&self, won: &Bits, block: u32, wins: bool) -> u64 {
        let won = won.words()[block as usize];
        self.states.words()[block as usize] & if wins { won } else { !won }
    }
}
