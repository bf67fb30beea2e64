//! Positions that a test cannot decide: those that repeat, those past the maximum depth, and those
//! whose answers rest on one of them.

use crate::budget::{Budget, Charge};
use crate::store::List;
use crate::Error;
use std::collections::HashMap;
use std::hash::Hash;
use std::mem::size_of;

/// The positions on the line of play, by hash. They leave in the reverse order of their coming, so
/// each is the head of its chain when it does.
#[derive(Default)]
pub(super) struct LineIndex {
    /// One more than the ply of each chain's latest position, or zero.
    heads: List<u32>,
    /// For each ply: part of its hash, and the head that it replaced.
    links: List<(u32, u32)>,
}

impl LineIndex {
    #[inline(always)]
    fn chain_of(&self, hash: u32) -> usize {
        hash as usize & (self.heads.len() - 1)
    }

    #[inline(always)]
    pub fn push(&mut self, budget: &mut Budget, hash: u64) -> Result<(), Error> {
        if 4 * self.links.len() >= self.heads.len() {
            self.grow(budget)?;
        }
        let (chain, head) = (self.chain_of(hash as u32), self.links.len() as u32 + 1);
        let before = std::mem::replace(&mut self.heads[chain], head);
        self.links.push((hash as u32, before));
        Ok(())
    }

    #[cold]
    fn grow(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let chains = (2 * self.heads.len()).max(64);
        self.links.make_room(budget, chains / 4)?;
        self.heads.try_resize(budget, chains, 0)?;
        self.heads.fill(0);
        for ply in 0..self.links.len() {
            let chain = self.chain_of(self.links[ply].0);
            self.links[ply].1 = std::mem::replace(&mut self.heads[chain], ply as u32 + 1);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some((hash, before)) = self.links.pop() {
            let chain = self.chain_of(hash);
            self.heads[chain] = before;
        }
    }

    /// Whether `is_same` holds for a ply that may have this hash. The line must not be empty.
    #[inline(always)]
    pub fn contains(&self, hash: u64, is_same: impl Fn(usize) -> bool) -> bool {
        let mut head = self.heads[self.chain_of(hash as u32)] as usize;
        while head != 0 {
            let (own, before) = self.links[head - 1];
            if own == hash as u32 && is_same(head - 1) {
                return true;
            }
            head = before as usize;
        }
        false
    }
}

/// The positions that one test has searched in vain. Without it, the test would follow every path
/// through a tangle of cycles.
pub(super) struct Undecided<T> {
    /// The most plies that the maximum depth has left for each class.
    plies_left: HashMap<T, u32>,
    charge: Charge,
}

impl<T: Clone + Eq + Hash> Undecided<T> {
    pub fn new() -> Self {
        Undecided { plies_left: HashMap::new(), charge: Charge::default() }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.plies_left.len()
    }

    #[cold]
    pub fn insert(&mut self, budget: &mut Budget, class: &T, plies_left: u32) -> Result<(), Error> {
        if self.len() == self.plies_left.capacity() {
            let more = self.len().max(3);
            // A map has a byte for each slot, and an eighth of its slots stay free.
            let bytes = (more * 8).div_ceil(7) as u64 * (size_of::<(T, u32)>() as u64 + 1);
            budget.charge_heap(&mut self.charge, more)?;
            budget.expect_writes(bytes)?;
            budget.allocate(&mut self.charge, bytes, || self.plies_left.try_reserve(more).ok())?;
        }
        self.plies_left.insert(class.clone(), plies_left);
        Ok(())
    }

    #[cold]
    pub fn contains(&self, class: &T, plies_left: u32) -> bool {
        self.plies_left.get(class).is_some_and(|&most| most >= plies_left)
    }
}
