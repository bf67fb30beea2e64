//! The sparse `outcome_table` on the same random games.

use super::{forced, forced_with, forms, Form, StateOf, Text, Unpacked};
use crate::sparse::{from_fn, Search};
use crate::tests::closures::Ending;
use crate::tests::games::{for_random_games, line_with_hub, Game};
use crate::tests::graph::Graph;
use crate::tests::naive;
use crate::Outcome;
use std::collections::BTreeSet;

const NO_ENDING: Ending<u32> = &|_| None;

/// The positions in play that `starts` lead to.
fn reached(game: &Game, starts: &[u32]) -> BTreeSet<u32> {
    let in_play = |state: &u32| game.endings[*state as usize].is_none();
    let moves = (0..)
        .zip(&game.graph.moves)
        .map(|(at, all)| if in_play(&at) { all.clone() } else { vec![] });
    naive::layers(&Graph::new(moves.collect()), starts)
        .into_iter()
        .flatten()
        .filter(in_play)
        .collect()
}

pub fn check<T: Form>(state_of: StateOf<T>, game: &Game, starts: &[u32]) {
    let (reached, mut orders) = (reached(game, starts), Vec::new());
    let ending: Ending<T> = &|at| game.endings[at.number() as usize];
    for (mut search, reads) in
        forced_with(state_of, &game.graph).into_iter().zip([0, 1, 16, 1 << 10])
    {
        search.budget.tuning.reads_per_move = reads;
        let table = search.outcome_table(forms(state_of, starts), ending).unwrap();
        for (state, &outcome) in (0..).zip(&game.outcomes) {
            let is_known = reached.contains(&state) || game.endings[state as usize].is_some();
            assert_eq!(
                table.outcome(&state_of(state)),
                is_known.then_some(outcome),
                "state {state}"
            );
            let best = table.best_move(&state_of(state)).map(|(step, next)| (step, next.number()));
            assert_eq!(best, game.best_move(state).filter(|_| is_known));
        }
        assert!(table.iter().all(|(at, outcome)| game.outcomes[at.number() as usize] == outcome));
        assert_eq!(table.iter().len(), reached.len());
        orders.push(Vec::from_iter(table.iter().map(|(at, _)| at.number())));
    }
    assert!(orders.iter().all(|order| *order == orders[0]));
}

#[test]
fn every_engine_agrees_with_iteration() {
    for_random_games(300, |game, rng| {
        let starts = game.graph.some_states(rng);
        let kinds = if game.outcomes.len() > 300 { 2 } else { 3 };
        match rng.usize(..kinds) {
            0 => check(u32::of, game, &starts),
            1 => check(Text::of, game, &starts),
            _ => check(Text::colliding, game, &starts),
        }
    });
}

/// Each position has three images, and a move turns the image by its place among the moves.
#[test]
fn best_move_under_symmetry_is_a_real_move() {
    for_random_games(100, |game, rng| {
        let images = from_fn(|&(state, image): &(u32, usize), emit| {
            for (place, &(next, _)) in game.graph.moves[state as usize].iter().enumerate() {
                emit(place, (next, (image + place) % 3));
            }
        });
        let (start, mut search) =
            (game.graph.any_state(rng), Search::new(images).with_symmetry(|at| (at.0, 0)));
        let table = search.outcome_table([(start, 1)], |at| game.endings[at.0 as usize]).unwrap();
        let reached = reached(game, &[start]);
        assert!(table.iter().len() == reached.len() && table.iter().all(|(at, _)| at.1 == 0));
        for state in reached {
            assert_eq!(table.outcome(&(state, 2)), Some(game.outcomes[state as usize]));
            let best =
                game.best_move(state).map(|((place, _), next)| (place, (next, (2 + place) % 3)));
            assert_eq!(table.best_move(&(state, 2)), best);
        }
    });
}

#[test]
fn long_game_with_a_hub_takes_linear_work() {
    let graph = &line_with_hub(400_000);
    let [mut search, ..] = forced::<u32>(graph);
    assert_eq!(
        search.outcome_table([400_000], NO_ENDING).unwrap().outcome(&400_000),
        Some(Outcome::Loss(400_000))
    );
    assert!(search.progress().expanded < 10 * 400_000);
}

#[test]
fn moves_are_on_the_accounts() {
    let dense = Graph::listing(1000, |_| (0..1000).map(|next| (next, 1)));
    let mut search = Search::new(Unpacked::new(&dense));
    assert_eq!(search.outcome_table([0], NO_ENDING).unwrap().iter().len(), 1000);
    assert!((4_000_000..12_000_000).contains(&search.budget.peak), "{}", search.budget.peak);
}
