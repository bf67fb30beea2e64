//! The solvers on games of many transpositions, beside formulas and dynamic programs, and their work.

use crate::solver_limits::no_ending;
use search_core::sparse::{from_fn, Search, Space};
use search_core::{Error, Outcome, Turn};

/// Each player takes a coin from either end of a row, which is `first..end`.
fn row_of_coins() -> impl Space<State = (usize, usize), Move = usize> {
    from_fn(|&(first, end): &(usize, usize), emit| {
        if first < end {
            emit(first, (first + 1, end));
            emit(end - 1, (first, end - 1));
        }
    })
}

/// A coin's points go to the player who takes it.
fn turns(row: &[i32], turn: fn(i32) -> Turn) -> impl Fn(usize) -> Turn + '_ {
    move |coin| turn(row[coin])
}

/// A row of so many coins, and the first player's margin.
fn random_row(length: usize) -> (Vec<i32>, i32) {
    let mut rng = fastrand::Rng::with_seed(1);
    let row = Vec::from_iter((0..length).map(|_| rng.i32(1..1000)));
    let mut margins = vec![0; row.len() + 1];
    for length in 1..=row.len() {
        for first in 0..=row.len() - length {
            margins[first] =
                (row[first] - margins[first + 1]).max(row[first + length - 1] - margins[first]);
        }
    }
    (row, margins[0])
}

#[test]
fn game_of_many_transpositions_takes_work_in_proportion_to_its_positions() {
    let ((row, margin), positions) = (random_row(300), 300 * 301 / 2);
    for (threads, most) in [(1, 2 * positions), (2, 8 * positions)] {
        let mut search = Search::new(row_of_coins()).with_threads(threads);
        let mut solver = search.score_solver(turns(&row, Turn::Ends), no_ending);
        assert_eq!(solver.score(&(0, row.len())), Ok(margin));
        assert!((positions..most).contains(&solver.progress().expanded), "{:?}", solver.progress());
    }
}

#[test]
fn game_of_many_transpositions_keeps_within_its_limits() {
    let (row, margin) = random_row(80);
    let score = |mut search: Search<_>| {
        search.score_solver(turns(&row, Turn::Ends), no_ending).score(&(0, 80))
    };
    let search = || Search::new(row_of_coins());
    assert_eq!(score(search().with_max_depth(80)), Ok(margin));
    assert!(matches!(score(search().with_max_depth(79)), Err(Error::DepthLimit { .. })));
    assert_eq!(score(search().with_memory_limit(220_000)), Ok(margin));
}

#[test]
fn maximum_depth_that_is_just_enough_adds_no_work() {
    let (row, margin) = random_row(80);
    let mut search = Search::new(row_of_coins()).with_max_depth(80);
    let mut solver = search.score_solver(turns(&row, Turn::Ends), no_ending);
    assert_eq!(solver.score(&(0, 80)), Ok(margin));
    assert!(solver.progress().expanded < 80 * 81, "{:?}", solver.progress());
}

#[test]
fn deep_bushy_first_move_is_left_soon_where_another_wins_quickly() {
    // A position is the plies that are left, and a hash of the line to it. The line 0 has no choice.
    // At 4,000 plies, the second number is the length of the quick win instead.
    let game = from_fn(|&(left, line): &(u32, u64), emit| match (left, line) {
        (0, _) => {}
        (4000, plies) => {
            [(3999, 1), (plies as u32 - 1, 0)].into_iter().for_each(|next| emit((), next));
        }
        (_, 0) => emit((), (left - 1, 0)),
        _ => (1..=2).for_each(|side| emit((), (left - 1, line.wrapping_mul(31) ^ side))),
    });
    let mut search = Search::new(game);
    let mut solver = search.outcome_solver(|&at| (at == (0, 0)).then_some(Outcome::Loss(0)));
    // The work of an earlier query must not count towards the first move.
    assert_eq!(solver.wins(&(22, 1)), Ok(false));
    assert!(solver.progress().expanded > 3000, "{:?}", solver.progress());
    assert_eq!(solver.wins(&(4000, 1)), Ok(true));
    assert!(solver.progress().expanded < 2000, "{:?}", solver.progress());
    assert_eq!(solver.outcome(&(4000, 11)), Ok(Outcome::Win(11)));
    assert!(solver.progress().expanded < 10_000, "{:?}", solver.progress());
}

#[test]
fn depth_in_the_progress_is_that_of_the_latest_query() {
    let mut search = Search::new(row_of_coins());
    let mut solver = search.score_solver(turns(&[1; 203], Turn::Continues), no_ending);
    assert_eq!(solver.score(&(0, 100)), Ok(100));
    assert_eq!(solver.score(&(200, 203)), Ok(3));
    assert_eq!(solver.progress().depth, 3);
}

#[test]
fn new_bounds_owe_nothing_to_the_old() {
    let mut search = Search::new(row_of_coins());
    let solver = search.score_solver(|coin| Turn::Ends([1, 9, 2, 3][coin]), |_| None);
    let mut solver = solver.with_bounds(|&row| if row == (0, 3) { 50..=50 } else { -99..=99 });
    let _ = solver.reaches(&(0, 4), 0);
    // The player takes the 3, and then the 9.
    assert_eq!(solver.with_bounds(|_| -99..=99).score(&(0, 4)), Ok(9));
}

#[test]
fn one_player_visits_each_position_once() {
    let (row, _) = random_row(100);
    let mut search = Search::new(row_of_coins());
    let mut solver = search.score_solver(turns(&row, Turn::Continues), no_ending);
    assert_eq!(solver.score(&(0, 100)), Ok(row.iter().sum()));
    let positions = 101 * 102 / 2;
    assert!(solver.progress().expanded <= positions, "{:?}", solver.progress());
}

#[test]
fn long_narrow_game_takes_work_in_proportion_to_its_length() {
    let (row, _) = random_row(6000);
    let points =
        |at: usize, count: usize| row[at..at + count].iter().sum::<i32>() - 500 * count as i32;
    let counts = |at: usize| 1..=(row.len() - at).min(3);
    let mut margins = vec![0; row.len() + 1];
    for at in (0..row.len()).rev() {
        margins[at] =
            counts(at).map(|count| points(at, count) - margins[at + count]).max().unwrap();
    }
    let mut search = Search::new(from_fn(|&at: &usize, emit| {
        counts(at).for_each(|count| emit(points(at, count), at + count));
    }));
    let mut solver = search.score_solver(Turn::Ends, |_| None);
    assert_eq!(solver.score(&0), Ok(margins[0]));
    assert!(solver.progress().expanded < 2 * 6000, "{:?}", solver.progress());
}

/// A move knocks down one pin, or two that are neighbours.
#[test]
fn kayles_is_won_where_its_published_grundy_values_say() {
    // Guy and Smith, 1956: for a row of so many pins.
    const GRUNDY: [u32; 17] = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 1];
    let kayles = from_fn(|&pins: &u32, emit| {
        for hit in (0..16).flat_map(|pin| [1 << pin, 3 << pin]).filter(|hit| pins & hit == *hit) {
            emit(hit, pins ^ hit);
        }
    });
    let mut rng = fastrand::Rng::with_seed(1);
    for limit in [1 << 18, 1 << 30] {
        let mut search = Search::new(kayles).with_memory_limit(limit);
        let mut solver = search.outcome_solver(|_| None);
        let others = std::iter::repeat_with(|| rng.u32(..1 << 15) | rng.u32(..1 << 15)).take(100);
        for pins in [0x7fff].into_iter().chain(others) {
            let sum = format!("{pins:b}").split('0').fold(0, |sum, row| sum ^ GRUNDY[row.len()]);
            assert_eq!(solver.wins(&pins), Ok(sum != 0), "{pins:b}");
        }
    }
}
