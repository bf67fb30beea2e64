//! Cells as spreadsheets, scripts and people write them are read rightly, or refused at their place.

use crate::{answer, assert_refused, run};

#[test]
fn every_spelling_of_a_board_is_that_board() {
    let check = |saved: &str| {
        assert_eq!(answer("lightsout --route", saved), "1\n.X.\n...\n", "{saved:?}");
    };
    for between in [",", ";", "\t", ", ", " "] {
        for cell in ["?", "\"?\"", "'?'", "?.0", "?E+00", "\"?.00\"", "?.000000000000000000e+00"] {
            let rows = ["111", "010"].map(|row| {
                Vec::from_iter(row.chars().map(|it| cell.replace('?', &it.to_string())))
                    .join(between)
            });
            check(&rows.join("\r\n"));
            check(&rows.join(if between == ";" { "," } else { ";" }));
        }
        check(&format!("111{between}010"));
        check(&format!("2 3\nOOO{between}#O#"));
    }
    for saved in [
        "2,3,\n,,\n1,1,1\n0,1,0",
        "1,1,1,\n0,1,0,\n,,,",
        "\"111\",\"010\"",
        "1,1,1 0,1,0",
        "\t1 1  1 \n  0 1 0",
        "[[1.0,1.0,1.0],[0.0,1.0,0.0]]",
        "[[\"1\",\"1\",\"1\"],[\"0\",\"1\",\"0\"]]",
        "[\"111\",\"010\"]",
    ] {
        check(saved);
    }
    assert_eq!(
        answer("lightsout --each", "\"1\",\"1\"\n\"1\",\"0\"\n\n111,010\n\n0.0"),
        "1\n1\n0\n"
    );
}

#[test]
fn blanks_are_never_dropped_from_a_board() {
    let boards = [
        ("0,1,0\n1,,1", "2:2: a cell is empty"),
        ("\"1\",\"0\"\n\"\",\"1\"", "2:3: a cell is empty"),
        ("0\t\t1", "1:2: a cell is empty"),
        ("1,\n1,", "1:1: a cell is empty"),
        ("1;1\n;\n1;1", "2:1: a cell is empty"),
        ("1,1\n1,1\n,", "3:1: a cell is empty"),
        ("1\t\t\n\t1\t\n\t\t1", "1:1: a cell is empty"),
        ("\t1\t0\n1\t0\t", "2:1: a cell is empty"),
        ("010,,010", "1:4: a cell is empty"),
        ("O\n O\n  O", "2:2: a space is no cell"),
        ("1 \n 1", "1:1: a space is no cell"),
        (" O \nOOO\n O ", "1:2: a space is no cell"),
        ("O  \nO  \nO  ", "1:1: a space is no cell"),
        ("O O\n   \nO O", "a space is no cell"),
        ("   \nOOO", "a space is no cell"),
        ("#  #\n#  #", "1:1: a space is no cell"),
        ("OO O\nO OO", "1:3: the cells are parted unevenly"),
        ("01 10\n11 01", "1:3: the cells are parted unevenly"),
        ("0 1  1 0", "1:4: the cells are parted unevenly"),
        ("1,0;0,0", "1:4: the cells are parted unevenly"),
        ("\"1.0\",\"0.5\"", "1:9: found `.`"),
    ];
    for (board, cause) in boards {
        assert_refused(&run("lightsout", board), 2, cause);
    }
    assert_refused(&run("lightsout --each", "   \n O \n   "), 2, "a space is no cell");
    assert!(lightsout::parse("010,111,010").is_err());
}

/// Every board of three by three, drawn with spaces for its dark lights.
#[test]
fn no_drawing_is_read_as_another_board() {
    for lights in 1..511 {
        let cell = |at: u32| if lights >> at & 1 == 1 { 'O' } else { ' ' };
        let rows = [0, 3, 6].map(|start| String::from_iter((start..start + 3).map(cell)));
        // This alone is also a board in the documented form, with spaces between its cells.
        if rows != ["O O"; 3] {
            assert!(lightsout::parse(&rows.join("\n")).is_err(), "{rows:?}");
        }
    }
}

#[test]
fn stray_space_round_a_lit_board_changes_nothing() {
    // A075464 gives 5 for the lit square of three.
    for board in [
        "  OOO\n  OOO\n  OOO",
        "OOO\nOOO\nOOO\n   ",
        "OOO \nOOO\t\nOOO",
        "OOO\n  OOO\nOOO ",
        "1 1 1 \n1 1 1 \n1 1 1",
    ] {
        assert_eq!(answer("lightsout", board), "5\n", "{board:?}");
    }
    assert_eq!(answer("lightsout", " OOO "), "1\n");
    assert_eq!(answer("lightsout", "3 1\nO  \n O \n  O"), "1\n");
}

#[test]
fn every_spelling_of_a_map_is_that_map() {
    for saved in [
        "1.0,#a.",
        "\"1.0\", \"#a.\"",
        "1,.,0\n#,a,.",
        "2;3;\n\"1\";\".\";\"0\"\n\"#\";\"a\";\".\"",
        "1\t.\t0\n#\ta\t.",
        "1,.,0;#,a,.",
        "1.0,.,0.0\n#,a,.",
        "2 3\n\"1.0\"; .; 0.0\n#; a; .",
    ] {
        assert_eq!(
            answer("keymaze --show", saved),
            answer("keymaze --show", "1.0\n#a."),
            "{saved:?}"
        );
    }
    for (map, cause) in [
        ("0,,1", "1:2: a cell is empty"),
        ("0,#,\n#,1,", "1:1: a cell at an end"),
        ("\t0\t#\n#\t1\t", "1:2: a cell at an end"),
        ("#0 1#", "1:3: found ` `"),
        ("0,.\n\"?\",1", "2:2: found `?`"),
    ] {
        assert_refused(&run("keymaze", map), 2, cause);
    }
}

#[test]
fn every_spelling_of_a_pair_is_that_pair() {
    for saved in
        ["1234,3412", "1234, 3412,", "1;\n1234;3412\n;", "\"1234\",\"3412\"", "1234.0 3412.0"]
    {
        assert_eq!(answer("dslr", saved), "LL\n", "{saved:?}");
    }
    for (pairs, cause) in [
        ("1,,2", "1:2: a cell is empty"),
        (",1\n1,2", "1:1: a cell is empty"),
        ("1,234 3,412", "1:7: found `3` after the pair"),
        ("\"1,234\"", "1:1: "),
        ("1.000 2.000", "1:1: `1.000` is not a register value"),
        ("\"1\",\"2.5\"", "1:6: `2.5`"),
        (&format!("1,000\n{}", "1 2\n".repeat(1000)), "1:1: this may be the number of lines"),
    ] {
        assert_refused(&run("dslr", pairs), 2, cause);
    }
}
