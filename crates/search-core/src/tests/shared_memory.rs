//! Every engine that shares memory among threads, on inputs small enough for Miri and shuttle.

use super::games::{self, Game};
use super::graph::{forced, Graph};
use super::naive;
use super::sparse::{self, Form, Text};
use fastrand::Rng;

/// Under shuttle, each seed has a schedule of its own.
fn for_seeds(check: fn(u64)) {
    #[cfg(shuttle)]
    super::scheduler::for_random_schedules(500, check);
    #[cfg(not(shuttle))]
    (0..if cfg!(miri) { 1 } else { 20 }).for_each(check);
}

fn small_graph(rng: &mut Rng, size: u32) -> Graph {
    Graph::new((0..size).map(|_| (0..3).map(|_| (rng.u32(..size), 1)).collect()).collect())
}

#[test]
fn rounds() {
    for_seeds(|seed| {
        sparse::rounds::check_scattered(u32::of, seed, if cfg!(miri) { 20 } else { 150 });
        sparse::rounds::check_scattered(Text::colliding, seed, if cfg!(miri) { 12 } else { 40 });
    });
}

#[test]
fn packed_layers() {
    for_seeds(|seed| {
        let graph = &small_graph(&mut Rng::with_seed(seed), 100);
        let sizes = Vec::from_iter(naive::layers(graph, &[0]).iter().map(|it| it.len() as u64));
        for mut search in forced(graph) {
            assert_eq!(search.layer_sizes([0]).unwrap(), sizes);
        }
    });
}

#[test]
fn both_games() {
    for_seeds(|seed| {
        let game = &Game::of_size(&mut Rng::with_seed(seed), 130);
        games::check(game);
        sparse::games::check(u32::of, game, &[129, 64, 7]);
    });
}

#[test]
fn subtrees_and_filters() {
    for_seeds(|seed| {
        let rng = &mut Rng::with_seed(seed);
        sparse::perimeter::check(u32::of, &small_graph(rng, 30), rng);
        (0..4).for_each(|_| sparse::costs::check_idastar(u32::of, rng));
    });
}

#[test]
fn solvers() {
    for_seeds(|seed| {
        let rng = &mut Rng::with_seed(seed);
        sparse::solvers::check(u32::of, rng, if cfg!(miri) { 20 } else { 60 });
        for state_of in [Text::of, Text::colliding] {
            sparse::solvers::check(state_of, rng, 20);
        }
    });
}
