//! Answers worked out over hash maps, sharing nothing with the engines.

use super::graph::{Graph, Move};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

pub fn layers(graph: &Graph, starts: &[u32]) -> Vec<BTreeSet<u32>> {
    let (mut layers, mut seen) = (Vec::new(), FxHashSet::default());
    let mut layer: BTreeSet<u32> = starts.iter().copied().collect();
    while !layer.is_empty() {
        seen.extend(layer.iter().copied());
        let next =
            layer.iter().flat_map(|&state| &graph.moves[state as usize]).map(|&(next, _)| next);
        let next = next.filter(|next| !seen.contains(next)).collect();
        layers.push(std::mem::replace(&mut layer, next));
    }
    layers
}

pub fn reversed(graph: &Graph) -> Graph {
    let mut reversed = vec![Vec::new(); graph.moves.len()];
    for (state, moves) in (0..).zip(&graph.moves) {
        moves.iter().for_each(|&(next, cost)| reversed[next as usize].push((state, cost)));
    }
    Graph::new(reversed)
}

/// Each state's distance to the nearest goal.
pub fn remaining(graph: &Graph, goals: &[u32]) -> FxHashMap<u32, u32> {
    let layers = layers(&reversed(graph), goals).into_iter().zip(0..);
    layers.flat_map(|(layer, depth)| layer.into_iter().map(move |state| (state, depth))).collect()
}

/// The one answer, straight from its definition.
pub fn path(
    graph: &Graph,
    starts: &[u32],
    left: &FxHashMap<u32, u32>,
) -> Option<(Vec<u32>, Vec<Move>)> {
    let start =
        *starts.iter().filter(|start| left.contains_key(start)).min_by_key(|start| left[start])?;
    let (mut states, mut moves) = (vec![start], Vec::new());
    for distance in (0..left[&start]).rev() {
        let mut options = graph.moves[states[moves.len()] as usize].iter().enumerate();
        let (place, &(next, cost)) =
            options.find(|(_, (next, _))| left.get(next) == Some(&distance))?;
        states.push(next);
        moves.push((place, cost));
    }
    Some((states, moves))
}

pub fn count(graph: &Graph, starts: &[u32], left: &FxHashMap<u32, u32>) -> u128 {
    let Some(&distance) = starts.iter().filter_map(|start| left.get(start)).min() else { return 0 };
    let mut ways: FxHashMap<u32, u128> = starts.iter().map(|&start| (start, 1)).collect();
    for distance in (0..distance).rev() {
        for (state, count) in std::mem::take(&mut ways) {
            for (next, _) in &graph.moves[state as usize] {
                if left.get(next) == Some(&distance) {
                    let sum = ways.entry(*next).or_default();
                    *sum = sum.saturating_add(count);
                }
            }
        }
    }
    let at_goals = ways.into_iter().filter(|(state, _)| left.get(state) == Some(&0));
    at_goals.fold(0, |sum, (_, count)| sum.saturating_add(count))
}

/// Each reachable state's lowest cost.
pub fn costs(graph: &Graph, starts: &[u32]) -> FxHashMap<u32, u64> {
    let mut costs = FxHashMap::default();
    let mut open: BTreeSet<(u64, u32)> = starts.iter().map(|&start| (0, start)).collect();
    while let Some((cost, state)) = open.pop_first() {
        costs.entry(state).or_insert_with(|| {
            open.extend(
                graph.moves[state as usize].iter().map(|&(to, more)| (cost + u64::from(more), to)),
            );
            cost
        });
    }
    costs
}

/// The moves of every shortest path from `state`, in the order of ties, or the first `most` of them.
pub fn all_paths(
    graph: &Graph,
    state: u32,
    left: &FxHashMap<u32, u32>,
    most: usize,
) -> Vec<Vec<Move>> {
    let Some(&distance) = left.get(&state) else { return Vec::new() };
    let mut paths = vec![(state, Vec::new())];
    for distance in (0..distance).rev() {
        let longer = paths.iter().flat_map(|(state, moves)| {
            let options = graph.moves[*state as usize].iter().enumerate();
            let nearer = options.filter(|(_, (next, _))| left.get(next) == Some(&distance));
            nearer
                .map(move |(place, &(next, cost))| (next, [&moves[..], &[(place, cost)]].concat()))
        });
        paths = longer.take(most).collect();
    }
    paths.into_iter().map(|(_, moves)| moves).collect()
}
