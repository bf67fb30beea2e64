//! The layers of a grid, which a small space lists with a byte for each state.

use super::closures::{packed_goal_test, PackedGoal};
use super::engines::parts;
use super::graph::Graph;
use super::naive;
use crate::{Error, Search};
use fastrand::Rng;
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::sync::Arc;

/// A square with its opposite sides joined, and a rock in about one cell in eight.
fn torus(side: u32, rng: &mut Rng) -> Graph {
    let size = side * side;
    let is_open = Vec::from_iter((0..size).map(|_| rng.u32(..8) > 0));
    Graph::listing(size, |at| {
        let beside = [1, side, size - 1, size - side].map(|step| (at + step) % size);
        beside.into_iter().filter(|&to| is_open[to as usize]).map(|to| (to, 1))
    })
}

#[test]
fn answers_and_limits_on_grids() {
    for seed in 0..60 {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let mut moves = torus(rng.u32(30..70), rng).moves;
        let size = moves.len() as u32;
        // A hub makes a layer that finds no room, or that is too wide.
        if rng.bool() {
            moves[rng.usize(..size as usize)].extend((0..size).step_by(2).map(|to| (to, 1)));
        }
        let graph = &Graph::new(moves);
        let starts = vec![graph.any_state(rng)];
        let layers = naive::layers(graph, &starts);
        let depth = rng.usize(layers.len() / 2..layers.len());
        let goals = Vec::from_iter(layers[depth].iter().copied().skip(layers[depth].len() / 2));
        let is_goal: PackedGoal = &|state| goals.binary_search(&state).is_ok();
        let (path, depth) =
            (naive::path(graph, &starts, &naive::remaining(graph, &goals)), depth as u32);

        let mut search = Search::new(graph);
        search.budget.tuning.thin_width = [100, 4096][rng.usize(..2)];
        search.budget.tuning.states_per_chunk = [0; 2];
        let sizes = Vec::from_iter(layers.iter().map(|layer| layer.len() as u64));
        assert_eq!(search.layer_sizes(starts.clone()), Ok(sizes.clone()));
        let progress = search.budget.progress();
        assert_eq!(progress.depth as usize, layers.len() - 1);
        assert!(progress.expanded >= sizes.iter().sum());

        let within = rng.u32(..=depth);
        let map = search.distances_within(starts.clone(), within).unwrap();
        let near = layers
            .iter()
            .zip(0..=within)
            .flat_map(|(layer, depth)| layer.iter().map(move |&state| (state, depth)));
        assert_eq!(
            BTreeSet::from_iter(map.iter().map(|(state, &depth)| (state, depth))),
            BTreeSet::from_iter(near)
        );

        let mut search = search.with_max_depth(depth);
        assert_eq!(search.distance(starts.clone(), is_goal), Ok(Some(depth)));
        assert_eq!(parts(search.path(starts.clone(), is_goal).unwrap().as_ref()), path);
        for limit in [depth * 3 / 4, depth.saturating_sub(1)].into_iter().filter(|&it| it < depth) {
            search = search.with_max_depth(limit);
            let cut_short = search.distance(starts.clone(), is_goal);
            assert!(matches!(cut_short, Err(Error::DepthLimit { limit: at, .. }) if at == limit));
        }
    }
}

#[test]
fn regions_before_and_after_the_run() {
    let side = 48;
    // Three rings of rows, each of them a cylinder, with no way from one to another.
    let ring_of = |at: u32| (at / side).div_ceil(22);
    let graph = &Graph::listing(side * 45, |at| {
        let (row, column) = (at - at % side, at % side);
        let beside = [row + (column + 1) % side, row + (column + side - 1) % side, at + side];
        let beside = beside.into_iter().chain(at.checked_sub(side));
        beside.filter(move |&to| to < side * 45 && ring_of(to) == ring_of(at)).map(|to| (to, 1))
    });
    let regions = Search::new(graph).regions(Vec::from_iter(0..side * 45)).unwrap();
    let sorted = regions.into_iter().map(|region| Vec::from_iter(BTreeSet::from_iter(region)));
    assert!(sorted.eq([0..side, side..23 * side, 23 * side..45 * side].map(Vec::from_iter)));
}

/// Only a run that gets to the last few states undoes a layer, and so has all of it expanded twice.
#[test]
fn sizes_of_layers_do_not_cut_the_run_short() {
    let graph = &torus(120, &mut Rng::with_seed(4)).watched();
    let layers = naive::layers(graph, &[0]);
    let mut search = Search::new(graph);
    search.budget.tuning.corridor_depth = u32::MAX;
    assert_eq!(search.layer_sizes([0]).unwrap().len(), layers.len());
    let [mut asked, _] = graph.take_asked();
    asked.sort();
    let is_repeated = |state: &u32| {
        asked.get(asked.partition_point(|earlier| earlier < state) + 1) == Some(state)
    };
    let redone = layers.iter().skip(30).position(|layer| layer.iter().all(is_repeated));
    assert!(30 + redone.unwrap() > layers.len() - 10, "{redone:?} of {}", layers.len());
}

/// Layers of these `widths`, each state with moves into the next.
fn layered(widths: &[u32]) -> Graph {
    let mut moves = Vec::new();
    for (depth, &width) in widths.iter().enumerate() {
        let next_layer = moves.len() as u32 + width;
        let next_width = widths.get(depth + 1).copied().unwrap_or(0);
        for place in 0..width {
            let places = (place..next_width).step_by(width as usize);
            moves.push(Vec::from_iter(places.map(|place| (next_layer + place, 1))));
        }
    }
    Graph::new(moves)
}

#[test]
fn progress_is_reported_inside_long_layers() {
    let widening = (0..230).map(|depth| (100.0 * 1.2f64.powi(depth - 200).max(1.0)) as u32);
    for widths in [vec![16_384; 12], Vec::from_iter(widening)] {
        let graph = Arc::new(layered(&widths).watched());
        let watched = graph.clone();
        let mut search = Search::new(&*graph).with_progress(move |_| {
            let [asked, _] = watched.take_asked();
            assert!(asked.len() < 10_000, "{} states with no report", asked.len());
            ControlFlow::Continue(())
        });
        search.budget.tuning.thin_width = usize::MAX;
        let starts = Vec::from_iter(0..widths[0]);
        assert_eq!(search.distance(starts, packed_goal_test(&|_| false)), Ok(None));
        assert!(graph.take_asked()[0].len() < 10_000);
    }
}

#[test]
fn panic_in_a_run_leaves_nothing_behind() {
    let graph = &torus(100, &mut Rng::with_seed(5));
    let layers = naive::layers(graph, &[0]);
    let mut search = Search::new(graph);
    let panics: PackedGoal = &|state| layers[70].contains(&state) && panic!("on purpose");
    assert!(catch_unwind(AssertUnwindSafe(|| search.distance(vec![0], panics))).is_err());
    let sizes = Vec::from_iter(layers.iter().map(|layer| layer.len() as u64));
    assert_eq!(search.layer_sizes([0]), Ok(sizes));
}

#[test]
fn state_out_of_range_is_named_at_any_depth() {
    let sound = torus(41, &mut Rng::with_seed(1));
    let state = sound.moves.len() as u32;
    for layer in naive::layers(&sound, &[0]) {
        let mut moves = sound.moves.clone();
        moves[*layer.last().unwrap() as usize].push((state, 1));
        let error = Error::OutOfRange { state, state_count: state.into() };
        assert_eq!(Search::new(&Graph::new(moves)).layer_sizes([0]), Err(error));
    }
}

#[test]
fn cancelled_run_stops_soon_and_leaves_nothing_behind() {
    let graph = &torus(200, &mut Rng::with_seed(2));
    let layers = naive::layers(graph, &[0]);
    let mut search = Search::new(graph).with_progress(|progress| match progress.expanded {
        ..20_000 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    });
    let Err(Error::Cancelled { progress }) = search.path(vec![0], packed_goal_test(&|_| false))
    else {
        panic!("the search was not cancelled");
    };
    let behind = layers[..progress.depth as usize].iter().map(|layer| layer.len() as u64);
    assert!(progress.expanded == behind.sum::<u64>() && progress.expanded < 25_000);
    let is_goal: PackedGoal = &|state| layers[80].contains(&state);
    assert_eq!(search.distance(vec![0], is_goal), Ok(Some(80)));
}

#[test]
fn bytes_are_taken_only_by_a_search_that_goes_far_without_a_limit() {
    let graph = &torus(200, &mut Rng::with_seed(3));
    let layers = naive::layers(graph, &[0]);
    let peak = |mut search: Search<&Graph>, depth: usize| {
        let is_goal: PackedGoal = &|state| layers[depth].contains(&state);
        assert_eq!(search.distance(vec![0], is_goal), Ok(Some(depth as u32)));
        search.budget.peak
    };
    assert!(peak(Search::new(graph), 150) > 40_000);
    assert!(peak(Search::new(graph), 30) < 40_000);
    assert!(peak(Search::new(graph).with_memory_limit(1 << 30), 150) < 40_000);
}
