//! The core's examples run as they are. Their rules are checked in full in the core's own tests.

use crate::{answer, command, feed};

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
    assert_eq!(solve("1 2 0 3 4 5 6 7 8").stdout, "2 moves: slide [2, 1]\n");
    assert_eq!(solve("0 2 1 3 4 5 6 7 8").stdout, "this board cannot be solved\n");
    assert!(solve("0 1 2 3 4 5 6 7 8 9 10 11").stderr.contains("another size"));
    assert!(solve("0 1 1 3 4 5 6 7 8").stderr.contains("once"));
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
