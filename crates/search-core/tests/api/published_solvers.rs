//! Published values of single positions.

use crate::rules::connect_four::ConnectFour;
use crate::rules::connect_four_expert::Expert;
use crate::rules::domineering::Domineering;
use crate::rules::kalah::Kalah;
use search_core::sparse::{Search, Space};
use search_core::Outcome::{self, Draw, Loss, Win};
use search_core::Turn;

/// John Tromp; Christophe Steininger.
fn check_connect_four(columns: u32, rows: u32, outcome: Outcome) {
    let game = ConnectFour::new(columns, rows).unwrap();
    let expert = Expert::<0>::new(game);
    let mut search = Search::new(expert).with_threads(2);
    let mut solver = search
        .score_solver(|_| Turn::Ends(0), |board| expert.ending(board))
        .with_bounds(|board| expert.bounds(board));
    let score = expert.score(game.start(), |board| solver.score(board)).unwrap();
    assert_eq!(expert.outcome(game.start(), score), outcome, "{columns}x{rows}");
}

#[test]
fn small_boards_of_connect_four() {
    check_connect_four(6, 4, Loss(24));
    check_connect_four(5, 5, Draw);
    check_connect_four(7, 4, Draw);
    check_connect_four(6, 5, Draw);
}

#[test]
#[ignore = "is slow"]
fn larger_boards_of_connect_four() {
    check_connect_four(8, 4, Loss(32));
    check_connect_four(7, 5, Draw);
    check_connect_four(6, 6, Loss(36));
}

#[test]
#[ignore = "is slow"]
fn the_usual_board_of_connect_four() {
    check_connect_four(7, 6, Win(41));
}

#[test]
fn plain_rules_of_connect_four() {
    let game = ConnectFour::new(6, 4).unwrap();
    let mut search = Search::new(game).with_symmetry(|board| game.representative(board));
    let mut solver = search.outcome_solver(|board| game.ending(board));
    assert_eq!(solver.outcome(&game.start()), Ok(Loss(24)));
}

#[test]
fn expert_and_plain_rules_agree_on_boards_of_any_shape() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (columns, rows) in [(1, 1), (1, 63), (2, 7), (3, 4), (5, 3), (4, 4), (8, 1), (4, 5)] {
        let game = ConnectFour::new(columns, rows).unwrap();
        let expert = Expert::<0>::new(game);
        let (mut plain, mut search) = (Search::new(game), Search::new(expert));
        let mut plain = plain.outcome_solver(|board| game.ending(board));
        let mut solver = search
            .score_solver(|_| Turn::Ends(0), |board| expert.ending(board))
            .with_bounds(|board| expert.bounds(board));
        let mut boards = vec![game.start(); 20];
        while let Some(board) = boards.pop() {
            let score = expert.score(board, |board| solver.score(board)).unwrap();
            assert_eq!(plain.outcome(&board), Ok(expert.outcome(board, score)));
            if game.ending(&board).is_none() {
                let mut moves = Vec::new();
                game.successors(&board, |_, next| moves.push(next));
                boards.extend(rng.choice(moves));
            }
        }
    }
}

/// Geoffrey Irving's solver; Irving, Donkers and Uiterwijk (2000).
fn check_kalah(holes: usize, first_seeds: u8, margins: &[i32]) {
    for (seeds, &margin) in (first_seeds..).zip(margins) {
        let game = Kalah::new(holes, seeds).unwrap();
        let mut search = Search::new(game).with_threads(2);
        let mut solver = search
            .score_solver(|sowing| sowing.turn, |board| game.ending(board))
            .with_bounds(|board| game.bounds(board));
        assert_eq!(solver.score(&game.start()), Ok(margin), "Kalah({holes}, {seeds})");
    }
}

#[test]
fn small_games_of_kalah() {
    check_kalah(4, 1, &[2, 6, 8, 2, 2]);
    check_kalah(5, 1, &[0, 0, 8]);
    check_kalah(6, 1, &[2, 10, 2]);
}

#[test]
#[ignore = "is slow"]
fn larger_games_of_kalah() {
    check_kalah(4, 6, &[0]);
    check_kalah(5, 4, &[12]);
    check_kalah(6, 4, &[10]);
}

/// Breuker, Uiterwijk and van den Herik (2000).
#[test]
#[ignore = "takes over ten minutes"]
fn first_player_wins_domineering_8x8() {
    let game = Domineering::new(8, 8);
    let mut search = Search::new(game).with_threads(2).with_symmetry(|it| game.representative(it));
    assert_eq!(search.outcome_solver(|it| game.ending(it)).wins(&game.start()), Ok(true));
}

#[test]
fn domineering_is_won_as_the_table_says() {
    for (rows, columns) in [(1, 1), (1, 8), (8, 2), (3, 5), (4, 4), (5, 4), (4, 5)] {
        let game = Domineering::new(rows, columns);
        let mut search = Search::new(game).with_symmetry(|it| game.representative(it));
        let outcome = search.outcome_solver(|it| game.ending(it)).outcome(&game.start()).ok();
        let mut search = Search::new(game);
        let table = search.outcome_table([game.start()], |_| None).unwrap();
        assert_eq!(outcome, table.outcome(&game.start()));
    }
}
