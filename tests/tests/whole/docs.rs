//! The manual tells the truth: each `console` example prints what it shows, and the pictures are
//! what the programs draw today. The Rust examples are doctests of this crate.

use crate::{command, feed, BUILT};
use std::process::Command;
use std::{env, fs};
use trials::cargo::root;

const PAGES: [&str; 5] =
    ["README.md", "docs/programs.md", "docs/keymaze.md", "docs/dslr.md", "docs/lightsout.md"];

#[test]
fn console_examples() {
    let programs = BUILT.path("dslr").unwrap().parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let scratch = tempfile::tempdir().unwrap();
    for page in PAGES {
        let text = fs::read_to_string(root().join(page)).unwrap();
        let blocks =
            text.split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
        let examples: Vec<&str> = blocks.flat_map(|block| block.split("$ ").skip(1)).collect();
        assert!(!examples.is_empty(), "{page}");
        for example in examples {
            let (line, shown) = example.split_once('\n').unwrap();
            let line = line
                .replace("cargo run -q -p ", "")
                .replace(" -- ", " ")
                .replace("target/", "\"$0\"/");
            let mut shell = Command::new("sh");
            let ran = feed(
                shell
                    .args(["-c", &line])
                    .arg(scratch.path())
                    .env("PATH", &path)
                    .current_dir(root()),
                "",
            );
            assert_eq!(ran.stdout + &ran.stderr, shown, "{page}: {line}");
        }
    }
}

#[test]
fn pictures() {
    let drawn = tempfile::NamedTempFile::new().unwrap();
    for (program, name) in [("keymaze", "maze"), ("lightsout", "lights")] {
        let puzzle = root().join(format!("docs/pictures/{name}.txt"));
        assert_eq!(
            feed(command(program).arg(&puzzle).arg("--svg").arg(drawn.path()), "").status,
            0
        );
        assert_eq!(
            fs::read_to_string(puzzle.with_extension("svg")).unwrap(),
            fs::read_to_string(&drawn).unwrap()
        );
    }
}

#[test]
fn readme_repeats_the_measured_figures() {
    let [readme, figures] = ["README.md", "docs/performance.md"]
        .map(|page| fs::read_to_string(root().join(page)).unwrap());
    let (_, table) = readme.split_once("<!-- bench: begin -->\n").unwrap();
    let rows = Vec::from_iter(table.lines().skip(2).take_while(|line| line.starts_with('|')));
    assert!(!rows.is_empty());
    for row in rows {
        let cells = Vec::from_iter(row.split('|'));
        let (_, own) = figures.split_once(&format!("\n|{}|{}|", cells[1], cells[2])).unwrap();
        let rivals = own
            .lines()
            .enumerate()
            .take_while(|(index, line)| *index == 0 || line.starts_with("| |"));
        let is_repeated = |line: &str| {
            let measured = Vec::from_iter(line.rsplit('|'));
            [measured[3], measured[1]] == cells[3..5]
        };
        assert!(rivals.map(|(_, line)| line).any(is_repeated), "{row}");
    }
}
