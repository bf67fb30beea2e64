//! The hash table: four bytes a slot, and no states.
//!
//! A slot holds one more than a state's number, with bits of its hash in the bits to spare, or
//! zero. A hash names a slot, which a state takes if it is free. If not, the state takes the next
//! free one in that bucket of eight, which are tested at once. When that is full, the `i`th choice
//! is the bucket `home ^ i`, so the second is in the same cache line.

mod refile;
#[cfg(feature = "rayon")]
mod shared;

#[cfg(feature = "rayon")]
pub(in crate::sparse) use shared::SharedTable;

use crate::budget::Budget;
use crate::store::{lanes_equal, ones, prefer_huge_pages, prefetch, List};
use crate::Error;

const LANES: usize = 8;
/// How many hashes ahead a bucket is fetched.
pub(in crate::sparse) const LOOKAHEAD: usize = 48;

/// How a hash is cut up in a table of one size.
#[derive(Clone, Copy, Default)]
struct Layout {
    shift: u32,
    number_mask: u32,
    /// Whether the table is tiny, or far fewer states lack their own slots than chance would have.
    is_orderly: bool,
}

impl Layout {
    #[inline(always)]
    fn own_slot(self, hash: u64) -> usize {
        (hash >> self.shift) as usize
    }

    /// The bits of a hash, or of what a slot holds, that stand beside the number.
    #[inline(always)]
    fn tag(self, bits: u32) -> u32 {
        bits & !self.number_mask
    }

    #[inline(always)]
    fn word(self, hash: u64, number: u32) -> u32 {
        self.tag(hash as u32) | (number + 1)
    }

    /// The number in `word`, or at least `number_mask` if it is empty or has another tag.
    #[inline(always)]
    fn number(self, word: u32, hash: u64) -> u32 {
        (word ^ self.tag(hash as u32)).wrapping_sub(1)
    }
}

#[derive(Default)]
pub(in crate::sparse) struct Slots {
    words: List<u32>,
    /// The words before the first cache line.
    padding: usize,
    layout: Layout,
}

/// A place in the table.
#[derive(Clone, Copy, Default)]
pub(in crate::sparse) struct Slot(usize);

pub(in crate::sparse) enum Probe {
    Found(u32, Slot),
    Vacant(Slot),
    /// No table has been made yet.
    NoRoom,
}

/// What a slot is stored as.
pub(in crate::sparse) trait Word: Sized {
    fn get(&self) -> u32;
    fn get_all(bucket: &[Self; LANES]) -> [u32; LANES];
    fn prefetch(&self);
}

impl Word for u32 {
    #[inline(always)]
    fn get(&self) -> u32 {
        *self
    }

    #[inline(always)]
    fn get_all(bucket: &[u32; LANES]) -> [u32; LANES] {
        *bucket
    }

    #[inline(always)]
    fn prefetch(&self) {
        prefetch(self);
    }
}

/// The slots, to be probed.
pub(in crate::sparse) struct Table<'a, W> {
    slots: &'a [W],
    layout: Layout,
}

impl Slots {
    /// Replaces the table by an empty one of `length` slots, a power of two. The old one goes first.
    pub fn reset(&mut self, budget: &mut Budget, length: u64) -> Result<(), Error> {
        *self = Slots::default();
        let words = List::zeroed(budget, length + 16)?;
        budget.expect_writes(length * 4)?;
        self.words = words;
        prefer_huge_pages(&mut self.words);
        self.padding = (self.words.as_ptr() as usize / 4).wrapping_neg() % 16;
        let shift = u64::BITS - length.ilog2();
        self.layout = Layout {
            shift,
            number_mask: (length - 1).min(u32::MAX.into()) as u32,
            is_orderly: true,
        };
        Ok(())
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.words.len().saturating_sub(16)
    }

    #[inline(always)]
    pub fn table(&self) -> Table<'_, u32> {
        Table { slots: &self.words[self.padding..], layout: self.layout }
    }

    #[inline(always)]
    pub fn is_orderly(&self) -> bool {
        self.layout.is_orderly
    }

    /// The slot that `hash` names, and unless it is free, a number that may be nobody's.
    #[inline(always)]
    pub fn own_slot(&self, hash: u64) -> Option<(Slot, Option<u32>)> {
        let own = self.layout.own_slot(hash);
        let word = *self.words.get(self.padding.wrapping_add(own))?;
        Some((Slot(own), (word != 0).then_some(self.layout.number(word, hash))))
    }

    #[inline(always)]
    pub fn table_mut(&mut self) -> TableMut<'_> {
        TableMut { slots: &mut self.words[self.padding..], layout: self.layout }
    }

    #[inline(always)]
    pub fn fill(&mut self, Slot(index): Slot, hash: u64, number: u32) {
        self.words[self.padding + index] = self.layout.word(hash, number);
    }

    /// Files `number`, which is not in the table.
    #[inline(always)]
    pub fn file(&mut self, hash: u64, number: u32) {
        if let Probe::Vacant(slot) = self.table().probe_own_first(hash, |_| false) {
            self.fill(slot, hash, number);
        }
    }
}

/// The slots, to be probed and filled in a loop that keeps them in registers.
pub(in crate::sparse) struct TableMut<'a> {
    slots: &'a mut [u32],
    layout: Layout,
}

impl TableMut<'_> {
    #[inline(always)]
    pub fn find(&self, hash: u64, is_it: impl Fn(u32) -> bool) -> Probe {
        Table { slots: &*self.slots, layout: self.layout }.find(hash, is_it)
    }

    #[inline(always)]
    pub fn fill(&mut self, Slot(index): Slot, hash: u64, number: u32) {
        self.slots[index] = self.layout.word(hash, number);
    }

    /// The number under `hash` that `is_it` accepts, or else files `next`.
    #[inline(always)]
    pub fn find_or_file(
        &mut self,
        hash: u64,
        next: u32,
        is_it: impl Fn(u32) -> bool,
    ) -> Option<u32> {
        match self.find(hash, is_it) {
            Probe::Found(number, _) => return Some(number),
            Probe::Vacant(slot) => self.fill(slot, hash, next),
            Probe::NoRoom => {}
        }
        None
    }
}

impl<W: Word> Table<'_, W> {
    #[inline(always)]
    fn bucket(&self, index: usize) -> Option<&[W; LANES]> {
        let first = index.wrapping_mul(LANES);
        self.slots.get(first..first.wrapping_add(LANES))?.try_into().ok()
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        if let Some(word) = self.slots.get(self.layout.own_slot(hash)) {
            word.prefetch();
        }
    }

    /// The first slot that a probe would stop at, and the number there, which may be nobody's. It
    /// fetches the state with that number, with no branch on what it finds.
    #[inline(always)]
    pub fn prefetch_state<T>(&self, hash: u64, states: &[T]) -> (Slot, usize) {
        let (layout, own) = (self.layout, self.layout.own_slot(hash));
        let Some(bucket) = self.bucket(own / LANES) else { return (Slot(own), 0) };
        let lanes = W::get_all(bucket);
        let tagged = lanes_equal(&lanes, layout.tag(!0), layout.tag(hash as u32));
        let lane = next_lane(tagged | lanes_equal(&lanes, !0, 0), own);
        let number = layout.number(bucket[lane].get(), hash) as usize;
        let number = number.min(states.len().saturating_sub(1));
        if let Some(state) = states.get(number) {
            prefetch(state);
        }
        (Slot(own / LANES * LANES + lane), number)
    }

    /// Looks at `slot` and no other. The number may be another state's, or nobody's. A vacancy is
    /// sound if a probe for `hash` would have stopped at no earlier slot.
    #[cfg(feature = "rayon")]
    #[inline(always)]
    pub fn probe_one(&self, slot: Slot, hash: u64) -> Probe {
        match self.slots.get(slot.0).map(W::get) {
            Some(0) => Probe::Vacant(slot),
            Some(word) => Probe::Found(self.layout.number(word, hash), slot),
            None => Probe::NoRoom,
        }
    }

    /// The same as [`probe`](Self::probe), by the way that suits the table. `is_it` may be shown numbers
    /// that are nobody's.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_it: impl Fn(u32) -> bool) -> Probe {
        if self.layout.is_orderly {
            self.probe_own_first(hash, is_it)
        } else {
            self.probe(hash, is_it)
        }
    }

    /// The same as [`probe`](Self::probe). It looks at the hash's own slot first, which pays in a table
    /// that is mostly empty.
    #[inline(always)]
    pub fn probe_own_first(&self, hash: u64, is_it: impl Fn(u32) -> bool) -> Probe {
        let own = self.layout.own_slot(hash);
        match self.slots.get(own).map(W::get) {
            Some(0) => Probe::Vacant(Slot(own)),
            Some(word) if is_it(self.layout.number(word, hash)) => {
                Probe::Found(self.layout.number(word, hash), Slot(own))
            }
            _ => self.probe(hash, is_it),
        }
    }

    /// Looks among the numbers filed under `hash` for one that `is_it` accepts.
    #[inline(always)]
    pub fn probe(&self, hash: u64, mut is_it: impl FnMut(u32) -> bool) -> Probe {
        let (layout, mut choice) = (self.layout, 0);
        let own = layout.own_slot(hash);
        loop {
            let index = (own / LANES) ^ choice;
            let Some(bucket) = self.bucket(index) else { return Probe::NoRoom };
            let lanes = W::get_all(bucket);
            for lane in ones(lanes_equal(&lanes, layout.tag(!0), layout.tag(hash as u32)).into()) {
                let lane = lane as usize % LANES;
                match (bucket[lane].get() & layout.number_mask).checked_sub(1) {
                    Some(number) if is_it(number) => {
                        return Probe::Found(number, Slot(index * LANES + lane));
                    }
                    _ => {}
                }
            }
            let empty = lanes_equal(&lanes, !0, 0);
            if empty != 0 {
                return Probe::Vacant(Slot(index * LANES + next_lane(empty, own)));
            }
            choice += 1;
        }
    }
}

/// The first of `lanes`, going round the bucket from the slot `own`.
#[inline(always)]
fn next_lane(lanes: u32, own: usize) -> usize {
    (own + (lanes as u8).rotate_right(own as u32).trailing_zeros() as usize) % LANES
}

impl<W> Clone for Table<'_, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W> Copy for Table<'_, W> {}
