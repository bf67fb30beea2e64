//! Values and counts over all paths, against plain recursion.

use super::graph::{Graph, Move};
use super::sparse::forced;
use crate::Error;
use fastrand::Rng;
use std::collections::{HashMap, HashSet};

/// A value that depends on the state, on each move and on their order.
fn mixed(state: u32, after: &[(Move, u64)]) -> u64 {
    after.iter().fold(state.into(), |sum: u64, &((place, cost), value)| {
        (sum ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(place as u32 + cost)
    })
}

type ValueOf<'a, V> = dyn Fn(u32, &[(Move, V)]) -> V + 'a;

/// `None` on meeting a cycle. A state in `known` with no value is being worked out.
fn recurse<V: Copy>(
    moves: &dyn Fn(u32) -> Vec<(u32, u32)>,
    value_of: &ValueOf<V>,
    known: &mut HashMap<u32, Option<V>>,
    state: u32,
) -> Option<V> {
    if let Some(&value) = known.get(&state) {
        return value;
    }
    known.insert(state, None);
    let mut after = Vec::new();
    for (place, (next, cost)) in moves(state).into_iter().enumerate() {
        after.push(((place, cost), recurse(moves, value_of, known, next)?));
    }
    known.insert(state, Some(value_of(state, &after)));
    known[&state]
}

/// Moves lead on in a shuffled order of the states, but in one graph of three, a few lead anywhere.
fn nearly_acyclic(rng: &mut Rng) -> Graph {
    let (size, degree) = (rng.usize(1..120), [2, 4, 90][rng.usize(..3)]);
    let (mut names, strays) = (Vec::from_iter(0..size as u32), [0, 0, 2][rng.usize(..3)]);
    rng.shuffle(&mut names);
    let mut moves = vec![Vec::new(); size];
    for place in 0..size - 1 {
        for _ in 0..rng.usize(..=degree) {
            moves[names[place] as usize].push((names[rng.usize(place + 1..size)], rng.u32(..9)));
        }
    }
    (0..strays).for_each(|_| moves[rng.usize(..size)].push((rng.u32(..size as u32), 0)));
    Graph::new(moves)
}

#[test]
fn values_and_counts_are_those_of_recursion() {
    let mut cycles = 0;
    for seed in 0..1500 {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let graph = &nearly_acyclic(rng);
        let (starts, goals) = (graph.some_states(rng), graph.some_states(rng));
        let [mut search, ..] = forced::<u32>(graph);
        search.budget.tuning.moves_slack = [0, 1 << 15][rng.usize(..2)];

        let (mut known, all) = (HashMap::new(), |state: u32| graph.moves[state as usize].clone());
        let is_acyclic = starts.iter().all(|&it| recurse(&all, &mixed, &mut known, it).is_some());
        match search.values(starts.clone(), |&state, after| mixed(state, after)) {
            Ok(map) => {
                assert!(is_acyclic && map.len() == known.len());
                let mut earlier = HashSet::new();
                for (state, &value) in map.iter() {
                    assert_eq!((Some(value), value), (known[state], map[state]));
                    assert!(all(*state).iter().all(|(next, _)| earlier.contains(next)));
                    assert!(earlier.insert(*state));
                }
            }
            Err(error) => assert!(error == Error::Cycle && !is_acyclic),
        }
        cycles += u32::from(!is_acyclic);

        let up_to_goals = |state| if goals.contains(&state) { Vec::new() } else { all(state) };
        let ways = |state, after: &[(Move, u128)]| {
            after
                .iter()
                .fold(goals.contains(&state).into(), |sum: u128, it| sum.saturating_add(it.1))
        };
        let (mut known, distinct) = (HashMap::new(), HashSet::<u32>::from_iter(starts.clone()));
        let expected = distinct.into_iter().try_fold(0u128, |sum, start| {
            Some(sum.saturating_add(recurse(&up_to_goals, &ways, &mut known, start)?))
        });
        let count = search.count_all_paths(starts, |state| goals.contains(state));
        assert_eq!(count, expected.map(Into::into).ok_or(Error::Cycle));
    }
    assert!(cycles > 100);
}

#[test]
fn dense_graph_takes_memory_for_its_states() {
    let later =
        crate::sparse::from_fn(|&at: &u32, emit| (at + 1..4000).rev().for_each(|to| emit((), to)));
    let mut search = crate::sparse::Search::new(later);
    let longest = |_: &u32, after: &[((), u32)]| after.iter().map(|it| it.1 + 1).max().unwrap_or(0);
    assert_eq!(search.values([0], longest).unwrap()[&0], 3999);
    // Its moves take 32 MB.
    assert!(search.budget.peak < 10 << 20);
    assert_eq!(search.with_memory_limit(1 << 20).values([0], longest).unwrap()[&0], 3999);
}
