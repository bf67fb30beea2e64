//! The layers around the goals: exact while they fit, and lossy beyond that.
//!
//! A lossy layer has no list of states to grow the next from. So each is found afresh, by a descent
//! backwards from the last exact layer. It then holds some nearer states too, which does no harm.

use super::descent::{Route, Test};
use super::filter::Filter;
use super::{buffer_length, descend, Wanted};
use crate::budget::Budget;
use crate::sparse::numbering::Numbering;
use crate::sparse::Predecessors;
use crate::store::{spread_hash, List, SharedBits};
use crate::{Backwards, Error};
use std::hash::Hash;
use std::ops::Range;

/// With no memory limit.
const DEFAULT_BYTES: u64 = 1 << 30;
/// With fewer bits a state, false hits cost more than a layer saves.
const FEWEST_BITS: u64 = 6;
/// Where each layer is so many times the last, most of the memory is kept for lossy ones.
const FAST_GROWTH: f64 = 4.0;
/// Adding a state's predecessors to the exact layers costs as much as expanding so many in a descent.
const EXACT_WORK: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Growth {
    Exact,
    Lossy,
    /// There is no room for more.
    Full,
    /// The exact layers hold every state that leads to a goal.
    Complete,
}

pub(super) struct Table<T> {
    /// It may also hold a part of the next layer.
    exact: Numbering<T>,
    /// Where each exact layer ends.
    ends: List<u32>,
    /// The exact states whose predecessors have been added.
    expanded: usize,
    lossy: Vec<Filter>,
    /// The sizes of the last two layers, and the work that the last took.
    sizes: [f64; 2],
    last_work: f64,
    pub growth: Growth,
}

impl<T: Clone + Eq + Hash + Send + Sync> Table<T> {
    pub fn new(budget: &mut Budget, goals: impl IntoIterator<Item = T>) -> Result<Self, Error> {
        let mut exact = Numbering::new();
        goals.into_iter().try_for_each(|goal| exact.insert(budget, goal).map(drop))?;
        let (ends, sizes) = (List::filled(budget, 1, exact.len() as u32)?, [exact.len() as f64; 2]);
        let growth = if exact.len() == 0 { Growth::Complete } else { Growth::Exact };
        Ok(Table { exact, ends, expanded: 0, lossy: Vec::new(), sizes, last_work: 0.0, growth })
    }

    /// Starts a new query, and mends the table if the system refused memory in the last.
    pub fn resume(&mut self, budget: &mut Budget) -> Result<(), Error> {
        budget.resume();
        self.exact.make_room(budget, 0)
    }

    fn bytes(&self, budget: &Budget, more_states: usize) -> u64 {
        let lossy = self.lossy.iter().map(|filter| 8 * filter.0 .0.len() as u64 + 48);
        self.exact.bytes_with(budget, more_states)
            + 4 * self.ends.capacity() as u64
            + lossy.sum::<u64>()
    }

    /// The states of the exact layers, the goals first.
    #[cfg(not(bundled))]
    pub fn exact_states(&self) -> &[T] {
        &self.exact.states()[..self.ends[self.ends.len() - 1] as usize]
    }

    pub fn radius(&self) -> usize {
        self.ends.len() - 1 + self.lossy.len()
    }

    fn layer(&self, distance: usize) -> Range<u32> {
        distance.checked_sub(1).map_or(0, |nearer| self.ends[nearer])..self.ends[distance]
    }

    /// The distance of a state in the exact layers; or else one that it is at least.
    pub fn distance(&self, state: &T) -> Result<usize, usize> {
        let number = self.exact.number(state).unwrap_or(u32::MAX);
        let layer = self.ends.partition_point(|&end| end <= number);
        if layer < self.ends.len() {
            Ok(layer)
        } else {
            Err(layer)
        }
    }

    /// Keeps every state that is just `distance` from the goals.
    #[inline]
    pub fn test_for(&self, distance: usize) -> Test<'_, T> {
        match distance.checked_sub(self.ends.len()) {
            None => Test::KeepNumbered(&self.exact, self.layer(distance)),
            Some(beyond) => self.lossy.get(beyond).map_or(Test::KeepAll, Test::KeepIn),
        }
    }

    fn ratio(&self) -> f64 {
        self.sizes[1] / self.sizes[0].max(1.0)
    }

    /// The likely work of the next layer, if there can be one.
    pub fn next_work(&self) -> Option<f64> {
        match self.growth {
            Growth::Exact => Some(EXACT_WORK * self.sizes[1]),
            Growth::Lossy => {
                Some((self.last_work + self.sizes[1]).max(self.last_work * self.ratio()))
            }
            Growth::Full | Growth::Complete => None,
        }
    }

    /// Adds a layer, or else moves on to the next kind of growth. After an error, it can go on.
    pub fn grow<S: Predecessors<State = T>>(
        &mut self,
        space: &S,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        // The rest is for the searches.
        let whole = budget.memory_limit().unwrap_or(DEFAULT_BYTES);
        let room = whole - (whole / 2).min(whole / 32 + (256 << 10));
        self.growth = match self.growth {
            Growth::Exact => self.add_exact(
                space,
                budget,
                if self.ratio() < FAST_GROWTH { room } else { room / 4 },
            )?,
            _ => self.add_lossy(space, budget, room)?,
        };
        Ok(())
    }

    fn add_exact<S: Predecessors<State = T>>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        room: u64,
    ) -> Result<Growth, Error> {
        let (end, most) = (self.ends[self.ends.len() - 1] as usize, budget.tuning.max_exact);
        let fits = |table: &Self, budget: &Budget, more| {
            table.exact.len() + more <= most
                && table.bytes(budget, more) + 4 * table.ends.len() as u64 <= room
        };
        // A layer that is given up half made wastes its room. One that shrinks may be the last.
        let likely = (self.sizes[1] * (self.ratio() - 1.0)) as usize;
        if self.exact.len() == end && !fits(self, budget, likely.min(most)) {
            return Ok(Growth::Lossy);
        }
        let (mut buffer, length) = (List::new(), buffer_length::<T>(budget, 1));
        while self.expanded < end {
            let (mut next, mut outcome) = (self.expanded, Ok(()));
            while next < end.min(self.expanded + length) && buffer.len() < length {
                space.predecessors(&self.exact.states()[next], |previous| {
                    outcome = outcome.and_then(|()| {
                        buffer.try_push_state(budget, (spread_hash(&previous), previous))
                    });
                });
                next += 1;
            }
            outcome.and_then(|()| budget.tick((next - self.expanded) as u64))?;
            self.exact.prefetch_first(&buffer);
            let mut waiting = buffer.drain(..);
            while let Some((hash, state)) = self.exact.next_lookup(&mut waiting) {
                let Err(missing) = self.exact.find(hash, &state) else { continue };
                let may_pass = std::mem::needs_drop::<T>()
                    || !self.exact.has_room(1)
                    || self.exact.len() >= most;
                if may_pass && !fits(self, budget, 1) {
                    return Ok(Growth::Lossy);
                }
                self.exact.add(budget, missing, hash, state)?;
            }
            self.expanded = next;
        }
        if self.exact.len() == end {
            return Ok(Growth::Complete);
        }
        self.ends.try_push(budget, self.exact.len() as u32)?;
        self.sizes = [self.sizes[1], (self.exact.len() - end) as f64];
        Ok(Growth::Exact)
    }

    fn add_lossy<S: Predecessors<State = T>>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        room: u64,
    ) -> Result<Growth, Error> {
        let (likely, bits) = ((self.sizes[1] * self.ratio()) as u64 + 1, budget.tuning.lossy_bits);
        let words = (likely.saturating_mul(bits).div_ceil(64))
            .min(room.saturating_sub(self.bytes(budget, 0) + 48) / 8);
        if words * 64 < likely.saturating_mul(bits.min(FEWEST_BITS)) {
            return Ok(Growth::Full);
        }
        let filter = Filter(SharedBits::new(budget, words as usize)?);
        let (last, length) = (self.layer(self.ends.len() - 1), self.lossy.len() + 1);
        let (work, before) = (self.next_work().unwrap_or(0.0) as u64, budget.progress().expanded);
        let is_alone = budget.helpers(u64::MAX) == 0;
        let test_at = |depth| match depth {
            _ if depth == length => Test::AddTo(&filter, is_alone),
            0 => Test::KeepAll,
            _ => Test::DropNumbered(&self.exact, 0..last.end),
        };
        let (space, roots) =
            (&Backwards(space), &self.exact.states()[last.start as usize..last.end as usize]);
        let buffer_length = buffer_length::<T>(budget, length);
        let added = descend(
            &Route { space, roots, length, test_at, buffer_length, wanted: Wanted::All },
            budget,
            work,
        )?
        .added;
        self.lossy.push(filter);
        (self.sizes, self.last_work) =
            ([self.sizes[1], added as f64], (budget.progress().expanded - before) as f64);
        Ok(Growth::Lossy)
    }
}

/// Moves lead from `n` to `scale * n + stride`, and on by the same stride, `count` in all.
#[cfg(test)]
fn spreading(scale: u64, stride: u64, count: u64) -> impl Predecessors<State = u64> {
    crate::Reversible(crate::sparse::from_fn(move |&n: &u64, emit| {
        (1..=count).for_each(|step| emit((), scale * n + stride * step));
    }))
}

#[test]
fn table_is_on_the_accounts_of_each_query_and_fills_its_room() {
    let tree = spreading(6, 1, 5);
    for limit in [100_000, 1_000_000, 3_000_000] {
        let budget = &mut Budget::within(limit);
        let mut table = Table::new(budget, [0]).unwrap();
        while table.next_work().is_some() {
            table.grow(&tree, budget).unwrap();
        }
        table.resume(budget).unwrap();
        let lossy = table.lossy.iter().map(|filter| size_of_val(&filter.0 .0[..]) as u64);
        let held = table.exact.bytes_with(budget, 0) + lossy.sum::<u64>();
        assert!((held - 1000..held + 1000).contains(&budget.reserved()), "{limit}");
        assert!(!table.lossy.is_empty() && held > limit / 8 && held < limit / 32 * 31, "{limit}");
    }
}

#[test]
fn layer_that_is_far_larger_than_expected_is_given_up_without_an_error() {
    let fan = spreading(1, 2000, 49);
    let budget = &mut Budget::within(600_000);
    let mut table = Table::new(budget, 0..2000).unwrap();
    assert_eq!(table.grow(&fan, budget), Ok(()));
    assert!(table.growth == Growth::Lossy && table.radius() == 0);
}
