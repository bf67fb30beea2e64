//! Every allocation of a query, counted against the limit and allowed to fail.

use super::charge::{Account, Charge};
use super::Budget;
use crate::{Error, Path};
use std::mem::size_of;
use std::sync::atomic::Ordering::Relaxed;

/// More than any machine has, and small enough that sums of it do not overflow.
const ENDLESS: u64 = 1 << 56;

#[derive(Clone, Default)]
pub(super) struct Memory {
    limit: Option<u64>,
    /// Kept only under a limit.
    account: Option<Account>,
}

impl Memory {
    /// Opens a new account. What earlier queries returned stays on theirs.
    #[inline]
    pub fn restart(&mut self) {
        if self.limit.is_some() || cfg!(test) {
            self.account = Some(Account::default());
        }
    }
}

impl Budget {
    pub fn limit_memory(&mut self, bytes: u64) {
        self.memory.limit = Some(bytes);
        self.memory.restart();
    }

    #[inline]
    pub fn has_memory_limit(&self) -> bool {
        self.memory.limit.is_some()
    }

    #[inline]
    pub fn memory_limit(&self) -> Option<u64> {
        self.memory.limit
    }

    /// The bytes on the account.
    pub fn reserved(&self) -> u64 {
        self.memory.account.as_ref().map_or(0, |account| account.load(Relaxed))
    }

    /// The bytes that the limit leaves.
    pub fn spare(&self) -> u64 {
        self.memory.limit.unwrap_or(ENDLESS).min(ENDLESS).saturating_sub(self.reserved())
    }

    /// Adds `bytes` to `charge`, unless that passes the limit.
    pub fn charge(&mut self, charge: &mut Charge, bytes: u64) -> Result<(), Error> {
        let Some(account) = &self.memory.account else { return Ok(()) };
        let bytes = bytes.min(ENDLESS);
        let needed = charge.add(account, bytes);
        if let Some(limit) = self.memory.limit.filter(|&limit| needed > limit) {
            charge.reduce(bytes);
            return Err(Error::MemoryLimit { limit, needed, progress: self.progress() });
        }
        #[cfg(test)]
        {
            self.peak = self.peak.max(needed);
        }
        Ok(())
    }

    /// Runs `make`, which reserves `bytes` or returns `None`, and adds them to `charge`.
    #[inline]
    pub fn allocate<T>(
        &mut self,
        charge: &mut Charge,
        bytes: u64,
        make: impl FnOnce() -> Option<T>,
    ) -> Result<T, Error> {
        self.reserve(charge, bytes)?;
        match make() {
            Some(made) => Ok(made),
            None => Err(self.refusal(charge, bytes)),
        }
    }

    // This and the next are not generic, so they are compiled once for all buffers.
    fn reserve(&mut self, charge: &mut Charge, bytes: u64) -> Result<(), Error> {
        self.charge(charge, bytes)?;
        self.watch.note_reserved(bytes);
        Ok(())
    }

    #[cold]
    fn refusal(&self, charge: &mut Charge, bytes: u64) -> Error {
        charge.reduce(bytes);
        self.out_of_memory(bytes)
    }

    /// Fails unless the system has pages for `bytes` that are about to be written.
    #[inline]
    pub fn expect_writes(&mut self, bytes: u64) -> Result<(), Error> {
        match self.watch.has_pages_for(bytes) {
            true => Ok(()),
            false => Err(self.out_of_memory(bytes)),
        }
    }

    /// The same for `bytes` that states are about to allocate for themselves. A refusal of those
    /// would abort the program.
    pub fn expect_heap(&mut self, bytes: u64) -> Result<(), Error> {
        match self.watch.has_heap_for(bytes) {
            true => self.expect_writes(bytes),
            false => Err(self.out_of_memory(bytes)),
        }
    }

    /// For `bytes` that only gain speed: whether the limit and the system leave so many `times` that.
    pub fn has_room_to_spare(&self, bytes: u64, times: u64) -> bool {
        self.spare() / times >= bytes && self.watch.has_room_for(bytes * 4)
    }

    /// Adds to `charge` what `count` more states are likely to own on the heap.
    pub fn charge_heap(&mut self, charge: &mut Charge, count: usize) -> Result<(), Error> {
        let bytes = self.heap_per_state.saturating_mul(count as u64);
        self.charge(charge, bytes)?;
        self.expect_heap(bytes)
    }

    pub(super) fn out_of_memory(&self, bytes: u64) -> Error {
        Error::OutOfMemory { bytes, progress: self.progress() }
    }

    /// A part of an answer, with room for `length` items that are about to be written.
    #[inline]
    pub fn empty_vec<T>(&mut self, charge: &mut Charge, length: usize) -> Result<Vec<T>, Error> {
        let (mut items, bytes) = (Vec::new(), length as u64 * size_of::<T>() as u64);
        self.expect_writes(bytes)?;
        self.allocate(charge, bytes, || items.try_reserve_exact(length).ok())?;
        Ok(items)
    }

    /// An empty path with room for `distance` moves. It goes to the caller, so it must only fit.
    #[inline]
    pub fn path<M, S>(&mut self, distance: u32) -> Result<Path<M, S>, Error> {
        self.charged_path(&mut Charge::default(), distance)
    }

    /// The same, for a query that goes on to take more memory.
    #[inline]
    pub fn charged_path<M, S>(
        &mut self,
        charge: &mut Charge,
        distance: u32,
    ) -> Result<Path<M, S>, Error> {
        let bytes = u64::from(distance) * (size_of::<M>() + size_of::<S>()) as u64;
        if std::mem::needs_drop::<S>() {
            self.charge_heap(charge, distance as usize)?;
        }
        let path = self.allocate(charge, bytes, || Path::with_room(distance as usize))?;
        self.expect_writes(bytes)?;
        Ok(path)
    }

    /// How many items of type `T` take about `bytes`, each with a state's share of the heap: at least
    /// one, and up to `most`.
    pub fn states_in<T>(&self, bytes: usize, most: usize) -> usize {
        let each = size_of::<T>() + self.heap_per_state as usize;
        bytes.div_ceil(each.max(1)).clamp(1, most)
    }
}

/// How many items take about `bytes`: at least one, and up to `most`.
pub const fn items_in<T>(bytes: usize, most: usize) -> usize {
    if size_of::<T>().saturating_mul(most) <= bytes {
        most
    } else {
        bytes.div_ceil(size_of::<T>())
    }
}

#[cfg(test)]
impl Budget {
    /// A budget with no settings but a limit on memory.
    pub fn within(bytes: u64) -> Budget {
        let mut budget = Budget::default();
        budget.limit_memory(bytes);
        budget
    }
}

#[test]
fn parts_of_an_answer_count_in_full() {
    let fits = |bytes| {
        let path = Budget::within(bytes).path::<u32, u64>(1000);
        let list = Budget::within(bytes).empty_vec::<u64>(&mut Charge::default(), 1500);
        [path.is_ok(), list.is_ok_and(|list| list.capacity() >= 1500)]
    };
    assert_eq!([fits(11_999), fits(12_000)], [[false; 2], [true; 2]]);
}

#[test]
fn room_to_spare_is_a_part_of_the_limit() {
    let budget = Budget::within(4000);
    assert!(budget.has_room_to_spare(1000, 4) && !budget.has_room_to_spare(1001, 4));
}

#[test]
fn large_list_is_not_filled_unless_the_system_has_the_pages() {
    let mut budget = Budget::default();
    budget.pretend_pages_left::<{ 20 << 20 }>();
    let list = crate::store::List::filled(&mut budget, 32 << 20, 1u8);
    assert!(matches!(list, Err(Error::OutOfMemory { .. })));
}
