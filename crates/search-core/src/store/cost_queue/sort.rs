//! Sorts the items of one span by cost. Equal items keep their order.
//!
//! A comparison sort mispredicts a branch or more for each item. Here a counting sort deals the items into
//! groups by the high bits of their costs, with up to four groups for each item. That leaves so few out of
//! order that an insertion sort does the rest. A comparison sort still takes costs that crowd into a
//! group, and any span for which there is no second list.

use crate::budget::{Budget, Charge};
use crate::store::List;
use crate::Error;

/// Up to so many items, an insertion sort alone is quicker.
pub(super) const FEW_ITEMS: usize = 8;
/// The counts of so many groups fit the cache.
const MOST_GROUPS: usize = 1 << 14;
/// A group of so many would make the insertion sort slow. It is a power of two.
const CROWD: usize = 16;
/// A comparison sort of so many bytes has its scratch memory counted.
const LARGE_SORT: usize = 4096;

#[derive(Default)]
pub(super) struct Sorter {
    /// For each group, its count and then its next place.
    places: List<usize>,
}

impl Sorter {
    /// Moves `items`, whose costs differ only in their low `span_bits`, to `sorted`, which is empty. The
    /// two may swap their room.
    #[inline(always)]
    pub fn sort_into<T: Copy>(
        &mut self,
        budget: &mut Budget,
        items: &mut Vec<(u64, T)>,
        span_bits: u32,
        sorted: &mut Vec<(u64, T)>,
    ) -> Result<(), Error> {
        // `sorted` must not grow here, as only the pool pays for the room of a list.
        if items.len() > FEW_ITEMS && items.len() <= sorted.capacity() {
            let group_bits = span_bits.min((4 * items.len()).min(MOST_GROUPS).ilog2());
            let group_count = 1 << group_bits;
            if self.places.len() < group_count {
                self.places.try_resize(budget, group_count, 0)?;
            }
            let places = &mut self.places[..group_count];
            if deal_into_groups(items, span_bits - group_bits, places, sorted) {
                items.clear();
                insertion_sort(sorted);
                return Ok(());
            }
        }
        std::mem::swap(sorted, items);
        if let scratch @ LARGE_SORT.. = size_of_val(&sorted[..]) {
            budget.charge(&mut Charge::default(), scratch as u64)?;
            budget.expect_heap(scratch as u64)?;
        }
        sorted.sort_by_key(|&(cost, _)| cost);
        Ok(())
    }
}

/// Copies `items` to `dealt` in order of the bits of their costs from `shift` up, as far as those index
/// `places`. False, with nothing copied, if a group would be a crowd.
#[inline(always)]
fn deal_into_groups<T: Copy>(
    items: &[(u64, T)],
    shift: u32,
    places: &mut [usize],
    dealt: &mut Vec<(u64, T)>,
) -> bool {
    let mask = places.len() - 1;
    let group_of = |cost: u64| (cost >> shift) as usize & mask;
    places.fill(0);
    items.iter().for_each(|&(cost, _)| places[group_of(cost)] += 1);
    let (mut next_place, mut count_bits) = (0, 0);
    for place in places.iter_mut() {
        let count = std::mem::replace(place, next_place);
        next_place += count;
        count_bits |= count;
    }
    // The bitwise or of the counts reaches a power of two only if one of them does.
    if count_bits >= CROWD {
        return false;
    }
    dealt.extend_from_slice(items);
    for &item in items {
        let place = &mut places[group_of(item.0)];
        dealt[*place] = item;
        *place += 1;
    }
    true
}

#[inline(always)]
pub(super) fn insertion_sort<T: Copy>(items: &mut [(u64, T)]) {
    for last in 1..items.len() {
        insert_last(&mut items[..last + 1]);
    }
}

/// Moves the last of `items` to its place among the others, which are sorted.
#[inline(always)]
pub(super) fn insert_last<T: Copy>(items: &mut [(u64, T)]) {
    let mut place = items.len() - 1;
    let item = items[place];
    while place > 0 && items[place - 1].0 > item.0 {
        items[place] = items[place - 1];
        place -= 1;
    }
    items[place] = item;
}
