//! The solvers' table, shared by threads from the first position on.

use super::{Form, StateOf};
use crate::sparse::{from_fn, Search};
use crate::Turn;
use fastrand::Rng;

/// Compares the scores of a random game of `size` positions with minimax.
pub(in crate::tests) fn check<T: Form>(state_of: StateOf<T>, rng: &mut Rng, size: usize) {
    let (mut moves, mut scores) = (vec![Vec::new()], vec![0]);
    for position in 1..size {
        let mut any = || (rng.i32(0..4), rng.usize(position.saturating_sub(size / 3)..position));
        // A few have moves enough to be sorted, and looked up in several batches.
        let count = if position % 8 == 3 { 20 } else { 3 };
        let own = Vec::from_iter((0..count).map(|_| any()));
        scores.extend(own.iter().map(|&(points, next)| points - scores[next]).max());
        moves.push(own);
    }
    let game = from_fn(|state: &T, emit| {
        for &(points, next) in &moves[state.number() as usize] {
            emit(points, state_of(next as u32));
        }
    });
    let mut search = Search::new(game).with_threads(rng.usize(2..=3));
    let tuning = &mut search.budget.tuning;
    (tuning.shared_width, tuning.turn_length) = (0, rng.u64(..32));
    // Half of the tables overflow.
    if rng.bool() {
        tuning.max_entries = size as u64 / 4;
    }
    // With bounds, the plain search does not finish so small a game before the threads begin.
    let mut solver = search.score_solver(Turn::Ends, |_| None).with_bounds(|_| i32::MIN..=i32::MAX);
    for position in [size / 2, size - 1, size - 2] {
        assert_eq!(solver.score(&state_of(position as u32)), Ok(scores[position]));
    }
}
