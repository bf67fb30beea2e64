//! The examples' games reproduce published figures.

use crate::rules::chess::{material, place, Endgame, BLACK};
use crate::rules::connect_four::ConnectFour;
use search_core::Outcome::{self, Draw, Loss, Win};
use search_core::{sparse, OutcomeTable, Search, Space};

fn solved(name: &str) -> (Endgame, OutcomeTable) {
    let solve =
        |game: &Endgame| Search::new(game).with_threads(2).outcome_table(|at| game.ending(at));
    let game = Endgame::new(material(name).unwrap(), &solve).unwrap();
    let table = solve(&game).unwrap();
    (game, table)
}

fn longest_mate(name: &str) -> Option<u32> {
    let (game, table) = solved(name);
    let moves =
        |state| if let Some(Win(plies)) = table.outcome(state) { plies.div_ceil(2) } else { 0 };
    (0..game.state_count() as u32).map(moves).max()
}

/// Thompson's and Nalimov's tables.
#[test]
fn longest_mates_with_three_pieces() {
    assert_eq!(["KQK", "KRK", "KKR", "KBK"].map(longest_mate), [10, 16, 16, 0].map(Some));
}

#[test]
#[ignore = "takes seconds"]
fn longest_mate_of_queen_against_rook() {
    assert_eq!(longest_mate("KQKR"), Some(35));
}

/// The UCI data set "Chess (King-Rook vs. King)", by Michael Bain and Arthur van Hoff.
#[test]
fn rook_against_king_with_black_to_move() {
    let ((game, table), mut mates, mut draws) = (solved("KRK"), [0; 17], 0);
    for state in (0..game.state_count() as u32)
        .filter(|&it| game.side_to_move(it) == BLACK && game.is_legal(it))
    {
        let image = |symmetry: u32| {
            let flipped =
                [0, 1, 2].map(|piece| place(state, piece) ^ [0, 7, 56, 63][symmetry as usize % 4]);
            game.state(
                &flipped.map(|at| if symmetry < 4 { at } else { at % 8 * 8 + at / 8 }),
                BLACK,
            )
        };
        match table.outcome(state) {
            _ if (0..8).any(|symmetry| image(symmetry) < state) => {}
            Some(Loss(plies)) => mates[plies as usize / 2] += 1,
            _ => draws += 1,
        }
    }
    let published =
        [27, 78, 246, 81, 198, 471, 592, 683, 1433, 1712, 1985, 2854, 3597, 4194, 4553, 2166, 390];
    assert_eq!((mates, draws), (published, 2796));
}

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
