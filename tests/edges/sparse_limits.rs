//! The sparse search with unusual states, rules and costs.

use search_core::sparse::{from_fn, Reversible, Search};
use search_core::Error;
use std::ops::ControlFlow::Break;

#[test]
fn large_states_fit_the_stack_of_a_thread_and_a_small_limit() {
    type Large = [u8; 1 << 16];
    let ring = from_fn(|state: &Large, emit| {
        [1, 255].iter().for_each(|&by| emit((), [state[0].wrapping_add(by); 1 << 16]))
    });
    let mut search = Search::new(Reversible(ring)).with_memory_limit(16 << 20);
    let (start, is_goal) = (|| vec![[0; 1 << 16]], |state: &Large| state[0] == 20);
    std::thread::scope(|scope| {
        let on_a_thread = scope.spawn(|| {
            [
                search.path(start(), is_goal).unwrap(),
                search.path_between([0; 1 << 16], [20; 1 << 16]).unwrap(),
                search.astar(start(), |()| 1, |_| 0, is_goal).unwrap().map(|found| found.1),
                search.idastar(start(), |()| 1, |_| 0, is_goal).unwrap().map(|found| found.1),
            ]
        });
        assert_eq!(on_a_thread.join().unwrap().map(|path| path.unwrap().distance()), [20; 4]);
    });
}

#[test]
fn space_that_is_finite_only_up_to_symmetry_ends() {
    let endless = from_fn(|&n: &u64, emit| emit((), n + 1));
    let mut search = Search::new(endless).with_symmetry(|n| n % 5);
    assert_eq!(search.layer_sizes([7]), Ok(vec![1; 5]));
    assert_eq!(search.idastar([7], |()| 0, |_| 0, |_| false), Ok(None));
}

#[test]
fn borrowed_rules_go_backwards_too() {
    let ring = Reversible(from_fn(|&at: &u8, emit| {
        [1, 8].into_iter().for_each(|by| emit((), (at + by) % 9))
    }));
    let path = Search::new(&ring).path_between(0, 4).unwrap().unwrap();
    assert_eq!(path.states(), [0, 1, 2, 3, 4]);
}

#[test]
fn bound_that_knows_only_the_start_costs_no_more_than_none() {
    let grid = from_fn(|&(x, y): &(u32, u32), emit| {
        for (x, y) in [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))] {
            if x.max(y) < 60 {
                emit((), (x, y));
            }
        }
    });
    let (mut search, bound) =
        (Search::new(grid), |&cell: &(u32, u32)| if cell == (0, 0) { 118 } else { 0 });
    assert_eq!(
        search.astar([(0, 0)], |()| 1, bound, |&cell| cell == (59, 59)).unwrap().unwrap().0,
        118
    );
    assert!(search.progress().expanded <= 3600);
}

#[test]
fn limits_on_the_cost_are_inclusive_and_the_lower_one_is_named() {
    let (price, far) = (u32::MAX, 2 * u64::from(u32::MAX));
    let line = &from_fn(|&n: &u32, emit| emit((), n + 1));
    for query in 0..4 {
        let ask = |price: u32, depth: Option<u32>, cost: Option<u64>| {
            let mut search = Search::new(line);
            let mut packed = search_core::Search::new(search_core::from_fn(9, |n| [((), n + 1)]));
            if let Some(depth) = depth {
                (search, packed) = (search.with_max_depth(depth), packed.with_max_depth(depth));
            }
            if let Some(cost) = cost {
                (search, packed) = (search.with_max_cost(cost), packed.with_max_cost(cost));
            }
            let found = match query {
                0 => search.cheapest_path([0], |()| price, |&n| n == 2),
                1 => search.astar([0], |()| price, |_| 0, |&n| n == 2),
                2 => search.idastar([0], |()| price, |_| 0, |&n| n == 2),
                _ => packed.cheapest_path([0], |()| price, |n| n == 2),
            };
            found.map(|found| found.unwrap().0)
        };
        assert_eq!((ask(price, None, Some(far)), ask(5, Some(10), None)), (Ok(far), Ok(10)));
        assert!(
            matches!(ask(price, None, Some(far - 1)), Err(Error::CostLimit { limit, .. }) if limit == far - 1)
        );
        assert!(matches!(ask(5, Some(9), Some(10)), Err(Error::DepthLimit { limit: 9, .. })));
        assert!(matches!(ask(5, Some(10), Some(9)), Err(Error::CostLimit { limit: 9, .. })));
    }
}

#[test]
fn value_that_owns_memory_is_cloned_only_along_moves() {
    let chain = from_fn(|&at: &u32, emit| (at..1000).take(1).for_each(|at| emit((), at + 1)));
    let (large, mut most_copies) = (std::rc::Rc::new(()), 0);
    let value_of = |&at: &u32, _: &[_]| {
        most_copies = std::rc::Rc::strong_count(&large).max(most_copies);
        (at == 1000).then(|| large.clone())
    };
    let values = Search::new(chain).values([0], value_of).unwrap();
    assert!(values[&1000].is_some() && values[&0].is_none() && most_copies == 3);
}

#[test]
fn costs_of_every_integer_type_are_taken() {
    let mut search = Search::new(from_fn(|&n: &u8, emit| emit((), n + 1)));
    let costs = [
        search.costs_within([0], |()| 7u8, 14),
        search.costs_within([0], |()| 7usize, 14),
        search.costs_within([0], |()| 7i128, 14),
    ];
    assert!(costs.iter().all(|costs| costs.as_ref().unwrap()[&2] == 14));
    let past_64_bits = search.costs([0], |()| 1i128 << 64).map(drop);
    assert!(matches!(past_64_bits, Err(Error::CostOverflow { .. })));
}

#[test]
fn endless_game_stops_at_each_limit() {
    let endless = &from_fn(|&n: &u64, emit| emit((), n + 1));
    let ask = |mut search: Search<_>| search.outcome_table([0], |_| None).map(drop);
    let search = || Search::new(endless);
    assert!(matches!(ask(search().with_max_depth(9)), Err(Error::DepthLimit { limit: 9, .. })));
    assert!(matches!(ask(search().with_memory_limit(1 << 20)), Err(Error::MemoryLimit { .. })));
    assert!(matches!(ask(search().with_progress(|_| Break(()))), Err(Error::Cancelled { .. })));
}

#[test]
fn depth_limit_counts_the_moves_from_the_starts() {
    let ring = &from_fn(|&n: &u8, emit| emit((), (n + 1) % 10));
    let ask =
        |depth| Search::new(ring).with_max_depth(depth).outcome_table([0], |_| None).map(drop);
    assert_eq!(ask(9), Ok(()));
    assert!(matches!(ask(8), Err(Error::DepthLimit { limit: 8, .. })));
}

#[test]
fn large_map_of_small_states_finds_each_and_no_other() {
    // Just past a doubling of the table, where it is made compact.
    const COUNT: u32 = 100_000;
    let line = from_fn(|&n: &u32, emit| {
        (n + 1..COUNT).take(2).for_each(|next| emit(3 * (next - n).pow(2), next));
    });
    let mut search = Search::new(line);
    let (distances, costs) = (search.distances([0]).unwrap(), search.costs([0], |it| it).unwrap());
    for n in 0..2 * COUNT {
        assert_eq!(distances.get(&n).copied(), (n < COUNT).then(|| n.div_ceil(2)));
        assert_eq!(costs.get(&n).copied(), (n < COUNT).then(|| 3 * u64::from(n)));
    }
    assert!(costs.iter().map(|(&n, _)| n).eq(0..COUNT));
}

/// A small state that owns no memory, and shares its hash with 99 others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Colliding(u32);

impl std::hash::Hash for Colliding {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (self.0 / 100).hash(hasher);
    }
}

#[test]
fn small_states_whose_hashes_collide_are_told_apart() {
    let switches = from_fn(|on: &Colliding, emit| {
        (0..9).for_each(|bit| emit((), Colliding(on.0 ^ 1 << bit)));
    });
    let mut search = Search::new(search_core::Reversible(switches));
    let distances = search.distances([Colliding(0)]).unwrap();
    let mut perimeter = search.perimeter([Colliding(0)]).unwrap();
    for on in 0..1u32 << 9 {
        assert_eq!(distances[&Colliding(on)], on.count_ones());
        assert_eq!(perimeter.path(Colliding(on)).unwrap().unwrap().distance(), on.count_ones());
    }
}
