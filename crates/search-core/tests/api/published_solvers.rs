//! Published values of single positions.

use crate::rules::connect_four::ConnectFour;
use crate::rules::connect_four_expert::Expert;
use crate::rules::domineering::Domineering;
use crate::rules::kalah::Kalah;
use search_core::sparse::{Search, Space};
use search_core::Outcome::{self, Draw, Loss, Win};
use search_core::Turn;

type Board = <ConnectFour as Space>::State;

/// The outcomes of `boards`, by the expert's rules.
fn expert_outcomes(game: ConnectFour, threads: usize, boards: &[Board]) -> Vec<Outcome> {
    let expert = Expert::<0>::new(game);
    let mut search = Search::new(expert).with_threads(threads);
    let mut solver = search
        .score_solver(|_| Turn::Ends(0), |board| expert.ending(board))
        .with_bounds(|board| expert.bounds(board));
    let outcome =
        |&board| expert.outcome(board, expert.score(board, |it| solver.score(it)).unwrap());
    boards.iter().map(outcome).collect()
}

/// The same by the plain rules.
fn plain_outcomes(game: ConnectFour, boards: &[Board]) -> Vec<Outcome> {
    let mut search = Search::new(game).with_symmetry(|board| game.representative(board));
    let mut solver = search.outcome_solver(|board| game.ending(board));
    boards.iter().map(|board| solver.outcome(board).unwrap()).collect()
}

/// John Tromp; Christophe Steininger.
fn check_connect_four(columns: u32, rows: u32, outcome: Outcome) {
    let game = ConnectFour::new(columns, rows).unwrap();
    assert_eq!(expert_outcomes(game, 2, &[game.start()]), [outcome], "{columns}x{rows}");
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
    assert_eq!(plain_outcomes(game, &[game.start()]), [Loss(24)]);
}

#[test]
fn expert_and_plain_rules_agree_on_boards_of_any_shape() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (columns, rows) in [(1, 1), (1, 63), (2, 7), (3, 4), (5, 3), (4, 4), (8, 1), (4, 5)] {
        let game = ConnectFour::new(columns, rows).unwrap();
        let (mut boards, mut waiting) = (Vec::new(), vec![game.start(); 20]);
        while let Some(board) = waiting.pop() {
            boards.push(board);
            if game.ending(&board).is_none() {
                let mut moves = Vec::new();
                game.successors(&board, |_, next| moves.push(next));
                waiting.extend(rng.choice(moves));
            }
        }
        assert_eq!(plain_outcomes(game, &boards), expert_outcomes(game, 1, &boards));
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

/// One type for the closures of these tests, so that the solver is compiled once.
type Rule<'a, R> = &'a (dyn Fn(&<Domineering as Space>::State) -> R + Sync);

/// Breuker, Uiterwijk and van den Herik (2000).
#[test]
#[ignore = "takes over ten minutes"]
fn first_player_wins_domineering_8x8() {
    let game = Domineering::new(8, 8);
    let (class, ending): (Rule<_>, Rule<_>) =
        (&|it| game.representative(it), &|it| game.ending(it));
    let mut search = Search::new(game).with_threads(2).with_symmetry(class);
    assert_eq!(search.outcome_solver(ending).wins(&game.start()), Ok(true));
}

#[test]
fn domineering_is_won_as_the_table_says() {
    for (rows, columns) in [(1, 1), (1, 8), (8, 2), (3, 5), (4, 4), (5, 4), (4, 5)] {
        let game = Domineering::new(rows, columns);
        let (class, ending): (Rule<_>, Rule<_>) =
            (&|it| game.representative(it), &|it| game.ending(it));
        let outcome = Search::new(game)
            .with_symmetry(class)
            .outcome_solver(ending)
            .outcome(&game.start())
            .ok();
        let mut search = Search::new(game);
        let table = search.outcome_table([game.start()], |_| None).unwrap();
        assert_eq!(outcome, table.outcome(&game.start()));
    }
}

/// The textbook alpha-beta, which takes moves as they are emitted, expands six million positions.
#[test]
fn solver_finds_a_good_order_for_domineering() {
    let game = Domineering::new(6, 6);
    let (class, ending): (Rule<_>, Rule<_>) = (&|it| *it, &|it| game.ending(it));
    let mut search = Search::new(game).with_symmetry(class);
    let mut solver = search.outcome_solver(ending);
    assert_eq!(solver.wins(&game.start()), Ok(true));
    assert!(solver.progress().expanded < 300_000, "{:?}", solver.progress());
}
