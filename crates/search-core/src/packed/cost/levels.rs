//! Every state at its lowest cost, a level of equal cost at a time, with no trail.
//!
//! A free move adds to the current level, and a move that costs 1 to the next. Both levels are
//! bitsets, so a wide one is expanded in index order. Only dearer moves wait in the heap.

use super::dijkstra::OFFERS_PER_STATE;
use crate::budget::Budget;
use crate::packed::rules::check_steady_at;
use crate::store::{ones, prefetch, Bits, List, RadixHeap};
use crate::{Error, Space};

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

struct Levels {
    settled: Bits,
    current: Level,
    next: Level,
    /// `None` holds the heap's floor back for the next level.
    later: RadixHeap<Option<u32>>,
}

/// Shows `visit` each reachable state with its lowest cost, cheapest first.
pub(crate) fn visit_levels<S: Space>(
    space: &S,
    budget: &mut Budget,
    starts: impl IntoIterator<Item = u32>,
    cost_of: impl Fn(S::Move) -> u32,
    mut visit: impl FnMut(&mut Budget, u32, u64) -> Result<(), Error>,
) -> Result<(), Error> {
    Error::check_size(space.state_count())?;
    let chunks = Bits::chunks_for(space.state_count());
    let mut levels = Levels {
        settled: Bits::new(budget, chunks)?,
        current: Level::new(budget, chunks)?,
        next: Level::new(budget, chunks)?,
        later: RadixHeap::default(),
    };
    for start in starts {
        Error::check_range(start, space.state_count())?;
        if levels.current.length == 0 {
            check_steady_at(space, budget, start)?;
        }
        levels.current.add(start / 64, 1 << (start % 64));
    }
    loop {
        settle_level(&mut levels, space, budget, &cost_of, &mut visit)?;
        let Levels { settled, current, next, later } = &mut levels;
        std::mem::swap(current, next);
        if current.length > 0 {
            later.push(budget, later.floor() + 1, None)?;
        }
        if !later.raise(budget, |state| !state.is_some_and(|state| settled.contains(state)))? {
            return Ok(());
        }
        for state in std::iter::from_fn(|| later.take_oldest()).flatten() {
            current.add(state / 64, 1 << (state % 64));
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn settle_level<S: Space>(
    levels: &mut Levels,
    space: &S,
    budget: &mut Budget,
    cost_of: impl Fn(S::Move) -> u32,
    mut visit: impl FnMut(&mut Budget, u32, u64) -> Result<(), Error>,
) -> Result<(), Error> {
    let Levels { settled, current, next, later } = levels;
    let (settled, cost, state_count) = (settled.words_mut(), later.floor(), space.state_count());
    // A wide level is swept, and lists only what falls behind the sweep: keeping a list makes every
    // move wait for the word that it changes.
    let (end, mut failure) = (settled.len() as u32, None);
    let is_wide = current.length > settled.len() / 64;
    let mut swept = if is_wide { 0 } else { end };
    let (mut delayed, mut turn) = ([(0, 0); DELAY], 0);
    current.length *= usize::from(!is_wide);
    loop {
        let words = current.bits.words_mut();
        swept += words[swept as usize..].iter().take_while(|&&word| word == 0).count() as u32;
        let block = if swept < end {
            swept
        } else if current.length > 0 {
            current.length -= 1;
            current.blocks[current.length]
        } else {
            break;
        };
        let offered = std::mem::take(&mut words[block as usize]);
        let states = offered & !settled[block as usize];
        if states == 0 {
            continue;
        }
        settled[block as usize] |= states;
        budget.reach_cost(cost)?;
        for state in ones(states).map(|bit| block << 6 | bit) {
            visit(budget, state, cost)?;
            space.successors(
                state,
                #[inline(always)]
                |step, to| {
                    if u64::from(to) >= state_count {
                        failure = Some(Error::OutOfRange { state: to, state_count });
                        return;
                    }
                    let (block, bit) = (to / 64, 1 << (to % 64));
                    match cost_of(step) {
                        0 if block >= swept => current.add_unlisted(block, bit),
                        0 => current.add(block, bit & !settled[block as usize]),
                        1 if is_wide => {
                            prefetch(&next.bits.words()[block as usize]);
                            let (block, bit) =
                                std::mem::replace(&mut delayed[turn % DELAY], (block, bit));
                            next.add_unlisted(block, bit);
                            turn += 1;
                        }
                        1 => next.add(block, bit),
                        _ if settled[block as usize] & bit != 0 => {}
                        more => wait(later, budget, cost + u64::from(more), to, &mut failure),
                    }
                },
            );
        }
        failure.map_or(Ok(()), Err)?;
        budget.tick(states.count_ones().into())?;
        let allowed = OFFERS_PER_STATE.saturating_mul(budget.progress().expanded as usize);
        later.limit_repeats(budget, allowed, |state| state);
    }
    if is_wide {
        delayed.into_iter().for_each(|(block, bit)| next.add_unlisted(block, bit));
        next.list_blocks();
    }
    Ok(())
}

#[inline(never)]
fn wait(
    later: &mut RadixHeap<Option<u32>>,
    budget: &mut Budget,
    cost: u64,
    state: u32,
    failure: &mut Option<Error>,
) {
    *failure = failure.or(later.push(budget, cost, Some(state)).err());
}
