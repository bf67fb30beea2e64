//! Every state at its lowest cost, a level of equal cost at a time, with no trail.
//!
//! A free move adds to the current level, and a move that costs 1 to the next. Both levels are
//! bitsets, so a wide one is expanded in index order. Only dearer moves wait in the queue.

use super::settle::OFFERS_PER_STATE;
use crate::budget::Budget;
use crate::cost::{clamped, Totals};
use crate::packed::rules::check_steady_at;
use crate::store::{ones, prefetch, Batch, Bits, CostQueue, List};
use crate::{Cost, Error, Space};

/// How many moves are made while the word of an earlier one is fetched.
const DELAY: usize = 16;

/// A set of states that also lists its words in use, so that a thin level costs only its own size.
struct Level {
    bits: Bits,
    /// Filled up to `length`, with one entry to spare.
    blocks: List<u32>,
    length: usize,
}

impl Level {
    #[inline]
    fn new(budget: &mut Budget, chunks: usize) -> Result<Level, Error> {
        let bits = Bits::new(budget, chunks)?;
        let room = bits.words().len() + 1;
        Ok(Level { bits, blocks: List::zeroed(budget, room as u64)?, length: 0 })
    }

    /// Adds `states`, which may be none.
    #[inline(always)]
    fn add(&mut self, block: u32, states: u64) {
        let word = &mut self.bits.words_mut()[block as usize];
        self.blocks[self.length] = block;
        self.length += usize::from((*word == 0) & (states != 0));
        *word |= states;
    }

    #[inline(always)]
    fn add_unlisted(&mut self, block: u32, states: u64) {
        self.bits.words_mut()[block as usize] |= states;
    }

    fn list_blocks(&mut self) {
        for (block, &word) in self.bits.words().iter().enumerate() {
            self.blocks[self.length] = block as u32;
            self.length += usize::from(word != 0);
        }
    }
}

/// Takes the blocks of a level that may gain states as it is taken.
///
/// Keeping a list makes every move wait for the word that it changes. So a wide level is swept in
/// index order, and lists only the blocks that gain states behind the sweep. A thin one is all list.
struct Sweep {
    /// The blocks from this one on are still to be swept.
    position: u32,
}

impl Sweep {
    fn over_whole(level: &mut Level) -> Sweep {
        level.length = 0;
        Sweep { position: 0 }
    }

    fn over_listed(level: &Level) -> Sweep {
        Sweep { position: level.bits.words().len() as u32 }
    }

    /// Empties a block of `level`, and returns it with its states.
    #[inline(always)]
    fn take_block(&mut self, level: &mut Level) -> Option<(u32, u64)> {
        let words = level.bits.words_mut();
        let ahead = words[self.position as usize..].iter();
        self.position += ahead.take_while(|&&word| word == 0).count() as u32;
        let mut block = self.position;
        if block as usize == words.len() {
            level.length = level.length.checked_sub(1)?;
            block = level.blocks[level.length];
        }
        Some((block, std::mem::take(&mut words[block as usize])))
    }
}

/// States on their way into a wide level. Each waits for `DELAY` others, while its word is fetched.
#[derive(Default)]
struct Delayed {
    ring: [(u32, u64); DELAY],
    turn: usize,
}

impl Delayed {
    #[inline(always)]
    fn add(&mut self, level: &mut Level, block: u32, states: u64) {
        prefetch(&level.bits.words()[block as usize]);
        let (block, states) = std::mem::replace(&mut self.ring[self.turn % DELAY], (block, states));
        level.add_unlisted(block, states);
        self.turn += 1;
    }

    #[inline]
    fn finish(self, level: &mut Level) {
        for (block, states) in self.ring {
            level.add_unlisted(block, states);
        }
        level.list_blocks();
    }
}

struct Levels {
    settled: Bits,
    current: Level,
    next: Level,
    /// `None` holds the queue's floor back for the next level.
    later: CostQueue<Option<u32>>,
    batch: Batch<Option<u32>>,
    totals: Totals,
}

/// Shows `visit` each reachable state with its lowest cost, cheapest first.
pub(crate) fn visit_levels<S: Space, C: Cost>(
    space: &S,
    budget: &mut Budget,
    starts: impl IntoIterator<Item = u32>,
    cost_of: impl Fn(S::Move) -> C,
    mut visit: impl FnMut(&mut Budget, u32, u64) -> Result<(), Error>,
) -> Result<(), Error> {
    Error::check_size(space.state_count())?;
    let chunks = Bits::chunks_for(space.state_count());
    let mut levels = Levels {
        settled: Bits::new(budget, chunks)?,
        current: Level::new(budget, chunks)?,
        next: Level::new(budget, chunks)?,
        later: CostQueue::default(),
        batch: Batch::default(),
        totals: Totals::default(),
    };
    levels.later.restart(budget, 0)?;
    for start in starts {
        Error::check_range(start, space.state_count())?;
        if levels.current.length == 0 {
            check_steady_at(space, budget, start)?;
        }
        levels.current.add(start / 64, 1 << (start % 64));
    }
    loop {
        settle_level(&mut levels, space, budget, &cost_of, &mut visit)?;
        if !levels.advance(budget)? {
            break;
        }
    }
    #[cfg(not(bundled))]
    crate::packed::check::check_backwards_in(space, budget, levels.settled.words())?;
    Ok(())
}

impl Levels {
    /// Makes the cheapest states that wait the current level. False if there are none.
    #[inline]
    fn advance(&mut self, budget: &mut Budget) -> Result<bool, Error> {
        let Levels { current, next, later, batch, totals, .. } = self;
        std::mem::swap(current, next);
        if current.length > 0 {
            later.push(budget, totals.add(later.floor(), 1u64), None)?;
        }
        let any = later.next_batch(budget, batch)?;
        for state in batch.items.iter().flatten() {
            current.add(state / 64, 1 << (state % 64));
        }
        Ok(any)
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn settle_level<S: Space, C: Cost>(
    levels: &mut Levels,
    space: &S,
    budget: &mut Budget,
    cost_of: impl Fn(S::Move) -> C,
    mut visit: impl FnMut(&mut Budget, u32, u64) -> Result<(), Error>,
) -> Result<(), Error> {
    let Levels { settled, current, next, later, totals, .. } = levels;
    let (settled, cost, state_count) = (settled.words_mut(), later.floor(), space.state_count());
    let is_wide = current.length > settled.len() / 64;
    let mut sweep = if is_wide { Sweep::over_whole(current) } else { Sweep::over_listed(current) };
    let mut delayed = Delayed::default();
    while let Some((block, offered)) = sweep.take_block(current) {
        let states = offered & !settled[block as usize];
        if states == 0 {
            continue;
        }
        settled[block as usize] |= states;
        budget.reach_cost(cost)?;
        totals.check_total(budget, cost)?;
        for state in ones(states).map(|bit| block << 6 | bit) {
            visit(budget, state, cost)?;
            space.successors(
                state,
                #[inline(always)]
                |step, to| {
                    if u64::from(to) >= state_count {
                        return later.fail(Error::OutOfRange { state: to, state_count });
                    }
                    let (block, bit, more) = (to / 64, 1 << (to % 64), cost_of(step));
                    let total = totals.add(cost, more);
                    match clamped(more) {
                        0 if block >= sweep.position => current.add_unlisted(block, bit),
                        0 => current.add(block, bit & !settled[block as usize]),
                        1 if is_wide => delayed.add(next, block, bit),
                        1 => next.add(block, bit),
                        _ if settled[block as usize] & bit != 0 => {}
                        _ => wait(later, budget, total, Some(to)),
                    }
                },
            );
        }
        later.check()?;
        totals.check_signs::<C>(budget)?;
        budget.tick(states.count_ones().into())?;
        let allowed = OFFERS_PER_STATE.saturating_mul(budget.progress().expanded as usize);
        // No `None` is dropped here: it is pushed and taken between two levels.
        later.limit_repeats(budget, allowed, |state| state)?;
    }
    if is_wide {
        delayed.finish(next);
    }
    Ok(())
}

/// Generic, so that the queue is compiled only where a program uses it.
#[inline(never)]
fn wait<T: Copy + Default>(later: &mut CostQueue<T>, budget: &mut Budget, cost: u64, item: T) {
    later.offer(budget, cost, cost - later.floor(), item);
}
