//! Mazes and boards as people have them: several in a file, as JSON, or from Advent of Code.

use crate::{answer, assert_refused, run};

const BOARDS: &str = "100\n000\n000\n\n000\n010\n000\n";

#[test]
fn each_puzzle_gets_what_it_would_alone() {
    let mazes = ["1 4\na0A1", "0#1\n.A.", "2 2\n\n0.\n.1", "[\"0.1\"]"];
    let boards = ["2\nOO\nO#", "1 0\n0 1", "O#", "[[1,1,0],\n[1,0,0]]"];
    for (program, puzzles) in [("keymaze", mazes), ("lightsout", boards)] {
        for flags in ["--route --count --show", "--json"] {
            let alone =
                puzzles.map(|puzzle| answer(&format!("{program} {flags}"), puzzle)).concat();
            let clean = puzzles.join("\n\n");
            let windows =
                format!("\u{feff}\n{}\n\n", puzzles.join("\n \t\n\n")).replace('\n', "\r\n");
            for file in [&clean, &windows, &clean.replace('\n', "\r")] {
                assert_eq!(answer(&format!("{program} {flags} --each"), file), alone, "{file:?}");
            }
        }
        assert_refused(&run(&format!("{program} --each"), "\n"), 2, "empty");
        assert_refused(&run(&format!("{program} --each --svg a.svg"), ""), 2, "--svg");
    }
}

#[test]
fn one_bad_puzzle_is_named_by_its_line_in_the_file() {
    let ran = run("keymaze --each", "01\n\n\n0.1\n..\n");
    assert_refused(&ran, 2, "<stdin>:5:3: this row has 2 cells, but line 4 has 3");
    assert_refused(&run("lightsout --each", "O\n\n[[1,\n x]]"), 2, "<stdin>:4:2: ");
}

#[test]
fn blocks_that_could_each_be_a_puzzle_are_refused() {
    let files = [
        ("lightsout", BOARDS, "5:1: this may be a second board"),
        ("lightsout", "O#\n\nO#\n##", "3:1: this may be a second board"),
        ("lightsout", "1,0\n0,1\n,\n1,1\n0,0", "3:1: "),
        ("lightsout", "O#\n#O\n\nOO \n OO", "4:1: this may be a second board"),
        ("lightsout", "O#\r\r\n##\r\r\n\r\r\n##\r\r\n#O", "7:1: this may be a second board"),
        ("lightsout", "10,01\n\n11,01", "1:3: "),
        ("lightsout", "[[1,0]]\n[[0,1]]", "2:1: "),
        ("keymaze", "0.\n.1\n\n0.\n.1", "4:1: "),
        ("keymaze", "0.1\n\n0a1", "3:1: "),
        ("keymaze --collect", "@a\n..\n\n##\n\nb@", "6:1: this may be a second map"),
    ];
    for (line, file, place) in files {
        let ran = run(line, file);
        assert_refused(&ran, 2, &format!("<stdin>:{place}"));
        assert!(ran.stderr.contains("--each"), "{ran:?}");
    }
    assert_refused(&run("lightsout --each", "O#\n\n##\n\n\n\n##\n\n#O"), 2, "double-spaced");
}

#[test]
fn blocks_of_one_puzzle_are_joined() {
    assert_eq!(answer("lightsout", &format!("6 3\n{BOARDS}")), "13\n");
    assert_eq!(answer("lightsout", "#O#\n\nOOO\n\n\n#O#"), "1\n");
    assert_eq!(answer("keymaze", "0.\n..\n\n..\n.1"), "4\n");
    assert_eq!(answer("keymaze", "0.\n\n..\n\n.1"), "3\n");
    assert_eq!(answer("keymaze --collect", "4 2\n@a\n..\n\n..\nb@"), "2\n");
}

#[test]
fn first_row_is_not_dropped_as_a_count() {
    assert_refused(&run("lightsout --each", "1\n0\n1"), 2, "<stdin>:1:1: this may be the number");
    assert_refused(&run("keymaze --each", "1\n.\n0"), 2, "<stdin>:1:1: this may be the number");
    assert_eq!(answer("lightsout --each", "1\n11\n10"), "1\n");
}

#[test]
fn arrays_need_no_blank_lines_between_them() {
    let file = "Input: mat = [[1,1],[1,0]]\n[[0]]\nInput\nmat =\n[[1],\n\n[1]]";
    assert_eq!(answer("lightsout --each", file), "1\n0\n1\n");
}

#[test]
fn json_array_is_read_as_its_rows() {
    for saved in [
        "[\"@.a\",\"#bA\"]",
        "\u{feff} [\r\n \"@.a\",\r\n\r\n \"#bA\"\r\n]\r\n",
        "grid = [\"@.a\", \"#bA\"]",
        "Input: grid = [\"@.a\",\"#bA\"]",
        "Example 1:\n\nInput:\u{a0}[\"@.a\",\"#bA\"]",
        "Input\ngrid_2 =\n[[\"@\",\".\",\"a\"],[\"#\",\"b\",\"A\"]]",
    ] {
        assert_eq!(
            answer("keymaze --collect --route", saved),
            answer("keymaze --collect --route", "@.a\n#bA")
        );
    }
    // Without the array round them, these rows would begin with a size.
    assert_eq!(answer("lightsout --route", "[[1],[1]]").lines().count(), 3);
    assert_eq!(answer("lightsout", "mat = [[0,0],[0,1]]"), "3\n");
}

#[test]
fn json_array_is_never_misread() {
    let refusals = [
        ("keymaze", "[\"0.\",\"1\"]", "row 2 of this array has 1 cell, but row 1 has 2"),
        ("keymaze", "[\"0.\",\"\",\".1\"]", "row 2"),
        ("keymaze", "[\"0\\n1\"]", "stray"),
        ("keymaze", "[\"0.\",\"?1\"]", "row 2, cell 1"),
        ("keymaze", "[\"01\",\n", "not closed"),
        ("keymaze", "[\"01\"] é", "<stdin>:1:8: "),
        ("keymaze", "[]", "no cells"),
        ("keymaze", "ab\ngrid = [\"01\"]", "<stdin>:2:5: "),
        ("lightsout", "[\"1,0\"]", "stray"),
        ("lightsout", "[[0.5]]", "stray"),
        ("lightsout", "[[]]", "no cells"),
        ("lightsout", "[[1,10]]", "stray"),
        ("lightsout", "[1,0]", "arrays of 0 and 1"),
    ];
    for (program, input, cause) in refusals {
        assert_refused(&run(program, input), 2, cause);
    }
    assert_refused(&run("lightsout", format!("[{}[1]]", "[1],".repeat(9000))), 3, "4096");
    assert_refused(&run("lightsout", format!("[[{}1]]", "1,".repeat(4096))), 3, "4096");
}

#[test]
fn vault_without_collect_is_refused() {
    let cause = "the map has keys but no exit; to collect them all, add --collect";
    assert_refused(&run("keymaze", "b.A.@.a"), 2, &format!("<stdin>:1:5: {cause}"));
    assert_refused(&run("keymaze --each", "01\n\na@"), 2, &format!("<stdin>:3:2: {cause}"));
    assert_refused(&run("keymaze", "[\"@a\"]"), 2, cause);
    assert_eq!(answer("keymaze --each", "b.A.0.a\n\n@.A\n\na@1"), "-1\n-1\n1\n");
    assert_eq!(answer("keymaze", "a0#1"), "-1\n");
}

#[test]
fn split_is_the_edit_by_hand() {
    let by_hand = answer("keymaze --collect --route --show", "a@#@B\n.###.\nb@#@c");
    assert_eq!(answer("keymaze --collect --route --show --split", "a...B\n..@..\nb...c"), by_hand);
    for map in ["@..\n...", "...\n.@a\n...", "..#\n.@.\n...", "....\n.@@.\n...."] {
        assert_refused(&run("keymaze --collect --split", map), 2, "--split needs");
    }
    assert_refused(&run("keymaze --split", "...\n.@.\n..."), 2, "--collect");
}

#[test]
fn sized_puzzles_need_no_blank_lines_and_may_be_counted() {
    let square = |side: usize, mark: &str| vec![mark.repeat(side); side].join("\n");
    let boards = ["2 3\n#O#\nOOO".to_owned(), format!("10\n{}", square(10, "1")), "1 1\n1".into()];
    let mazes =
        ["1 4\na0A1".into(), "2 2\n0.\n#1".into(), format!("10 10\n01{}", &square(10, ".")[2..])];
    for (program, puzzles) in [("lightsout", boards), ("keymaze", mazes)] {
        for order in [[0, 1, 2], [1, 1, 0], [2, 2, 1]] {
            let puzzles = order.map(|index| puzzles[index].as_str());
            let alone = puzzles.map(|puzzle| answer(program, puzzle)).concat();
            let set_off = puzzles.map(|puzzle| puzzle.replacen('\n', "\n\n", 1));
            for file in [puzzles.join("\n"), set_off.join("\n"), set_off.join("\n\n")] {
                for count in ["", "3\n", "3\n\n"] {
                    let file = format!("{count}{file}");
                    assert_eq!(answer(&format!("{program} --each"), &file), alone, "{file}");
                }
                assert_refused(
                    &run(&format!("{program} --each"), format!("4\n{file}")),
                    2,
                    "<stdin>:",
                );
            }
        }
    }
    // A075464 gives 44 for the lit square of ten.
    assert_eq!(answer("lightsout --each", &format!("10\n\n{}", square(10, "O"))), "44\n");
    assert_eq!(answer("lightsout --each", "2\n\n#O#\nOOO\n#O#\n\nOO#\nO##\n###"), "1\n1\n");
    // With no rows of that size below them, these stay boards.
    assert_eq!(answer("lightsout --each", "11\n\n1\n1\n1\n0\n\n11\n10"), "1\n1\n1\n");
}
