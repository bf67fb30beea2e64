//! The hash table: four bytes a slot, and no states.
//!
//! A slot holds one more than a state's number, with bits of its hash in the bits to spare, or
//! zero. A hash names a slot, which a state takes if it is free. If not, the state takes another in
//! that bucket of eight, which are tested at once. When that is full, the `i`th choice is the bucket
//! `home ^ i`. So a probe stays in an aligned run of buckets unless the whole run is full, and
//! threads can each fill a part of the table.

use crate::budget::Budget;
use crate::store::{lanes_equal, ones, prefer_huge_pages, prefetch, zeroed};
use crate::Error;

const LANES: usize = 8;
/// How many hashes ahead a bucket is fetched.
pub(super) const LOOKAHEAD: usize = 48;

/// How many hashes are sifted at a time for those of one part.
const RUN: usize = 1 << 12;

/// How a hash is cut up in a table of one size.
#[derive(Clone, Copy, Default)]
struct Layout {
    shift: u32,
    number_mask: u32,
}

#[derive(Default)]
pub(super) struct Slots {
    words: Vec<u32>,
    /// The words before the first cache line.
    padding: usize,
    layout: Layout,
}

/// An empty slot of a [`Part`].
#[derive(Clone, Copy)]
pub(super) struct Vacancy(usize);

pub(super) enum Probe {
    Found(u32),
    Vacant(Vacancy),
    /// The probe has left the part.
    Outside,
}

/// A run of buckets, or all of them.
pub(super) struct Part<W> {
    slots: W,
    first_bucket: usize,
    layout: Layout,
}

impl Slots {
    /// Replaces the table by an empty one of `length` slots, a power of two. The old one goes first.
    pub fn reset(&mut self, budget: &mut Budget, length: u64) -> Result<(), Error> {
        budget.release(std::mem::take(self).words.len() as u64 * 4);
        let words = length + 16;
        self.words = budget.allocate(words * 4, || zeroed(usize::try_from(words).ok()?))?;
        prefer_huge_pages(&mut self.words);
        self.padding = (self.words.as_ptr() as usize / 4).wrapping_neg() % 16;
        let shift = u64::BITS - length.ilog2();
        self.layout = Layout { shift, number_mask: (length - 1).min(u32::MAX.into()) as u32 };
        Ok(())
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.words.len().saturating_sub(16)
    }

    /// How many numbers a slot can tell apart.
    pub fn number_count(&self) -> usize {
        self.layout.number_mask as usize
    }

    #[inline(always)]
    pub fn whole(&self) -> Part<&[u32]> {
        Part { slots: &self.words[self.padding..], first_bucket: 0, layout: self.layout }
    }

    #[inline(always)]
    pub fn whole_mut(&mut self) -> Part<&mut [u32]> {
        Part { slots: &mut self.words[self.padding..], first_bucket: 0, layout: self.layout }
    }

    /// At most `count` parts that make up the table.
    pub fn parts(&mut self, count: usize) -> impl Iterator<Item = Part<&mut [u32]>> {
        let (length, layout) = (self.len(), self.layout);
        let buckets = (length / LANES).div_ceil(count).next_multiple_of(64);
        let runs = self.words[self.padding..][..length].chunks_mut(buckets * LANES).enumerate();
        runs.map(move |(index, slots)| Part { slots, first_bucket: index * buckets, layout })
    }
}

impl<W: AsRef<[u32]>> Part<W> {
    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        self.own_slot(hash) / LANES
    }

    #[inline(always)]
    fn own_slot(&self, hash: u64) -> usize {
        (hash >> self.layout.shift) as usize
    }

    /// Where `bucket` begins in this part, if it is there.
    #[inline(always)]
    fn offset(&self, bucket: usize) -> usize {
        bucket.wrapping_sub(self.first_bucket).wrapping_mul(LANES)
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        self.slots.as_ref().get(self.offset(self.home(hash))).into_iter().for_each(prefetch);
    }

    /// The number that a probe is most likely to ask about, or zero. It takes no branch.
    #[inline(always)]
    pub fn likely_number(&self, hash: u64) -> u32 {
        let (offset, number_mask) = (self.offset(self.home(hash)), self.layout.number_mask);
        let Some(Ok(lanes)) = self
            .slots
            .as_ref()
            .get(offset..offset.wrapping_add(LANES))
            .map(<&[u32; LANES]>::try_from)
        else {
            return 0;
        };
        let tagged = lanes_equal(lanes, !number_mask, hash as u32 & !number_mask);
        let number =
            (lanes[tagged.trailing_zeros() as usize % LANES] & number_mask).saturating_sub(1);
        number * u32::from(tagged != 0)
    }

    /// Looks among the numbers filed under `hash` for one that `is_it` accepts.
    #[inline(always)]
    pub fn probe(&self, hash: u64, is_it: impl Fn(u32) -> bool) -> Probe {
        let (home, number_mask) = (self.home(hash), self.layout.number_mask);
        let mut choice = 0;
        loop {
            let offset = self.offset(home ^ choice);
            let lanes = self.slots.as_ref().get(offset..offset.wrapping_add(LANES));
            let Some(Ok(lanes)) = lanes.map(<&[u32; LANES]>::try_from) else {
                return Probe::Outside;
            };
            for lane in ones(lanes_equal(lanes, !number_mask, hash as u32 & !number_mask).into()) {
                match (lanes[lane as usize % LANES] & number_mask).checked_sub(1) {
                    Some(number) if is_it(number) => return Probe::Found(number),
                    _ => {}
                }
            }
            let (empty, own) = (lanes_equal(lanes, !0, 0), self.own_slot(hash) % LANES);
            if empty != 0 {
                let further = ((empty | empty << LANES) >> own).trailing_zeros() as usize;
                return Probe::Vacant(Vacancy(offset + (own + further) % LANES));
            }
            choice += 1;
        }
    }
}

impl Part<&[u32]> {
    /// Looks at the slot that `hash` names, and no other. The number may be another state's, or
    /// nobody's.
    #[inline(always)]
    pub fn glance(&self, hash: u64) -> Probe {
        let index = self.own_slot(hash);
        match self.slots.get(index) {
            Some(0) => Probe::Vacant(Vacancy(index)),
            Some(slot) => {
                Probe::Found((slot ^ hash as u32 & !self.layout.number_mask).wrapping_sub(1))
            }
            None => Probe::Outside,
        }
    }
}

impl Part<&mut [u32]> {
    #[inline(always)]
    pub fn fill(&mut self, Vacancy(index): Vacancy, hash: u64, number: u32) {
        self.slots[index] = hash as u32 & !self.layout.number_mask | (number + 1);
    }

    #[inline(always)]
    pub fn prefetch_slot(&self, Vacancy(index): Vacancy) {
        prefetch(&self.slots[index]);
    }

    /// Gives a slot that has been filled another number.
    #[inline(always)]
    pub fn renumber(&mut self, Vacancy(index): Vacancy, number: u32) {
        let slot = &mut self.slots[index];
        *slot = *slot & !self.layout.number_mask | (number + 1);
    }

    /// Undoes `fill`. That is sound once every later one is undone too.
    pub fn vacate(&mut self, Vacancy(index): Vacancy) {
        self.slots[index] = 0;
    }

    /// Files `number`, which is not in the table. False if its place is outside this part.
    #[inline(always)]
    pub fn file(&mut self, hash: u64, number: u32) -> bool {
        let Probe::Vacant(vacancy) = self.probe(hash, |_| false) else { return false };
        self.fill(vacancy, hash, number);
        true
    }

    /// Shows `visit` the index of each hash whose home is in this part, in order and with its bucket
    /// fetched ahead, for as long as it returns true. `foresee` is shown each a little earlier.
    /// The hashes, and the items `beside` them, are fetched in bulk, as another thread may hold them.
    #[inline(always)]
    pub fn for_own<T>(
        &mut self,
        hashes: &[u64],
        beside: &[T],
        foresee: impl Fn(&Self, usize),
        mut visit: impl FnMut(&mut Self, usize) -> bool,
    ) -> bool {
        let mut own = [0; RUN];
        for (run, hashes) in hashes.chunks(own.len()).enumerate() {
            hashes.iter().step_by(8).for_each(prefetch);
            beside
                .iter()
                .skip(run * RUN)
                .take(RUN)
                .step_by((64 / std::mem::size_of::<T>().max(1)).max(1))
                .for_each(prefetch);
            let mut count = 0;
            for (index, &hash) in hashes.iter().enumerate() {
                own[count % own.len()] = index as u16;
                count += usize::from(self.offset(self.home(hash)) < self.slots.len());
            }
            let own = &own[..count];
            own.iter().take(LOOKAHEAD).for_each(|&index| self.prefetch(hashes[usize::from(index)]));
            for (place, &index) in own.iter().enumerate() {
                if let Some(&later) = own.get(place + LOOKAHEAD) {
                    self.prefetch(hashes[usize::from(later)]);
                }
                if let Some(&soon) = own.get(place + LOOKAHEAD / 3) {
                    foresee(self, run * RUN + usize::from(soon));
                }
                if !visit(self, run * RUN + usize::from(index)) {
                    return false;
                }
            }
        }
        true
    }
}
