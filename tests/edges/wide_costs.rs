//! Costs that are negative, or add up past 64 bits, in every query that takes them.

use fastrand::Rng;
use search_core::{from_fn, sparse, Error, Search, Space};

/// Each state's moves, as the next state and an index into the prices.
type Graph = Vec<Vec<(u32, usize)>>;

/// A move is its index into the prices.
fn packed(graph: &Graph) -> Search<impl Space<Move = usize> + '_> {
    let moves = |from: u32| graph[from as usize].iter().map(|&(to, index)| (index, to));
    Search::new(from_fn(graph.len() as u64, moves))
}

/// What each query makes of the lowest cost from state 0 to `goal`. IDA* comes last.
fn answers(graph: &Graph, prices: &[i128], goal: u32) -> [Result<Option<u64>, Error>; 6] {
    let price = |index: usize| prices[index];
    let mut packed = packed(graph);
    let mut sparse = sparse::Search::new(sparse::from_fn(|&from: &u32, emit| {
        graph[from as usize].iter().for_each(|&(to, index)| emit(index, to));
    }));
    let (is_goal, cost) =
        (|&state: &u32| state == goal, |found: Option<(u64, _)>| found.map(|it| it.0));
    [
        packed.cheapest_path([0], price, |state| state == goal).map(cost),
        packed.astar([0], price, |_| 0, |state| state == goal).map(cost),
        sparse.cheapest_path([0], price, is_goal).map(cost),
        sparse.astar([0], price, |_| 0, is_goal).map(cost),
        sparse.solutions([0], price, |_| 0, is_goal).map(|all| all.map(|all| all.cost())),
        sparse.idastar([0], price, |_| 0, is_goal).map(cost),
    ]
}

/// Bellman and Ford's search, in 128 bits.
fn totals(graph: &Graph, prices: &[i128]) -> Vec<Option<i128>> {
    let mut totals = vec![None; graph.len()];
    totals[0] = Some(0);
    for from in (0..graph.len()).cycle().take(graph.len().pow(2)) {
        let Some(before) = totals[from] else { continue };
        for &(to, index) in &graph[from] {
            let total = before + prices[index];
            let best = totals[to as usize].get_or_insert(total);
            *best = total.min(*best);
        }
    }
    totals
}

#[test]
fn total_is_exact_or_an_overflow() {
    let prices = [1, 7, 5_000_000_000, 1 << 50, (1 << 62) + 3, (1 << 63) + 5, 1 << 64];
    let mut overflows = 0;
    for seed in 0..2000 {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let size = rng.u32(1..10);
        let moves = |_| (0..rng.usize(..4)).map(|_| (rng.u32(..size), rng.usize(..7))).collect();
        let graph = &Graph::from_iter((0..size).map(moves));
        let (totals, goal) = (totals(graph, &prices), rng.u32(..size));
        let Some(total) = totals[goal as usize] else { continue };
        for answer in answers(graph, &prices, goal) {
            match u64::try_from(total) {
                Ok(total) => assert_eq!(answer, Ok(Some(total))),
                Err(_) => assert!(matches!(answer, Err(Error::CostOverflow { .. })), "{answer:?}"),
            }
        }
        let all_fit = totals.iter().flatten().all(|&total| total <= u64::MAX.into());
        match packed(graph).costs([0], |index| prices[index]) {
            Ok(map) => assert!(
                (0..size).all(|it| map.get(it).map(|&cost| cost.into()) == totals[it as usize])
            ),
            Err(error) => assert!(matches!(error, Error::CostOverflow { .. }) && !all_fit),
        }
        overflows += u32::from(!all_fit);
    }
    assert!(overflows > 100);
}

#[test]
fn lowest_of_very_many_wide_offers_is_kept() {
    // Each offer is lower than the last, and they are enough for a queue to drop its repeats.
    const OFFERS: usize = 100_000;
    let prices = Vec::from_iter((0..OFFERS).rev().map(|rank| (1 << 62) + ((rank as i128) << 33)));
    let offers = (0..OFFERS).map(|index| (1 + index as u32 % 2, index)).collect();
    let graph = &vec![offers, vec![(3, 7)], vec![(3, 0)], vec![]];
    let lowest = totals(graph, &prices)[3].map(|total| total as u64);
    assert_eq!(answers(graph, &prices, 3), [Ok(lowest); 6]);
}

#[test]
fn greatest_total_is_no_overflow() {
    let line = &vec![vec![(1, 0)], vec![(2, 1)], vec![]];
    let prices = [i128::from(u64::MAX) - 9, 9];
    let [exact @ .., deepening] = answers(line, &prices, 2);
    assert_eq!(exact, [Ok(Some(u64::MAX)); 5]);
    assert!(matches!(deepening, Err(Error::CostOverflow { .. })));
    let costs = packed(line).costs([0], |index| prices[index]).unwrap();
    assert_eq!(costs.get(2), Some(&u64::MAX));
}

#[test]
fn negative_cost_is_refused_even_on_a_move_back() {
    let line = &vec![vec![(1, 0)], vec![(0, 1), (2, 0)], vec![]];
    let table = packed(line).cost_table([0], |index| 1 - 2 * index as i8, 1, |_| 0);
    for answer in answers(line, &[1, -1], 2).into_iter().chain([table.map(|_| None)]) {
        assert!(matches!(answer, Err(Error::NegativeCost { .. })), "{answer:?}");
    }
}
