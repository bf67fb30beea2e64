//! The packed search at its limits, and with moves out of range.

use search_core::{from_fn, Error, Search};

#[test]
fn lists_count_against_the_memory_limit() {
    let corridor = from_fn(100_000, |state| (state < 99_999).then_some(((), state + 1)));
    let search = |limit| Search::new(&corridor).with_memory_limit(limit);
    let is_limit = |error| matches!(error, Error::MemoryLimit { .. });
    // Eight bytes a layer; and for a path, eight a state and four a move.
    assert!(search(800_000).layer_sizes([0]).is_err_and(is_limit));
    assert!(search(1_200_000).path([0], |state| state == 99_999).is_err_and(is_limit));
    let mut roomy = search(2_000_000);
    assert!(roomy.path([0], |state| state == 99_999).is_ok());
    assert!(roomy.layer_sizes([0]).is_ok());
    assert_eq!((roomy.progress().depth, roomy.progress().expanded), (99_999, 100_000));
    assert_eq!(search(25_000).distance([0], |_| false), Ok(None));
}

#[test]
fn depth_limit_bounds_the_cost_of_a_cheapest_path() {
    let ring = from_fn(9, |state| [(5, (state + 1) % 9)]);
    let cost = |limit| {
        let found = Search::new(&ring).with_max_depth(limit).cheapest_path(
            [0],
            |cost| cost,
            |state| state == 2,
        );
        found.map(|found| found.map(|(cost, _)| cost))
    };
    assert_eq!((cost(10), cost(11)), (Ok(Some(10)), Ok(Some(10))));
    assert!(matches!(cost(9), Err(Error::DepthLimit { limit: 9, .. })));
}

#[test]
fn sound_move_does_not_cover_up_an_out_of_range_one() {
    let space = from_fn(3, |_| [((), 3), ((), 1)]);
    let is_named = |error| matches!(error, Error::OutOfRange { state: 3, state_count: 3, .. });
    assert!(Search::new(&space)
        .cheapest_path([0], |()| 1, |state| state == 1)
        .is_err_and(is_named));
    assert!(Search::new(&space).with_max_depth(0).layer_sizes([1]).is_err_and(is_named));
}

#[test]
fn slip_deep_in_a_search_of_free_and_single_steps_is_an_error() {
    let with = |last: (i32, u32)| {
        Search::new(from_fn(2000, move |at: u32| {
            [if at == 1500 { last } else { (at as i32 % 2, at + 1) }]
        }))
    };
    let search = |last| {
        with(last).cheapest_path([0], |cost| cost, |at| at == 1600).map(|found| found.unwrap().0)
    };
    assert_eq!(search((7, 1501)), Ok(807));
    assert!(matches!(search((-1, 1501)), Err(Error::NegativeCost { .. })));
    assert!(matches!(
        search((1, 2000)),
        Err(Error::OutOfRange { state: 2000, state_count: 2000, .. })
    ));
    let limited = |limit| {
        with((0, 1501)).with_max_cost(limit).cheapest_path([0], |cost| cost, |at| at == 1600)
    };
    assert!(
        limited(800).is_ok() && matches!(limited(799), Err(Error::CostLimit { limit: 799, .. }))
    );
}

#[test]
fn costs_on_both_sides_of_each_width() {
    for cost in [254, 255, 256, 65_534, 65_535, (1 << 24) - 1, u32::MAX - 1, u32::MAX] {
        let space =
            from_fn(4, |state| [[(3, 1), (cost, 2)], [(0, state); 2]][state.min(1) as usize]);
        let table = Search::new(space).cost_table([0], |cost| cost, 4, |state| state).unwrap();
        let costs = [0, 1, 2, 3, 4, u32::MAX].map(|entry| table.cost(entry));
        assert_eq!(costs, [Some(0), Some(3), Some(cost), None, None, None]);
    }
}

/// Free moves lead both ways through the bitsets, and every level but the first is wide.
#[test]
fn wide_levels_of_switches() {
    let paid = 0b10_1101_0110_0101;
    let switches = from_fn(1 << 14, |on| (0..14).map(move |bit| (paid >> bit & 1, on ^ 1 << bit)));
    let table = Search::new(switches).cost_table([0x3FFF], |cost| cost, 1 << 14, |on| on).unwrap();
    (0..1 << 14).for_each(|on| assert_eq!(table.cost(on), Some((!on & paid).count_ones())));
}

#[test]
fn second_query_is_not_charged_for_the_first() {
    let star = from_fn(500_001, |at| {
        [1..500_001, 2..3, 0..0][at.min(2) as usize].clone().map(|to| (1u32 << (to % 7), to))
    });
    let mut search = Search::new(star);
    for (start, goal, cost) in [(0, 6, 64), (1, 2, 4), (0, 7, 1)] {
        let found = search.cheapest_path([start], |cost| cost, |at| at == goal);
        assert_eq!(found.unwrap().unwrap().0, cost);
    }
}
