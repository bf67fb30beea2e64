//! Help, pictures, JSON and messages, held to snapshots. The answers in them are first checked
//! against the independent solvers.

use crate::{answer, command, feed, run};
use serde_json::{json, Value};
use trials::{grid, verdict};

const MAZE: &str = "b..#....\n.#.#.##A\n.#0..#a.\n.#.#B###\n...#...1\n";
const SHUT_MAZE: &str = "0.a.A.C1\n###B####\nc.....b.\n";
const ROBOTS: &str = "a..@.B.c\n########\nb.A.@.Cd\n";
const BOARD: &str = "#OO#\nOOOO\n####\n####\n";
const UNSOLVABLE_BOARD: &str = "O#\n";

fn hold(name: &str, text: &str) {
    let settings = || {
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path("../../snapshots/presentation");
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings
    };
    settings().bind(|| insta::assert_snapshot!(name, text));
}

fn hold_pictures(name: &str, line: &str, input: &str, moves: Option<u64>) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("picture.svg");
    let shown = feed(command(line).arg("--show").arg("--svg").arg(&file), input).stdout;
    assert!(shown.starts_with(&verdict(moves)), "{shown}");
    hold(name, &shown);
    hold(&format!("{name}-svg"), &std::fs::read_to_string(file).unwrap());
}

#[test]
fn help() {
    for program in ["keymaze", "dslr", "lightsout"] {
        hold(&format!("{program}-help"), &answer(&format!("{program} --help"), ""));
    }
}

#[test]
fn examples_in_the_help_are_true() {
    for (program, input) in
        [("keymaze", "a0A1"), ("dslr", "1234 3412"), ("lightsout", "OO#\nO##\n")]
    {
        let printed = answer(&format!("{program} --route"), input);
        let indented: String = printed.lines().map(|line| format!("  {line}\n")).collect();
        assert!(answer(&format!("{program} --help"), "").ends_with(&format!("--route\n{indented}")));
    }
}

#[test]
fn maze_pictures() {
    hold_pictures("maze", "keymaze", MAZE, trials::keymaze::relaxed(&grid(MAZE)));
    hold_pictures("shut-maze", "keymaze", SHUT_MAZE, trials::keymaze::relaxed(&grid(SHUT_MAZE)));
    hold_pictures(
        "robots",
        "keymaze --collect --route",
        ROBOTS,
        trials::keymaze::collect(&grid(ROBOTS)),
    );
}

#[test]
fn board_pictures() {
    for (name, board) in [("board", BOARD), ("unsolvable-board", UNSOLVABLE_BOARD)] {
        let best = trials::lightsout::chase(&grid(board), 0..1 << grid(board)[0].len());
        hold_pictures(name, "lightsout", board, best.map(|(fewest, _)| fewest));
    }
}

#[test]
fn register_pictures() {
    let (input, shown) = ("1 1000\n45 899\n", answer("dslr --show", "1 1000\n45 899\n"));
    assert!(shown.starts_with(&trials::dslr::textbook(input)));
    hold("register", &shown);
}

#[test]
fn census_pictures() {
    // A 3×3 board has one solution, so its layers are the binomial coefficients.
    let binomials = (0..)
        .zip([1, 9, 36, 84, 126, 126, 84, 36, 9, 1])
        .map(|(depth, count)| format!("{depth} {count}\n"));
    let shown = answer("lightsout census 3x3 --show", "");
    assert!(shown.starts_with(&binomials.collect::<String>()));
    hold("board-census", &shown);
    // With one digit, rotating does nothing: 0, 9, 8, then 6 and 7, then 2, 4 and 5, then 1 and 3.
    let shown = answer("dslr census --digits 1 --show", "");
    assert!(shown.starts_with("0 1\n1 1\n2 1\n3 2\n4 3\n5 2\n\n"));
    hold("register-census", &shown);
}

#[test]
fn json() {
    let objects = [
        ("keymaze --json --count", "0.\n.1", json!({ "moves": 2, "route": "RD", "count": "2" })),
        ("keymaze --json", "0#1", json!({ "moves": null, "route": null })),
        ("dslr --json --count", "1234 3412", json!({ "moves": 2, "route": "LL", "count": "2" })),
        ("dslr --json --show", "5 5", json!({ "moves": 0, "route": "" })),
        ("lightsout --json", "OO\nO#", json!({ "moves": 1, "route": ["X.", ".."] })),
        (
            "lightsout --json --count",
            UNSOLVABLE_BOARD,
            json!({ "moves": null, "route": null, "count": "0" }),
        ),
    ];
    let lines = objects.map(|(line, input, expected)| {
        let printed = run(line, input).stdout;
        assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), expected);
        printed
    });
    hold("json", &(lines.concat() + &answer("lightsout census 1x2 --json", "")));
}

#[test]
fn messages_about_usage() {
    let refusals = [
        ("keymaze --collect --count", 2),
        ("keymaze --threads 0", 2),
        ("keymaze --max-memory lots", 2),
        ("keymaze --max-memory 100", 3),
        ("keymaze --svg no-such-folder/maze.svg", 2),
        ("dslr --digits 10", 2),
        ("dslr census --from 10000", 2),
        ("dslr --count census", 2),
        ("lightsout census 5", 2),
        ("lightsout census 0x5", 2),
        ("lightsout census 3x11", 3),
        ("lightsout --any --count", 2),
    ];
    let messages = refusals.map(|(line, status)| {
        let ran = run(line, MAZE);
        assert_eq!((ran.status, ran.stdout.as_str()), (status, ""), "{line}");
        format!("$ {line}\n{}\n", ran.stderr.lines().next().unwrap())
    });
    hold("usage", &messages.concat());
}

#[test]
fn any_says_that_it_may_not_be_the_fewest() {
    let ran = run("lightsout --any", BOARD);
    assert_eq!(
        (ran.status, ran.stderr.as_str()),
        (0, "note: this solution may not have the fewest presses\n")
    );
}
