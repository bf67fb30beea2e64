//! The endgames of the chess example.

use crate::rules::chess::{material, place, Endgame, BLACK};
use search_core::Outcome::{Loss, Win};
use search_core::{OutcomeTable, Search, Space};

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
#[ignore = "takes seconds with --release"]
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
