//! The states met so far, numbered in that order: one list of them, and a table of their numbers.

use super::slots::{Probe, Slots, Vacancy};
use crate::budget::Budget;
use crate::store::{hash_of, prefetch};
use crate::Error;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Up to this many slots or states, growing costs more than the room that it wastes.
const SMALL: usize = 1 << 16;

pub(in crate::sparse) struct Numbering<T> {
    states: Vec<T>,
    slots: Slots,
    /// How many states fit before the list or the table must grow.
    room: usize,
}

/// Where the table has room for a state that it lacks.
pub(in crate::sparse) struct Missing(Option<Vacancy>);

impl<T: Eq + Hash + Sync> Numbering<T> {
    pub fn new() -> Self {
        Numbering { states: Vec::new(), slots: Slots::default(), room: 0 }
    }

    #[inline(always)]
    pub fn states(&self) -> &[T] {
        &self.states
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.states.len()
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        self.slots.whole().prefetch(hash);
    }

    #[inline(always)]
    pub fn find(&self, hash: u64, state: &T) -> Result<u32, Missing> {
        match self.slots.whole().probe(hash, |number| self.states[number as usize] == *state) {
            Probe::Found(number) => Ok(number),
            Probe::Vacant(vacancy) => Err(Missing(Some(vacancy))),
            Probe::Outside => Err(Missing(None)),
        }
    }

    /// [`find`](Self::find), but faster in a table that is mostly empty, and slower in others.
    #[inline(always)]
    pub fn find_in_small(&self, hash: u64, state: &T) -> Result<u32, Missing> {
        match self.slots.whole().glance(hash) {
            Probe::Vacant(vacancy) => Err(Missing(Some(vacancy))),
            Probe::Found(number) if self.states.get(number as usize) == Some(state) => Ok(number),
            _ => self.find(hash, state),
        }
    }

    /// Once the bucket of `hash` has come, fetches the state that `find` will compare.
    #[inline(always)]
    pub fn prefetch_state(&self, hash: u64) {
        self.states
            .get(self.slots.whole().likely_number(hash) as usize)
            .into_iter()
            .for_each(prefetch);
    }

    #[inline]
    pub fn number(&self, state: &T) -> Option<u32> {
        self.find(hash_of(state), state).ok()
    }

    /// Adds a state that `find` has just missed. After an error, nothing can be found.
    #[inline(always)]
    pub fn add(
        &mut self,
        budget: &mut Budget,
        missing: Missing,
        hash: u64,
        state: T,
    ) -> Result<u32, Error> {
        let number = self.states.len() as u32;
        match missing.0 {
            Some(vacancy) if self.states.len() < self.room => {
                self.slots.whole_mut().fill(vacancy, hash, number)
            }
            _ => self.enlarge_for(budget, hash)?,
        }
        self.states.push(state);
        Ok(number)
    }

    /// Adds `state` unless it is there, and tells whether it was new.
    pub fn insert(&mut self, budget: &mut Budget, state: T) -> Result<bool, Error> {
        let hash = hash_of(&state);
        match self.find(hash, &state) {
            Ok(_) => Ok(false),
            Err(missing) => self.add(budget, missing, hash, state).map(|_| true),
        }
    }

    #[cold]
    fn enlarge_for(&mut self, budget: &mut Budget, hash: u64) -> Result<(), Error> {
        self.make_room(budget, 1)?;
        self.slots.whole_mut().file(hash, self.states.len() as u32);
        Ok(())
    }

    pub(super) fn has_room(&self, more: usize) -> bool {
        self.states.len() + more <= self.room
    }

    pub(super) fn make_room(&mut self, budget: &mut Budget, more: usize) -> Result<(), Error> {
        let (needed, most) = (self.states.len() as u64 + more as u64, budget.tuning.max_numbered);
        if needed > u64::from(most) {
            return Err(Error::TooManyStates { state_count: u64::from(most) + 1 });
        }
        let (needed, capacity) = (needed as usize, self.states.capacity());
        if needed > capacity {
            let step = if capacity < SMALL { capacity.max(192) } else { capacity / 4 };
            budget.make_room(&mut self.states, needed.max(capacity + step))?;
        }
        while needed > self.table_room() {
            let length = self.slots.len().max(128) as u64;
            self.slots.reset(budget, length * if length < SMALL as u64 / 4 { 4 } else { 2 })?;
            if !self.refile_on_threads(budget)? {
                self.refile();
            }
        }
        self.room = self.states.capacity().min(self.table_room()).min(most as usize);
        Ok(())
    }

    fn table_room(&self) -> usize {
        self.slots.len() / 4 * if self.slots.len() <= SMALL { 2 } else { 3 }
    }

    /// Fills the empty table.
    fn refile(&mut self) {
        let (mut table, mut hashes) = (self.slots.whole_mut(), [0; 1024]);
        for (run, states) in self.states.chunks(1024).enumerate() {
            hashes.iter_mut().zip(states).for_each(|(hash, state)| *hash = hash_of(state));
            table.for_own(
                &hashes[..states.len()],
                &[(); 0],
                |_, _| (),
                |table, index| table.file(hashes[index], (run * 1024 + index) as u32),
            );
        }
    }

    /// Fills the empty table, a part on each thread, or leaves it empty and returns false.
    fn refile_on_threads(&mut self, budget: &mut Budget) -> Result<bool, Error> {
        let threads = budget.helpers(self.states.len() as u64 / 4) + 1;
        let (task_length, before) = (budget.tuning.task_length, budget.reserved());
        let length = task_length * 4 * threads;
        let hashes = (threads > 1).then(|| budget.list(length, 0).ok());
        let Some(mut hashes) = hashes.flatten() else { return Ok(false) };
        let _awake = budget.keep_helpers_awake();
        let (scratch, all_filed) = (&mut vec![(); threads], AtomicBool::new(true));
        for (run, states) in self.states.chunks(length).enumerate() {
            let tasks = hashes.chunks_mut(task_length).zip(states.chunks(task_length));
            budget.share(scratch, tasks, |_, (hashes, states)| {
                hashes.iter_mut().zip(states).for_each(|(hash, state)| *hash = hash_of(state));
                0
            })?;
            budget.share(scratch, self.slots.parts(threads), |_, mut part| {
                let filed = part.for_own(
                    &hashes[..states.len()],
                    &[(); 0],
                    |_, _| (),
                    |part, index| part.file(hashes[index], (run * length + index) as u32),
                );
                all_filed.fetch_and(filed, Relaxed);
                0
            })?;
        }
        budget.release(budget.reserved() - before);
        if !all_filed.load(Relaxed) {
            self.slots.clear();
        }
        Ok(all_filed.into_inner())
    }

    /// For threads, which fill the table and then extend the list, within the room there is.
    pub(super) fn split(&mut self) -> (&mut Vec<T>, &mut Slots) {
        (&mut self.states, &mut self.slots)
    }
}
