//! The examples' games reproduce published figures.

use crate::rules::connect_four::ConnectFour;
use search_core::sparse;
use search_core::Outcome::{self, Draw, Loss, Win};

/// The classes that can be reached, ended ones included.
fn positions(
    game: &impl sparse::Space<State = u64>,
    start: u64,
    ending: impl Fn(&u64) -> Option<Outcome> + Sync,
    class: impl Fn(&u64) -> u64 + Sync,
) -> u64 {
    let until_ended = sparse::from_fn(|board: &u64, emit| {
        if ending(board).is_none() {
            game.successors(board, |_, next| emit((), class(&next)));
        }
    });
    sparse::Search::new(until_ended)
        .with_threads(2)
        .layer_sizes([class(&start)])
        .unwrap()
        .iter()
        .sum()
}

/// John Tromp; Edelkamp and Kissmann.
fn check_connect_four(columns: u32, rows: u32, count: u64, outcome: Outcome) {
    let game = ConnectFour::new(columns, rows).unwrap();
    assert_eq!(positions(&game, game.start(), |board| game.ending(board), |&board| board), count);
    let mut search =
        sparse::Search::new(game).with_threads(2).with_symmetry(|it| game.representative(it));
    let table = search.outcome_table([game.start()], |board| game.ending(board)).unwrap();
    assert_eq!(table.outcome(&game.start()), Some(outcome));
}

#[test]
fn small_boards_of_connect_four() {
    check_connect_four(4, 4, 161_029, Draw);
    check_connect_four(5, 4, 3_945_711, Draw);
}

#[test]
#[ignore = "takes a minute"]
fn large_boards_of_connect_four() {
    check_connect_four(5, 5, 69_763_700, Draw);
    check_connect_four(6, 4, 94_910_577, Loss(24));
}

/// Tetsuro Tanaka (2009).
#[test]
#[ignore = "takes minutes and 5 GiB"]
fn dobutsu_shogi() {
    needs_release!();
    use crate::rules::dobutsu::{representative, DOBUTSU, START};
    let game = &*DOBUTSU;
    assert_eq!(positions(game, START, |board| game.ending(board), representative), 246_803_167);
    let mut search = sparse::Search::new(game).with_threads(2).with_symmetry(representative);
    let table = search.outcome_table([START], |board| game.ending(board)).unwrap();
    let (mut counts, mut longest) = ([0; 3], 0);
    for (_, outcome) in table.iter() {
        match outcome {
            Win(plies) => (counts[0], longest) = (counts[0] + 1, longest.max(plies)),
            Loss(_) => counts[1] += 1,
            Draw => counts[2] += 1,
        }
    }
    assert_eq!((counts, longest), ([56_474_473, 40_328_395, 2_682_700], 173));
    assert_eq!(table.outcome(&START), Some(Loss(78)));
}
