//! Pairs that share their work get the answers and the errors of single searches.

use super::closures::on_answer;
use super::engines::parts;
use super::graph::Graph;
use super::naive;
use crate::budget::Budget;
use crate::packed::Batch;
use crate::{Error, Search};
use fastrand::Rng;

/// Most states have `degree` moves, which go up to `reach` states ahead.
fn graph(size: u32, degree: usize, reach: u32, rng: &mut Rng) -> Graph {
    let moves = (0..size).map(|state| {
        let count = if rng.u8(..8) == 0 { rng.usize(..=degree) } else { degree };
        (0..count).map(|_| ((state + rng.u32(..=reach)) % size, 0)).collect()
    });
    Graph::new(moves.collect())
}

fn pairs(graph: &Graph, goals: usize, starts: usize, rng: &mut Rng) -> Vec<(u32, u32)> {
    let goals: Vec<u32> = (0..goals).map(|_| graph.any_state(rng)).collect();
    goals.repeat(starts).into_iter().map(|goal| (graph.any_state(rng), goal)).collect()
}

fn check(graph: &Graph, pairs: &[(u32, u32)]) {
    let mut answers = vec![Vec::new(); pairs.len()];
    Search::new(graph)
        .paths_between(pairs, on_answer(&mut |index, path| answers[index].push(parts(path))))
        .unwrap();
    let mut tables = std::collections::HashMap::new();
    for (&(start, goal), answers) in pairs.iter().zip(answers) {
        let left = tables.entry(goal).or_insert_with(|| naive::remaining(graph, &[goal]));
        assert_eq!(answers, [naive::path(graph, &[start], left)]);
    }
}

#[test]
fn every_width_and_shape() {
    let rng = &mut Rng::with_seed(1);
    for degree in [1, 2, 3, 4, 5, 8, 9] {
        for (size, reach) in [(1, 1), (9, 9), (64, 5), (400, 30), (400, 400)] {
            let graph = graph(size, degree, reach, rng);
            check(&graph, &pairs(&graph, 500, 2, rng));
        }
    }
}

#[test]
fn both_sides_of_the_size_limit() {
    let rng = &mut Rng::with_seed(2);
    for (size, is_shared) in [(1 << 14, true), ((1 << 14) + 1, false), (70_000, false)] {
        let graph = graph(size, 4, size, rng);
        let pairs = pairs(&graph, 2, size as usize / 15, rng);
        assert_eq!(
            Batch::<_, 4>::plan(&graph, &mut Budget::default(), &pairs).is_some(),
            is_shared
        );
        check(&graph, &pairs);
    }
}

#[test]
fn well_connected_space_leaves_no_pair_over() {
    let (rng, budget) = (&mut Rng::with_seed(3), &mut Budget::default());
    let graph = Graph::new(
        (0..5000)
            .map(|state| (1..5).map(|step| ((state * 4 + step) % 5000, 0)).collect())
            .collect(),
    );
    let pairs = pairs(&graph, 600, 2, rng);
    let batch = Batch::<_, 4>::plan(&graph, budget, &pairs).unwrap();
    assert!(batch.answer_most(budget, &pairs, on_answer(&mut |_, _| ())).unwrap().is_empty());
}

#[test]
fn errors_are_not_hidden() {
    let ring = |last_target| Graph::new([1, 2, last_target].map(|next| vec![(next, 0)]).to_vec());
    let outcome = |search: Search<&Graph>, pair| {
        { search }.paths_between(&[pair; 9], on_answer(&mut |_, _| ()))
    };
    for state in [3, 4, 1 << 16] {
        let error = Err(Error::OutOfRange { state, state_count: 3 });
        assert_eq!(outcome(Search::new(&ring(state)), (2, 0)), error);
        assert_eq!(outcome(Search::new(&ring(0)), (state, 0)), error);
        assert_eq!(outcome(Search::new(&ring(0)), (0, state)), error);
    }
    let cut_short = outcome(Search::new(&ring(0)).with_max_depth(1), (0, 2));
    assert!(matches!(cut_short, Err(Error::DepthLimit { .. })));
}
