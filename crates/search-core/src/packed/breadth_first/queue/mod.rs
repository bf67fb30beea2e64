//! Thin layers: a visited bitset, and one flat array that is queue and trail at once.
//!
//! States join the array in the order of their first paths, so the first goal in it ends the one
//! answer. The array is also the list of bits to clear, which keeps a small query in a huge space
//! cheap.

mod corridor;
#[cfg(not(bundled))]
mod forecast;
#[cfg(not(bundled))]
mod wavefront;

pub(super) use corridor::NARROW;

use crate::budget::Budget;
use crate::packed::out_of_range::OutOfRange;
use crate::store::{ones, Bits, List};
use crate::{Error, Space};
use std::ops::Range;

/// States expanded between two looks for a goal: at first, and deep in a search.
const STRIDE: usize = 32;
const LONGEST_STRIDE: usize = 256;

/// So many states before a child are tried in turn for its parent.
const NEAR: usize = 48;

/// What a queue remembers of the layers behind it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Keep {
    #[default]
    Nothing,
    Layers,
    /// The layers, and each state's parent.
    Trail,
}

pub(crate) enum Growth {
    /// The next layer is in place.
    Grown,
    /// A goal is listed at this index. `layer` is now whatever has not been expanded.
    Goal(usize),
    /// There is no next layer.
    Ended,
    /// The next layer is too wide. Nothing has changed, but for the room after the list: so many of
    /// its states are there.
    TooWide(usize),
}

#[derive(Default)]
pub(crate) struct Queue {
    seen: Bits,
    /// Filled up to `tail`. The rest is room, so that a state can be written before it is known to
    /// be new.
    states: List<u32>,
    tail: usize,
    /// For each expanded state, the index of the last state listed by the end of its expansion.
    last_child: List<u32>,
    layer: Range<usize>,
    keep: Keep,
    /// Whether `seen` holds states that `states` does not.
    needs_full_clear: bool,
    #[cfg(not(bundled))]
    forecast: forecast::Forecast,
}

impl Queue {
    /// Forgets the last query, and makes the distinct `starts` the first layer.
    #[inline]
    pub fn restart(
        &mut self,
        budget: &mut Budget,
        state_count: u64,
        keep: Keep,
        starts: impl IntoIterator<Item = u32>,
    ) -> Result<(), Error> {
        self.clear(budget, state_count)?;
        self.keep = keep;
        #[cfg(not(bundled))]
        {
            self.forecast = Default::default();
        }
        self.fit_trail(budget)?;
        for start in starts {
            Error::check_range(start, state_count)?;
            if !self.seen.contains(start) {
                self.append(budget, start)?;
            }
        }
        self.layer = 0..self.tail;
        Ok(())
    }

    #[inline]
    fn clear(&mut self, budget: &mut Budget, state_count: u64) -> Result<(), Error> {
        Error::check_size(state_count)?;
        if self.needs_full_clear {
            self.seen.clear();
        } else {
            clear_listed(&mut self.seen, self.states[..self.tail].iter().copied());
        }
        (self.tail, self.layer, self.needs_full_clear) = (0, 0..0, false);
        if budget.has_memory_limit() {
            // What earlier queries left behind must not decide whether this one fits.
            (self.states, self.last_child) = (List::new(), List::new());
        }
        let chunks = Bits::chunks_for(state_count);
        if self.seen.chunk_count() == chunks {
            return self.seen.charge_again(budget);
        }
        self.seen = Bits::new(budget, chunks)?;
        Ok(())
    }

    /// Forgets the last query, and lends the empty bitset to another engine.
    pub fn lend_bitset(
        &mut self,
        budget: &mut Budget,
        state_count: u64,
    ) -> Result<&mut [u64], Error> {
        self.clear(budget, state_count)?;
        Ok(self.seen_mut().words_mut())
    }

    /// Empties the bitset that was lent, which holds only `states`.
    pub fn take_back_bitset(&mut self, states: impl ExactSizeIterator<Item = u32>) {
        clear_listed(&mut self.seen, states);
        self.needs_full_clear = false;
    }

    #[inline]
    pub fn seen(&self) -> &Bits {
        &self.seen
    }

    /// For an engine that marks states without listing them.
    pub fn seen_mut(&mut self) -> &mut Bits {
        self.needs_full_clear = true;
        &mut self.seen
    }

    /// Where the current layer is listed.
    #[inline]
    pub fn layer(&self) -> Range<usize> {
        self.layer.clone()
    }

    /// The states listed so far.
    #[inline]
    pub fn listed(&self) -> &[u32] {
        &self.states[..self.tail]
    }

    #[inline]
    pub fn current(&self) -> &[u32] {
        &self.states[self.layer.clone()]
    }

    /// Every seen state, in no particular order.
    pub fn reached(&self) -> impl Iterator<Item = u32> + '_ {
        let (listed, words) = match self.needs_full_clear {
            true => (&[][..], self.seen.words()),
            false => (self.listed(), &[][..]),
        };
        let in_words = words
            .iter()
            .zip(0u32..)
            .flat_map(|(&word, block)| ones(word).map(move |bit| block << 6 | bit));
        listed.iter().copied().chain(in_words)
    }

    /// Up to `most` of the seen states, of which there are at least `count`.
    #[cfg(not(bundled))]
    pub fn sample(&self, count: u64, most: u64) -> Vec<u32> {
        if self.needs_full_clear {
            return crate::check::some_ones(self.seen.words().iter().copied(), count, most);
        }
        let places = crate::check::scattered(self.tail as u64).take(most as usize);
        places.map(|place| self.states[place as usize]).collect()
    }

    /// Lists `state`, and marks it as seen.
    #[inline]
    pub fn append(&mut self, budget: &mut Budget, state: u32) -> Result<(), Error> {
        if self.tail == self.states.len() {
            self.enlarge(budget)?;
        }
        self.states[self.tail] = state;
        self.tail += 1;
        self.seen.insert(state);
        Ok(())
    }

    /// Makes `states`, which are already seen, the current layer.
    pub fn adopt(
        &mut self,
        budget: &mut Budget,
        states: impl Iterator<Item = u32>,
    ) -> Result<(), Error> {
        if self.keep == Keep::Nothing {
            self.tail = 0;
        }
        let first = self.tail;
        for state in states {
            self.append(budget, state)?;
        }
        self.layer = first..self.tail;
        Ok(())
    }

    /// Makes `start`, which is not yet seen, the current layer.
    #[inline]
    pub fn go_on_from(&mut self, budget: &mut Budget, start: u32) -> Result<(), Error> {
        self.append(budget, start)?;
        self.layer = self.tail - 1..self.tail;
        Ok(())
    }

    #[inline]
    pub fn keep(&self) -> Keep {
        self.keep
    }

    /// The first `count` states of a layer that was too wide.
    pub fn overflow(&self, count: usize) -> &[u32] {
        &self.states[self.tail..][..count]
    }

    /// Frees the list, once the dense engine has its layer and no earlier one is kept.
    pub fn drop_list(&mut self) {
        (self.states, self.tail, self.layer) = (List::new(), 0, 0..0);
        self.needs_full_clear = true;
    }

    /// Hands over the states that are listed, which are all that have been seen.
    pub fn take_listed(&mut self) -> List<u32> {
        let mut states = std::mem::take(&mut self.states);
        states.truncate(std::mem::take(&mut self.tail));
        self.layer = 0..0;
        self.take_back_bitset(states.iter().copied());
        states
    }

    /// Unmarks the states at `indices`, which stay listed.
    #[inline]
    pub fn unmark(&mut self, indices: Range<usize>) {
        let words = self.seen.words_mut();
        for &state in &self.states[indices] {
            words[state as usize / 64] &= !(1 << (state % 64));
        }
    }

    #[cold]
    fn enlarge(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let length = self.states.len();
        if budget.has_memory_limit() && length == self.states.capacity() {
            self.states.make_room(budget, length + (length / 2).max(256))?;
        }
        #[cfg(not(bundled))]
        self.make_room_for_all(budget)?;
        self.states.lengthen(budget, 1, 0)?;
        self.fit_trail(budget)
    }

    #[inline]
    fn fit_trail(&mut self, budget: &mut Budget) -> Result<(), Error> {
        if self.keep == Keep::Trail && self.last_child.len() < self.states.len() {
            self.last_child.make_room(budget, self.states.capacity())?;
            budget.expect_writes(4 * (self.states.len() - self.last_child.len()) as u64)?;
            self.last_child.resize(self.states.len(), 0);
        }
        Ok(())
    }

    /// Drops the layers behind, once clearing the whole bitset is as cheap as clearing them.
    #[inline]
    fn drop_past_layers(&mut self) {
        let behind = self.layer.start;
        if self.keep == Keep::Nothing && behind > 1024 && behind > self.seen.words().len() / 8 {
            self.states.copy_within(behind..self.tail, 0);
            self.tail -= behind;
            (self.layer, self.needs_full_clear) = (0..self.tail, true);
        }
    }

    /// Lists the next layer, unless it has more than `max_width` states.
    #[inline(always)]
    pub fn grow<S: Space>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        max_width: usize,
        is_goal: impl Fn(u32) -> bool,
    ) -> Result<Growth, Error> {
        self.drop_past_layers();
        #[cfg(not(bundled))]
        self.sample_moves_if_due(space);
        let Range { start: mut head, end } = self.layer;
        let (mut outside, stride) =
            (OutOfRange::default(), (head / 256).clamp(STRIDE, LONGEST_STRIDE));
        while head < end {
            let (first, untested) = (head, self.tail);
            head = self.expand(space, head..end.min(head + stride), &mut outside);
            budget.tick((head - first) as u64)?;
            let fresh = &self.states[untested..self.tail];
            if let Some(offset) = fresh.iter().position(|&state| is_goal(state)) {
                self.layer = head..self.tail;
                return Ok(Growth::Goal(untested + offset));
            }
            if self.tail - end > max_width {
                self.unmark(end..self.tail);
                return Ok(Growth::TooWide(std::mem::replace(&mut self.tail, end) - end));
            }
            if self.tail == self.states.len() {
                self.enlarge(budget)?;
            }
        }
        outside.check(space.state_count())?;
        if self.tail == end {
            return Ok(Growth::Ended);
        }
        self.layer = end..self.tail;
        Ok(Growth::Grown)
    }

    /// Expands the states at `heads`, and returns the first that is not done.
    #[inline(always)]
    fn expand<S: Space>(
        &mut self,
        space: &S,
        heads: Range<usize>,
        outside: &mut OutOfRange,
    ) -> usize {
        // If the rules panic midway, the next query must not trust the list.
        let needs_full_clear = std::mem::replace(&mut self.needs_full_clear, true);
        let (states, seen) = (&mut self.states, self.seen.words_mut());
        let (last_child, tail) = (&mut self.last_child, self.tail);
        let (head, tail) = match () {
            #[cfg(not(bundled))]
            () if self.forecast.is_mostly_seen => {
                list_children::<S, true>(space, states, last_child, seen, heads, tail, outside)
            }
            () => list_children::<S, false>(space, states, last_child, seen, heads, tail, outside),
        };
        (self.tail, self.needs_full_clear) = (tail, needs_full_clear);
        head
    }

    /// The state at `index`, then its ancestors back to a start. The first `expanded` states
    /// have their children on record, and the parent is among them or is the next.
    #[inline]
    pub fn ancestry(
        &self,
        mut index: usize,
        expanded: usize,
        depth: u32,
    ) -> impl Iterator<Item = u32> + '_ {
        let mut parent = expanded;
        let first = self.states[index];
        std::iter::once(first).chain((0..depth).map(move |_| {
            let is_earlier = |&last: &u32| (last as usize) < index;
            // The parent is about a layer back, so the search starts from the child.
            parent = parent.min(index);
            let far = parent.saturating_sub(NEAR);
            while parent > far && !is_earlier(&self.last_child[parent - 1]) {
                parent -= 1;
            }
            if parent == far {
                parent = gallop_back(&self.last_child[..far], is_earlier);
            }
            index = parent;
            self.states[index]
        }))
    }
}

/// The same as `partition_point`, and quicker if that is near the end.
#[inline(never)]
fn gallop_back(items: &[u32], is_before: impl Fn(&u32) -> bool) -> usize {
    let (mut end, mut step) = (items.len(), NEAR);
    while step <= end && !is_before(&items[end - step]) {
        (end, step) = (end - step, 2 * step);
    }
    let first = end.saturating_sub(step);
    first + items[first..end].partition_point(is_before)
}

/// Empties a set that holds only `states`.
#[inline]
fn clear_listed(set: &mut Bits, states: impl ExactSizeIterator<Item = u32>) {
    if states.len() > set.words().len() / 8 {
        return set.clear();
    }
    let words = set.words_mut();
    states.for_each(|state| words[state as usize / 64] = 0);
}

/// Returns the first of `heads` that is not done, and the new tail. A state that fills the array is
/// not done; expanding it again lists only what did not fit.
///
/// With `BRANCHES`, it tests whether a state is seen before it writes anything.
///
/// As a function of plain slices, it keeps them in registers whatever the query around it.
#[inline(never)]
fn list_children<S: Space, const BRANCHES: bool>(
    space: &S,
    states: &mut [u32],
    last_child: &mut [u32],
    seen: &mut [u64],
    heads: Range<usize>,
    mut tail: usize,
    outside: &mut OutOfRange,
) -> (usize, usize) {
    let state_count = space.state_count();
    // One comparison finds a state's word, and shows that it is in range.
    let (whole_words, last_word) = seen.split_at_mut((state_count / 64) as usize);
    for head in heads.clone() {
        space.successors(
            states[head],
            #[inline(always)]
            |_, next| {
                let word = match whole_words.get_mut(next as usize / 64) {
                    Some(word) => word,
                    None if is_in_last_word(next, state_count, outside) => &mut last_word[0],
                    None => return,
                };
                if BRANCHES && *word >> (next % 64) & 1 == 1 {
                    return;
                }
                if let Some(slot) = states.get_mut(tail) {
                    let before = *word;
                    (*slot, *word) = (next, before | 1 << (next % 64));
                    tail += usize::from(BRANCHES || *word != before);
                }
            },
        );
        if tail == states.len() {
            return (head, tail);
        }
        if let Some(last) = last_child.get_mut(head) {
            *last = (tail - 1) as u32;
        }
    }
    (heads.end, tail)
}

/// For a state past the whole words. If it is out of range, it is noted.
#[cold]
fn is_in_last_word(state: u32, state_count: u64, outside: &mut OutOfRange) -> bool {
    if u64::from(state) >= state_count {
        outside.note(state);
    }
    u64::from(state) < state_count
}
