//! The queue beside an ordered set.

use super::{Batch, CostQueue, Next};
use crate::budget::Budget;
use crate::Error;

#[test]
fn items_come_out_in_order_of_cost_and_then_of_age() {
    let (mut queue, mut batch) = (CostQueue::default(), Batch::default());
    for seed in 0..600 {
        let budget = &mut if seed < 300 { Budget::default() } else { Budget::within(1 << 21) };
        let (mut rng, mut expected) =
            (fastrand::Rng::with_seed(seed), std::collections::BTreeSet::new());
        let (widest, spread) = (rng.u32(..64), [1, 3, 64][seed as usize % 3]);
        if seed >= 300 {
            (queue, batch) = Default::default();
        }
        budget.tuning.queue_slack = rng.usize(..4000);
        queue.restart(budget, 0).unwrap();
        batch.clear();
        for age in 0..2000u32 {
            let more = rng.u64(..) >> rng.u32(widest..64.min(widest + spread));
            let cost = queue.floor().saturating_add(more);
            queue.push(budget, cost, age).unwrap();
            queue.limit_repeats(budget, 0, Some).unwrap();
            expected.insert((cost, age));
            while rng.u64(..3 + seed % 5) == 0
                || (age == 1999 && seed % 2 == 0 && !expected.is_empty())
            {
                let taken = batch.take_oldest().or_else(|| {
                    if rng.bool() {
                        assert_eq!(queue.next_batch(budget, &mut batch), Ok(!expected.is_empty()));
                        return batch.take_oldest();
                    }
                    match queue.next_item_or_batch(budget, &mut batch).unwrap() {
                        Next::Item(age) => Some(age),
                        Next::Batch => batch.take_oldest(),
                        Next::Nothing => None,
                    }
                });
                assert_eq!(taken.map(|age| (queue.floor(), age)), expected.pop_first());
            }
        }
    }
}

#[test]
fn offers_after_a_failed_refit_do_not_panic() {
    let mut refusals = 0;
    for seed in 0..400 {
        let (mut rng, mut queue) = (fastrand::Rng::with_seed(seed), CostQueue::default());
        let budget = &mut Budget::within(2000 + 100 * seed);
        if queue.restart(budget, 0).is_ok() {
            (0..1000u32).for_each(|item| {
                let cost = rng.u64(..1 << 30);
                queue.offer(budget, cost, cost, item);
            });
            refusals += usize::from(matches!(queue.check(), Err(Error::MemoryLimit { .. })));
        }
    }
    assert!(refusals > 100);
}

/// Steps of a power of two meet the ring's end, and make ties between the ring and the calendar.
#[test]
fn ties_and_the_end_of_the_ring() {
    for seed in 0..300 {
        let (mut rng, budget) = (fastrand::Rng::with_seed(seed), &mut Budget::default());
        let (mut queue, mut batch) = (CostQueue::default(), Batch::default());
        let (mut expected, lowest_power) = (std::collections::BTreeSet::new(), rng.u32(..9));
        queue.restart(budget, 0).unwrap();
        for age in 0..200u32 {
            let cost = queue.floor() + (1 << rng.u32(lowest_power..lowest_power + 4));
            queue.push(budget, cost, age).unwrap();
            expected.insert((cost, age));
            if rng.u8(..4) == 0 {
                assert_eq!(queue.next_batch(budget, &mut batch), Ok(true));
                for &age in &batch.items {
                    assert_eq!(Some((queue.floor(), age)), expected.pop_first());
                }
            }
        }
    }
}

#[test]
fn stale_items_may_be_dropped_and_the_rest_keep_their_order() {
    let is_stale = |age: u32| age % 3 == 0;
    let mut stale_taken = 0;
    for seed in 0..100 {
        let (mut rng, budget) = (fastrand::Rng::with_seed(seed), &mut Budget::default());
        let (mut queue, mut batch) = (CostQueue::default(), Batch::default());
        let mut expected = std::collections::BTreeSet::new();
        queue.restart(budget, 0).unwrap();
        for age in 0..600 {
            let cost = queue.floor() + (rng.u64(..) >> rng.u32(16..64));
            queue.push(budget, cost, age).unwrap();
            expected.extend(Some((cost, age)).filter(|_| !is_stale(age)));
            while rng.u8(..4) == 0 || age == 599 {
                batch.clear();
                if !queue.distant_batch(budget, &mut batch, &is_stale).unwrap() {
                    break;
                }
                for &age in &batch.items {
                    match is_stale(age) {
                        true => stale_taken += 1,
                        false => assert_eq!(Some((queue.floor(), age)), expected.pop_first()),
                    }
                }
            }
        }
        assert!(expected.is_empty());
    }
    assert!(stale_taken < 100 * 200, "none was dropped");
}

#[test]
fn only_the_first_of_each_states_cheapest_is_kept() {
    let (mut queue, mut batch, budget) =
        (CostQueue::default(), Batch::default(), &mut Budget::default());
    budget.tuning.queue_slack = 0;
    queue.restart(budget, 0).unwrap();
    (0..3000u32).for_each(|item| queue.push(budget, (5 - item / 2000).into(), item).unwrap());
    queue.limit_repeats(budget, 0, |item| Some(item % 500)).unwrap();
    assert_eq!(queue.next_batch(budget, &mut batch), Ok(true));
    assert_eq!(batch.items, Vec::from_iter(2000..2500));
    assert_eq!(queue.next_batch(budget, &mut batch), Ok(false));
}

#[test]
fn heap_of_the_calendar_is_on_the_accounts() {
    let mut calendar = super::calendar::Calendar::new(0, 0);
    let budget = &mut Budget::within(16 * 1000);
    // Each is beyond the last span, and takes a cost and an item.
    let held =
        (0..2000u32).take_while(|&item| calendar.push(budget, (1000 + item).into(), item).is_ok());
    assert!((600..=1000).contains(&held.count()));
}

#[test]
fn items_that_pass_through_every_bucket_of_the_heap_leave_no_room_behind() {
    const COUNT: u32 = 20_000;
    let (mut heap, budget) = (super::radix::RadixHeap::default(), &mut Budget::default());
    let steps = Vec::from_iter((1..40).map(|ones| !(u64::MAX >> ones)));
    steps.iter().for_each(|&cost| heap.push(budget, cost, 0).unwrap());
    (0..COUNT).for_each(|item| heap.push(budget, u64::MAX, item).unwrap());
    for cost in steps {
        assert_eq!(heap.least_cost(), Some(cost));
        heap.drain(budget, cost, 0, &|_| false, |_, _, _| Ok(())).unwrap();
        assert!(heap.pool.room() < 2 * COUNT as usize);
    }
    assert!(heap.items().map(|&(_, item)| item).eq(0..COUNT));
}

#[test]
fn span_is_sorted_as_a_stable_sort_would() {
    let mut sorter = super::sort::Sorter::default();
    for seed in 0..400 {
        let (mut rng, budget) = (fastrand::Rng::with_seed(seed), &mut Budget::default());
        let (span_bits, count) = (rng.u32(..58), rng.usize(..2 << (seed % 14)));
        // With fewer bits than the span, the costs crowd into a few groups.
        let used_bits = span_bits.saturating_sub([0, 0, 3, 30][rng.usize(..4)]);
        let least = rng.u64(..64) << span_bits;
        let mut items =
            Vec::from_iter((0..count as u32).map(|age| (least + rng.u64(..1 << used_bits), age)));
        let (mut expected, mut sorted) =
            (items.clone(), Vec::with_capacity(rng.usize(..=4 * count)));
        expected.sort();
        sorter.sort_into(budget, &mut items, span_bits, &mut sorted).unwrap();
        assert_eq!((sorted, items), (expected, vec![]), "seed {seed}");
    }
}
