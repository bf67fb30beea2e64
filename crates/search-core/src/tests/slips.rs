//! Rules with one broken move never make a query panic, and right rules are never refused.

use super::closures::{on_answer, packed_goal_test, PackedEnding};
use super::graph::{for_random_graphs, forced, Graph};
use super::sparse::Unpacked;
use crate::{Error, Outcome};
use fastrand::Rng;

/// Asks every query that leans on predecessors, with the checks or with their calls used up.
fn ask_all(graph: &Graph, rng: &mut Rng) -> Vec<Result<(), Error>> {
    let (start, goal) = (graph.any_state(rng), graph.any_state(rng));
    let ending: PackedEnding = &|state| (state % 7 == goal % 7).then_some(Outcome::Loss(state % 3));
    let (is_unchecked, mut outcomes) = (rng.bool(), Vec::new());
    for mut search in forced(graph) {
        search.budget.tuning.skips_samples = is_unchecked;
        let table = search.distance_table([goal]);
        outcomes.extend([
            table.and_then(|table| {
                table.paths(graph, start).take(3).try_for_each(|it| it.map(drop))
            }),
            search.path([start], packed_goal_test(&|state| state == goal)).map(drop),
            search.count_paths([start], packed_goal_test(&|state| state == goal)).map(drop),
            search.path_between(start, goal).map(drop),
            search.count_between(start, goal).map(drop),
            search.paths_between(
                &[(start, goal), (goal, start), (0, goal)],
                on_answer(&mut |_, _| ()),
            ),
            search.dead_ends([start], packed_goal_test(&|state| state == goal)).map(drop),
            search.distances([start]).map(drop),
            search.regions([start, goal]).map(drop),
            search.outcome_table(ending).map(|table| _ = table.best_move(graph, start)),
        ]);
    }
    let mut search = crate::sparse::Search::new(Unpacked::<u32>::new(graph));
    search.budget.tuning.skips_samples = is_unchecked;
    outcomes.push(search.path_between(start, goal).map(drop));
    let perimeter = search.with_max_depth(5).perimeter([goal]).and_then(|mut it| it.path(start));
    outcomes.push(perimeter.map(drop));
    outcomes.retain(|outcome| !matches!(outcome, Err(Error::DepthLimit { .. })));
    outcomes
}

fn small_graph(rng: &mut Rng) -> Graph {
    let size = rng.u32(2..40);
    let moves = |_| (0..rng.usize(..4)).map(|_| (rng.u32(..size), 1)).collect();
    Graph::new((0..size).map(moves).collect())
}

/// Changes one move, and leaves the predecessors as they were.
fn break_one_move(graph: &mut Graph, rng: &mut Rng) {
    let (state, other) = (graph.any_state(rng), graph.any_state(rng));
    let moves = &mut graph.moves[state as usize];
    match (rng.u8(..3), moves.last_mut()) {
        (0, Some(last)) => last.0 = other,
        (1, Some(_)) => _ = moves.pop(),
        _ => moves.push((other, 1)),
    }
}

#[test]
fn one_broken_move_gives_an_answer_or_an_error() {
    let mut refused = 0;
    for seed in 0..600 {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let mut graph = if seed % 20 == 0 { Graph::random(rng) } else { small_graph(rng) };
        break_one_move(&mut graph, rng);
        for error in ask_all(&graph, rng).into_iter().filter_map(Result::err) {
            assert!(matches!(error, Error::BadRules { .. }), "{error}");
            refused += 1;
        }
    }
    assert!(refused > 3000);
}

#[test]
fn right_rules_are_never_refused() {
    for_random_graphs(30, |large, rng| {
        let small = Vec::from_iter((0..10).map(|_| small_graph(rng)));
        for graph in small.iter().chain([large]) {
            ask_all(graph, rng).into_iter().for_each(Result::unwrap);
        }
    });
}
