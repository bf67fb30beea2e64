//! The solvers at their extremes, under limits, and on rules that break their promises.

use search_core::sparse::{from_fn, Search, Space};
use search_core::{Error, Fault, Outcome, Turn};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::Arc;

/// Take from one to `most` coins. A move is how many.
fn coins(most: i32) -> impl Space<State = i32, Move = i32> {
    from_fn(move |&left: &i32, emit| (1..=left.min(most)).for_each(|n| emit(n, left - n)))
}

/// Nim, on the heap. The player to move loses if the heaps' XOR is zero.
fn nim() -> impl Space<State = Vec<u8>, Move = (usize, u8)> {
    from_fn(|heaps: &Vec<u8>, emit| {
        for (heap, &size) in heaps.iter().enumerate() {
            for left in 0..size {
                let mut next = heaps.clone();
                next[heap] = left;
                emit((heap, left), next);
            }
        }
    })
}

/// Unlike a closure, it is one type in every test, so a solver is compiled once for each game.
pub fn no_ending<T, R>(_: &T) -> Option<R> {
    None
}

fn fault_of<T: std::fmt::Debug>(answer: Result<T, Error>) -> Fault {
    match answer {
        Err(Error::BadRules { fault, .. }) => fault,
        other => panic!("{other:?}"),
    }
}

#[test]
fn game_a_million_plies_deep() {
    let mut search = Search::new(coins(1));
    assert_eq!(search.outcome_solver(no_ending).outcome(&1_000_000), Ok(Outcome::Loss(1_000_000)));
    // Bounds keep the plain search back, so this takes the other.
    let mut solver = search.score_solver(Turn::Continues, no_ending).with_bounds(|&left| 0..=left);
    assert_eq!(solver.reaches(&1_000_000, 1_000_000), Ok(true));
    assert_eq!(search.score_solver(Turn::Continues, no_ending).score(&1_000_000), Ok(1_000_000));
}

#[test]
fn game_a_million_plies_deep_with_a_choice_at_each() {
    assert_eq!(Search::new(coins(2)).outcome_solver(no_ending).wins(&1_500_000), Ok(false));
}

#[test]
fn position_with_10_000_moves() {
    let points = |node: i32| node * 7919 % 10_007;
    let star = from_fn(|&node: &i32, emit| match node {
        0 => (1..=10_000).for_each(|leaf| emit(0, leaf)),
        1.. => emit(points(node), -node),
        _ => {}
    });
    let best = (1..=10_000).min_by_key(|&leaf| points(leaf)).unwrap();
    let mut search = Search::new(star);
    let mut solver = search.score_solver(Turn::Ends, no_ending);
    assert_eq!(solver.best_move(&0), Ok(Some((0, best))));
    assert_eq!(solver.score(&0), Ok(-points(best)));
    let bounded =
        search.score_solver(Turn::Ends, no_ending).with_bounds(|_| -10_007..=10_007).best_move(&0);
    assert_eq!(bounded, Ok(Some((0, best))));
    assert_eq!(search.outcome_solver(no_ending).outcome(&0), Ok(Outcome::Loss(2)));
}

#[test]
fn moves_that_end_play_need_not_fit_the_memory_limit() {
    let mut search = Search::new(coins(100_000)).with_memory_limit(1 << 16);
    let ending = |&left: &i32| (left < 100_000).then_some(left % 1000 * 1000);
    let best = (1..=100_000).map(|taken| taken - ending(&(100_000 - taken)).unwrap()).max();
    assert_eq!(search.score_solver(Turn::Ends, ending).score(&100_000).ok(), best);
}

#[test]
fn depth_of_a_win_is_exact_where_the_winner_could_pass() {
    let game = from_fn(|&node: &u8, emit| match node {
        0 => {}
        5 => [5, 4].into_iter().for_each(|next| emit((), next)),
        _ => emit((), node - 1),
    });
    assert_eq!(Search::new(game).outcome_solver(no_ending).outcome(&5), Ok(Outcome::Win(5)));
}

#[test]
fn endless_first_line_is_left_soon_where_another_move_wins_at_once() {
    let game =
        from_fn(|&node: &u64, emit| [node + 1, 0].into_iter().for_each(|next| emit((), next)));
    let mut search = Search::new(game);
    let mut solver = search.outcome_solver(|&node| (node == 0).then_some(Outcome::Loss(0)));
    assert_eq!(solver.wins(&1), Ok(true));
    assert!(solver.progress().expanded < 10_000, "{:?}", solver.progress());
}

#[test]
fn cycle_is_an_error_only_where_the_answer_rests_on_it() {
    // Either player may pass, and only from 1 is there another move.
    let game = from_fn(|&node: &u8, emit| match node {
        0 => {}
        1 => [1, 2, 0].into_iter().for_each(|next| emit((), next)),
        _ => emit((), node),
    });
    let mut search = Search::new(game);
    let mut solver = search.outcome_solver(no_ending);
    assert_eq!(solver.outcome(&2), Err(Error::Cycle));
    assert_eq!(solver.outcome(&1), Ok(Outcome::Win(1)));
    assert_eq!(solver.best_move(&1), Ok(Some(((), 0))));
    assert_eq!(
        search.score_solver(|()| Turn::Continues(1), no_ending).score(&2),
        Err(Error::Cycle)
    );
    assert!(Error::Cycle.to_string().contains("outcome_table"));
}

#[test]
fn tangle_of_cycles_is_not_followed_path_by_path() {
    let game = from_fn(|_: &u8, emit| (0..100).for_each(|next| emit((), next)));
    assert_eq!(Search::new(game).outcome_solver(no_ending).outcome(&0), Err(Error::Cycle));
}

#[test]
fn positions_in_cycles_count_against_the_memory_limit() {
    // Each of the 16,384 leaves of a tree leads to itself. With 8 bytes for each, they do not fit.
    let game = from_fn(|&node: &u32, emit| match node < 1 << 14 {
        true => (0..2).for_each(|side| emit((), 2 * node + side)),
        false => emit((), node),
    });
    let wins =
        |limit| Search::new(game).with_memory_limit(limit).outcome_solver(no_ending).wins(&1);
    assert!(matches!(wins(1 << 17), Err(Error::MemoryLimit { .. })));
    assert_eq!(wins(1 << 21), Err(Error::Cycle));
}

#[test]
fn short_win_or_loss_is_found_in_a_game_with_no_end() {
    // From 3 play may go on for ever, or run down to 0. From 2 it must run down.
    let game = from_fn(|&node: &u64, emit| match node {
        0 => {}
        1 | 2 => emit((), node - 1),
        3 => [4, 2].into_iter().for_each(|next| emit((), next)),
        u64::MAX => emit((), 3),
        _ => emit((), node + 1),
    });
    let mut search = Search::new(game).with_memory_limit(1 << 20);
    assert_eq!(search.outcome_solver(no_ending).outcome(&3), Ok(Outcome::Win(3)));
    assert_eq!(search.outcome_solver(no_ending).outcome(&u64::MAX), Ok(Outcome::Loss(4)));
}

#[test]
fn scores_at_the_ends_of_i32() {
    let mut search = Search::new(coins(1));
    for points in [i32::MAX, i32::MIN] {
        let mut solver = search.score_solver(|_| Turn::Continues(points), no_ending);
        assert_eq!(solver.score(&1), Ok(points));
        assert_eq!(solver.score(&2), Err(Error::ScoreOverflow));
        assert_eq!(solver.best_move(&100_000), Err(Error::ScoreOverflow));
        assert_eq!(solver.reaches(&100_000, 0), Ok(points > 0));
        let mut solver = solver.with_bounds(|_| i32::MIN..=i32::MAX);
        assert_eq!(solver.score(&3), Err(Error::ScoreOverflow));
    }
    // The table cannot hold these sums, and without it the lines are countless.
    let far_beyond =
        Search::new(coins(2)).score_solver(|_| Turn::Continues(i32::MAX), no_ending).score(&70_000);
    assert_eq!(far_beyond, Err(Error::ScoreOverflow));
    let ending = |&left: &i32| (left == 0).then_some(i32::MIN);
    assert_eq!(search.score_solver(|_| Turn::Ends(0), ending).score(&1), Err(Error::ScoreOverflow));
}

#[test]
fn outcomes_at_the_end_of_u32() {
    let mut search = Search::new(coins(1));
    let mut solver =
        search.outcome_solver(|&left| (left == 0).then_some(Outcome::Win(u32::MAX - 1)));
    assert_eq!(solver.outcome(&1), Ok(Outcome::Loss(u32::MAX)));
    assert!(matches!(solver.outcome(&2), Err(Error::DepthLimit { limit: u32::MAX, .. })));
}

#[test]
fn maximum_depth_limits_outcomes() {
    let mut search = Search::new(coins(3)).with_max_depth(10);
    let mut solver = search.outcome_solver(no_ending);
    assert!(matches!(solver.outcome(&21), Err(Error::DepthLimit { limit: 10, .. })));
    assert!(matches!(solver.wins(&100), Err(Error::DepthLimit { limit: 10, .. })));
    assert_eq!(solver.outcome(&20), Ok(Outcome::Loss(10)));
}

#[test]
fn solver_goes_on_after_the_memory_limit() {
    let mut search = Search::new(coins(1)).with_memory_limit(1 << 20);
    let mut solver = search.outcome_solver(no_ending);
    assert!(matches!(solver.wins(&i32::MAX), Err(Error::MemoryLimit { .. })));
    assert_eq!(solver.outcome(&101), Ok(Outcome::Win(101)));
    assert_eq!(solver.wins(&4000), Ok(false));
}

#[test]
fn any_memory_limit_gives_the_answer_or_its_error() {
    for limit in (0..20).map(|power| 1 << power) {
        let mut search = Search::new(nim()).with_memory_limit(limit).with_threads(2);
        match search.outcome_solver(no_ending).wins(&vec![3, 5, 6]) {
            Err(Error::MemoryLimit { .. }) => assert!(limit < 32 << 10),
            wins => assert_eq!(wins, Ok(false)),
        }
    }
}

#[test]
fn solver_goes_on_after_a_cancellation() {
    for threads in [1, 2] {
        let is_impatient = Arc::new(AtomicBool::new(true));
        let watched = is_impatient.clone();
        let mut search = Search::new(nim()).with_threads(threads).with_progress(move |progress| {
            match progress.expanded > 2000 && watched.load(Relaxed) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        let (mut solver, heaps) = (search.outcome_solver(no_ending), vec![9, 10, 12, 15, 6, 6]);
        assert!(matches!(solver.wins(&heaps), Err(Error::Cancelled { .. })));
        is_impatient.store(false, Relaxed);
        assert_eq!(solver.wins(&vec![9, 10, 12, 15]), Ok(false));
        assert_eq!(solver.wins(&vec![9, 10, 12, 14]), Ok(true));
    }
}

#[test]
fn wrong_bounds_are_refused() {
    let mut search = Search::new(coins(2));
    let wrong: [fn(&i32) -> _; 4] = [
        |_| 0..=0,
        |&left| left..=left - 1,
        |&left| 0..=left / 8,
        |&left| if left == 2 { 0..=1 } else { -left..=left },
    ];
    for bounds in wrong {
        let answer = search.score_solver(Turn::Ends, no_ending).with_bounds(bounds).score(&30);
        assert!(answer.unwrap_err().to_string().contains("bound"));
        assert_eq!(fault_of(answer), Fault::ScoreOutOfBounds);
    }
}

#[test]
fn exact_bounds_answer_the_first_query_without_a_search() {
    let mut search = Search::new(coins(2));
    let mut solver =
        search.score_solver(Turn::Continues, no_ending).with_bounds(|&left| left..=left);
    assert_eq!((solver.score(&30), solver.progress().expanded), (Ok(30), 0));
}

#[test]
fn wrong_symmetry_is_refused() {
    let mut search = Search::new(coins(3)).with_symmetry(|left| left / 2);
    assert_eq!(fault_of(search.outcome_solver(no_ending).wins(&40)), Fault::AsymmetricMoves);

    // Only the points tell the two sides apart.
    let fork = from_fn(|&node: &i32, emit| match node {
        0 => [1, -1].into_iter().for_each(|side| emit(0, side)),
        1 | -1 => emit(node, 2),
        _ => {}
    });
    let mut search = Search::new(fork).with_symmetry(|node| node.abs());
    assert_eq!(
        fault_of(search.score_solver(Turn::Ends, no_ending).score(&0)),
        Fault::AsymmetricMoves
    );
}

#[test]
fn rules_that_remember_are_refused() {
    let calls = AtomicU32::new(0);
    let mut search = Search::new(from_fn(|_: &u32, emit| emit((), calls.fetch_add(1, Relaxed))));
    assert_eq!(fault_of(search.outcome_solver(no_ending).wins(&0)), Fault::Unsteady);
}

#[test]
fn position_that_was_too_deep_is_searched_when_a_shorter_line_meets_it() {
    let game = from_fn(|&node: &u8, emit| match node {
        0 => [1, 3].into_iter().for_each(|next| emit(1, next)),
        1..5 => emit(1, node + 1),
        _ => {}
    });
    let mut search = Search::new(game).with_max_depth(3);
    let mut solver = search.score_solver(Turn::Continues, no_ending);
    assert_eq!((solver.reaches(&0, 5), solver.score(&0)), (Ok(true), Ok(5)));
}

#[test]
fn each_query_counts_its_own_work_and_an_ending_takes_none() {
    let mut search = Search::new(coins(3));
    let mut solver = search.outcome_solver(no_ending);
    assert!(solver.wins(&41) == Ok(true) && solver.progress().expanded >= 10);
    assert!(solver.wins(&41) == Ok(true) && solver.progress().expanded == 0);
    let mut solver = search.score_solver(Turn::Ends, |_| Some(7));
    assert_eq!([7, 8].map(|score| solver.reaches(&41, score)), [Ok(true), Ok(false)]);
}

#[test]
fn proofs_from_wrong_bounds_are_forgotten_with_them() {
    let mut search = Search::new(coins(1));
    // This slip is too far on for the samples.
    let wrong = |&left: &i32| if left == 100 { 150..=150 } else { 0..=9999 };
    let mut solver = search.score_solver(Turn::Continues, no_ending).with_bounds(wrong);
    let _ = solver.reaches(&1500, 1520);
    assert_eq!(solver.with_bounds(|_| 0..=9999).score(&1500), Ok(1500));
}
