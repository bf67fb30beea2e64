//! The core's examples run as they are. Their rules are checked in full in the core's own tests.

use crate::{answer, assert_refused, command, feed, run};

#[test]
fn cube_and_tower() {
    assert!(answer("pocket_cube", "").contains("1887748, 623800, 2644]\nquarter turns: [1, 6, 27,"));
    let tower = answer("hanoi 8", "");
    assert!(
        tower.starts_with("last depth: 33\n")
            && tower.ends_with("peg: 33\nshortest solutions: 11698\n")
    );
}

#[test]
fn tiles_build_their_table_once() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |board: &str| {
        feed(command("sliding_tiles").arg(folder.path().join("table")).args(board.split(' ')), "")
    };
    assert_eq!(solve("--gap-first 1 2 0 3 4 5 6 7 8").stdout, "2 moves: slide [2, 1]\n");
    assert_eq!(solve("--gap-first 0 2 1 3 4 5 6 7 8").stdout, "this board cannot be solved\n");
    for board in ["1 2 3 4 0 5 7 8 6", "1, 2, 3, 4, 9, 5, 7, 8, 6", "1,2,3/4,_,5/7,8,6"] {
        assert_eq!(solve(&format!("--gap-last {board}")).stdout, "2 moves: slide [5, 6]\n");
    }
    for (arguments, cause) in [
        ("1 2 3 4 5 6 7 8 0", "--gap-first|--gap-last"),
        ("--gap-first --gap-last 1 2 3 4 5 6 7 8 0", "cannot be used with"),
        ("--gap-first 0 1 2 3 4 5 6 7 8 9 10 11", "another size"),
        ("--gap-first 0 1 1 3 4 5 6 7 8", "cell 3: tile 1 comes twice"),
        ("--gap-first 0,1,2 3,4,5 6,7,8 9,10,11", "3 equal rows"),
    ] {
        assert_refused(&solve(arguments), 2, cause);
    }
}

#[test]
fn marbles() {
    let tilts = |rows: &[&str]| {
        answer("marbles", &format!("{} {}\n{}\n", rows.len(), rows[0].len(), rows.join("\n")))
    };
    assert_eq!(tilts(&["######", "#BR.O#", "######"]), "-1\n", "blue follows red into the hole");
    assert_eq!(tilts(&["######", "#RO.B#", "######"]), "1\n");
    assert_eq!(
        tilts(&["#####", "#R.B#", "##O##", "#####"]),
        "2\n",
        "red stops against blue, over the hole"
    );
    for (board, cause) in [
        ("######\n#RO.B#\n######", "line 1"),
        ("3 5\n#####\n#ROB.\n#####", "line 3, cell 5: found '.'; the board must have walls"),
        ("3 6\n######\n#ROBR#\n######", "line 3, cell 5: found 'R'; the board has one already"),
        ("3 5\n#####\n#RO.#\n#####", "lacks R, B or O"),
        ("3 5\n#####\n#ROB#\n####", "line 4: found 4 cells"),
    ] {
        assert_refused(&run("marbles", board), 2, cause);
    }
    // Each stair takes two tilts, and only ten are allowed.
    let stairs = |hole: usize| {
        let mut board = vec![vec![b'#'; 9]; 9];
        let cells = (0..=hole).map(|step| (1 + step / 2, 1 + step.div_ceil(2)));
        cells.enumerate().for_each(|(step, (row, column))| {
            board[row][column] = if step == hole { b'O' } else { b'.' }
        });
        (board[1][1], board[7][1]) = (b'R', b'B');
        answer("marbles", &trials::sized_text(&board))
    };
    assert_eq!((stairs(10).as_str(), stairs(11).as_str()), ("10\n", "-1\n"));
}

/// Michael Fogleman's database gives the figures.
#[test]
fn rush_hour() {
    let solved =
        answer("rush_hour", "\u{feff}60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332\r\n\r\n");
    assert!(solved.starts_with("60 moves, 2332 positions: ") && solved.split(' ').count() == 64);
    let row = "..AA..\n";
    for (input, cause) in [
        ("\nAAo", "line 2: a board has 36 cells"),
        ("AA....\n......", "line 1: a board has 6 rows"),
        ("...... ..... .AA.... ...... ...... ......", "line 1: a row has 6 cells"),
        ("A A 0 . . . .", "line 1: a cell is o, x or a capital letter, not '0'"),
        (&format!("{}\n{}", row.repeat(5), row.repeat(7)), "a blank line parts these"),
        ("\n", "empty"),
    ] {
        assert_refused(&run("rush_hour", input), 2, cause);
    }
}

#[test]
fn rush_hour_frees_the_car_in_the_third_row() {
    let board = |third: &str| format!("CC.... ...... {third} ...... ...... ......");
    for between in ["", " ", "\n", "\r"] {
        let solved = answer("rush_hour", &board("RR....").replace('C', "A").replace(' ', between));
        assert!(solved.starts_with("1 moves") && solved.ends_with(": R+4\n"), "{solved}");
    }
    for (third, last) in [("AA.XX.", ": X+1\n"), ("RR.AA.", ": A+1\n")] {
        assert!(answer("rush_hour", &board(third)).ends_with(last));
    }
    for third in ["RR.BB.", "......"] {
        assert_refused(&run("rush_hour", board(third)), 2, "--car");
        assert!(answer("rush_hour --car C", &board(third)).ends_with(": C+4\n"));
    }
}

#[test]
fn klotski() {
    let report = answer("klotski", "");
    assert!(report.contains("116") && report.contains("25955"));
}

/// Slides each of `tiles` into the gap, which must be beside it.
fn replay(mut board: Vec<usize>, tiles: &str) -> Vec<usize> {
    for tile in tiles.split_whitespace() {
        let [gap, cell] =
            [0, tile.parse().unwrap()].map(|tile| board.iter().position(|&at| at == tile).unwrap());
        assert_eq!((gap / 4).abs_diff(cell / 4) + (gap % 4).abs_diff(cell % 4), 1);
        board.swap(gap, cell);
    }
    board
}

/// Korf's boards 12, 55 and 79, with his lengths.
#[test]
fn fifteen_puzzle_is_solved_in_the_fewest_moves() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |flags: &[&str], input: &str| {
        feed(command("fifteen_puzzle --small --tables").arg(folder.path()).args(flags), input)
    };
    let boards = [
        (45, "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15"),
        (41, "13 8 14 3\r\n9 1 0 7\r\n15 5 4 10\r\n12 2 6 11\r\n\r\n"),
        (42, "0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15"),
    ];
    for (index, (length, text)) in boards.into_iter().enumerate() {
        let ran = solve(&["--gap-first"], text);
        assert_eq!(ran.stderr.contains("building"), index == 0);
        let tiles = ran.stdout.strip_prefix(&format!("{length} moves:")).unwrap();
        let board = text.split_whitespace().map(|tile| tile.parse().unwrap()).collect();
        assert_eq!(
            (tiles.split_whitespace().count(), replay(board, tiles)),
            (length, Vec::from_iter(0..16))
        );
    }
    assert_eq!(
        solve(&["--gap-last"], "1 2 3 4 5 6 7 8 9 10 0 12 13 14 11 15").stdout,
        "2 moves: 11 15\n"
    );
    assert_eq!(
        answer("fifteen_puzzle --gap-first", "7  0 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15"),
        "this board cannot be solved\n"
    );
    let rows = "1 2 3 4\r5 6 7 8\r9 10 0 11\r13 14 15 12";
    for saved in [
        format!("4\n{rows}"),
        format!("# a comment\n4 4\n{} # another", rows.replace(" 0", " x")),
        rows.replace(" 0", " 16").replace([' ', '\r'], ", "),
    ] {
        assert_eq!(solve(&["--gap-last"], &saved).stdout, "2 moves: 11 12\n", "{saved}");
    }
    assert_eq!(
        solve(&["--gap-first"], &"4 1 2 3 0 5 6 7 8 9 10 11 12 13 14 15".replace(' ', "\n")).stdout,
        "1 moves: 4\n"
    );
    let board = "4 1 2 3 0 5 6 7 8 9 10 11 12 13 14 15";
    assert_eq!(
        solve(&["--gap-first"], &format!("15 {board}\n16 {board}")).stdout,
        "1 moves: 4\n1 moves: 4\n"
    );
    assert_refused(&solve(&[], board), 2, "--gap-first|--gap-last");
    for (input, cause) in [
        ("0 1\n2 2", "line 2: tile 2 comes twice"),
        ("0 1 2", "3 tiles"),
        (&format!("{board} 4"), "line 1: the last of these 17 numbers"),
        (&board.replace("7 ", "7\n"), "line 2: a board has 4 rows of 4"),
        (&format!("16 {board}").replace(' ', ",").replace(",0,", ",,"), "line 1: a cell is empty"),
        ("# no board\n", "empty"),
    ] {
        assert_refused(&solve(&["--gap-first"], input), 2, cause);
    }
}

#[test]
fn chess_endgames() {
    assert!(answer("chess_endgame KRK", "").ends_with("The longest mate takes 16 moves\n"));
    assert_eq!(
        answer("chess_endgame KRK k7/8/1K6/8/8/8/8/7R w - - 0 1", ""),
        "White mates in 1: Rh1-h8\n"
    );
    let mate = |fields: &str| answer(&format!("chess_endgame KRK k7/8/1K6/8/8/8/8/7R{fields}"), "");
    assert_eq!(mate("_w_-_-_99_80"), "White mates in 1: Rh1-h8\n");
    assert_eq!(
        mate(" w - - 100 80"),
        "Draw: the fifty-move rule ends this before White can mate\n"
    );
    assert!(
        answer("chess_endgame KRK 8/8/8/4k3/8/8/8/R3K3 w - - 99 80", "").starts_with("Draw: the")
    );
    assert_eq!(answer("chess_endgame kqk k7/2Q5/1K6/8/8/8/8/8 b", ""), "Draw by stalemate\n");
    assert_eq!(answer("chess_endgame KRK kR6/8/8/8/8/8/8/7K b", ""), "Draw: Ka8xb8\n");
    for (arguments, cause) in [
        ("KRK k7/8/1K6/8/8/8/8/7R", "side to move is missing"),
        ("KRK k7/8/1K6/8/8/8/8/7R w K", "for castling"),
        ("KRK k7/8/1K6/8/8/8/8/7R w - e6 0 1", "for en passant"),
        ("KRK k7/8/1K6/8/8/8/8/7R w - - x 1", "for the halfmove clock"),
        ("KRK k7/8/1K6/8/8/8/8/7R w - - 0 -3", "for the move number"),
        ("KRK k7/8/1K6/8/8/8/8/7R w - - 0 1 Rh8", "after the six fields"),
        ("KPK", "expected three or four"),
        ("KQRKR", "expected three or four"),
        ("KRK k6R/8/8/8/8/8/8/7K w", "Black is in check"),
        ("KRK k6Q/8/8/8/8/8/8/7K w", "not in the material"),
        ("KRK k7/8/8/8/8/8/8/7K w", "lacks a piece"),
        ("KRK k8/8/8/8/8/8/8/6RK w", "rank 8 has 9 squares"),
    ] {
        assert!(
            run(&format!("chess_endgame {arguments}"), "").stderr.contains(cause),
            "{arguments}"
        );
    }
}

#[test]
fn connect_four_scores_each_line() {
    let each = "connect_four 7x6 --each --threads 1";
    // A win at once, a game that is lost, and a loss to two threats.
    let games = "\u{feff}121212 0\r\n\r\n 1212121\n33445";
    assert_eq!(answer(each, games), "121212 18\n1212121 -18\n33445 -18\n");
    for (games, cause) in [
        ("121212\n128\n", "line 2: move 3 is \"8\""),
        ("4 4 4 3\n", "line 1: expected the columns as one word"),
        ("4444 3333\n", "line 1: expected the columns as one word"),
    ] {
        assert!(run(each, games).stderr.contains(cause), "{games}");
    }
}

#[test]
fn kalah() {
    assert!(answer("kalah 4 3", "").starts_with("margin: 8\nbest line: "));
    assert_eq!(answer("kalah 1 1", ""), "margin: 0\nbest line: 1\n");
    assert!(run("kalah 9 1", "").stderr.contains("1 to 8 holes"));
}

#[test]
fn connect_four() {
    assert!(answer("connect_four 4x4", "").starts_with("The player to move draws\nColumn 1 "));
    assert!(answer("connect_four 4x4 1 2 1 2 12", "")
        .starts_with("The player to move wins at ply 1\nColumn 1 wins at ply 1\n"));
    assert_eq!(answer("connect_four 4x4 1212121", ""), "The player to move has lost\n");
    for (arguments, cause) in [
        ("4x4 11111", "move 5: column 1 is full"),
        ("4x4 15", "move 2 is \"5\""),
        ("4x4 12121213", "after the end"),
        ("9x9", "at most 64"),
        ("four", "such as 5x4"),
    ] {
        assert!(
            run(&format!("connect_four {arguments}"), "").stderr.contains(cause),
            "{arguments}"
        );
    }
}

#[test]
fn rubiks_cube() {
    let solved =
        answer("rubiks_cube", "\u{feff}R U2 F'\r\n\r\nR L R' # one turn\r\nRUR’U’, URU'R'");
    assert_eq!(solved, "3 moves: F U2 R'\n1 moves: L'\n0 moves:\n");
    // These have orders 6 and 105; with the wrong sense for one turn, the second has 63.
    assert_eq!(answer("rubiks_cube", &"R U R' U' ".repeat(6)), "0 moves:\n");
    assert_eq!(answer("rubiks_cube", &"R U ".repeat(104)), "2 moves: R U\n");
    let from_a_timer = "1. R U2 F'\n2) (R U2) [F2 F] // grouped\n3\tR1 U2' F3\n\"R3' U2 F'\"";
    assert_eq!(answer("rubiks_cube", from_a_timer), "3 moves: F U2 R'\n".repeat(4));
    let faces = ["U", "R", "F", "D", "L", "B"].map(|face| face.repeat(9));
    for (input, cause) in [
        ("R\nR U4 F\n", "line 2, move 2: found \"U4\""),
        ("(R U)2", "line 1, move 2: found \"U)2\""),
        ("(R U)'", "line 1, move 2"),
        ("2 (R U)", "line 1, move 1"),
        ("[R, U]", "commutator"),
        ("[R] U", "whole cube"),
        ("(R U", "`)` is missing"),
        ("1.", "found none"),
        (&"RU".repeat(27), "54 stickers"),
        (&faces.join(" "), "54 stickers"),
        (&faces.join("\n"), "54 stickers"),
    ] {
        assert_refused(&run("rubiks_cube", input), 2, cause);
    }
}
