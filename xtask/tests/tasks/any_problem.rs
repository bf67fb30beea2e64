//! `verify` on a user's own cases and limits, with or without a problem of ours.

use crate::{check, cmd, folder_of, verify};
use std::fs;

#[test]
fn untidy_samples_are_judged() {
    let textbook = ["keymaze", "--cmd", &cmd("textbook", "keymaze")];
    for input in ["1 3\r\n0.1\r\n", "1 3\n0.1", "\u{feff}1 3\r0.1\r"] {
        verify(&textbook, &folder_of(&[("mine.in", input), ("mine.out", "2")]), 0, "  mine\n");
        verify(&textbook, &folder_of(&[("mine.in", input), ("mine.out", "3")]), 1, "-3\n    +2");
    }
    let counted = folder_of(&[("a.in", "\u{feff}a\r\nb"), ("a.out", "4\r\n")]);
    verify(&["--cmd", "wc -c"], &counted, 0, "1 accepted, 0 failed\n");
}

#[test]
fn cases_that_are_left_out_are_named() {
    let textbook = ["keymaze", "--cmd", &cmd("textbook", "keymaze")];
    let cases = folder_of(&[("loose.in", "0.1\n"), ("loose.out", "2\n")]);
    let report = verify(&textbook, &cases, 1, "no cases in");
    assert!(report.contains("loose: it is not in the judge's format"));
    verify(&[], &cases, 1, "loose.in: no PROBLEM");
    verify(&["--cmd", "cat"], &folder_of(&[]), 1, "no cases in");
}

#[test]
fn source_file_is_bundled_built_and_judged() {
    let marbles = trials::cargo::root().join("crates/search-core/examples/marbles.rs");
    let board = "4 5\n#####\n#R.B#\n##O##\n#####\n";
    let cases = folder_of(&[("a.in", board), ("a.out", "2\n"), ("b.in", board), ("b.out", "1\n")]);
    verify(&[marbles.to_str().unwrap()], &cases, 1, "1 accepted, 1 failed");
    check(&["verify", marbles.to_str().unwrap()], 2, "--cases");
}

#[test]
fn limits_can_be_replaced() {
    let cases = folder_of(&[("a.in", ""), ("a.out", "")]);
    std::thread::scope(|scope| {
        scope.spawn(|| verify(&["--cmd", "sleep 2.2"], &cases, 1, "time limit"));
        verify(&["--cmd", "sleep 2.2", "--time-limit", "60"], &cases, 0, "1 accepted");
    });
    let hungry = ["--time-limit=60", "--cmd", "dd if=/dev/zero of=/dev/null bs=40M count=1"];
    verify(&hungry, &cases, 0, "1 accepted");
    verify(&[&hungry[..], &["--memory-limit", "20M"]].concat(), &cases, 1, "memory limit");
    check(
        &[
            "stress",
            "dslr",
            "--rounds=1",
            "--cmd",
            &cmd("textbook", "dslr"),
            "--time-limit=60",
            "--memory-limit=1G",
        ],
        0,
        "no difference",
    );
    for flag in ["--time-limit=0", "--time-limit=nan", "--memory-limit=256"] {
        verify(&["--cmd", "true", flag], &cases, 2, "expected");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_the_programs_own() {
    let cases = folder_of(&[("a.in", ""), ("a.out", "")]);
    verify(&["--cmd", "true", "--memory-limit=4M"], &cases, 0, "1 accepted");
    // Each of these shells holds 30 MB, in the same pages.
    let forks = "sh -c 'held=$(head -c 30000000 /dev/zero | tr \"\\0\" x); for n in 1 2 3 4 5 6; do (sleep 2; true) & done; wait'";
    verify(&["--cmd", forks, "--memory-limit=150M", "--time-limit=30"], &cases, 0, "1 accepted");
}

#[test]
fn stack_is_as_large_as_the_memory_limit() {
    let deep = "fn down(n: u32) -> u32 {
        let frame = std::hint::black_box([n; 64]);
        if n == 0 { 0 } else { down(n - 1) + u32::from(std::hint::black_box(&frame)[9] > 0) }
    }
    fn main() { println!(\"{}\", down(160_000)) }";
    let cases = folder_of(&[("a.in", ""), ("a.out", "160000"), ("deep.rs", deep)]);
    verify(
        &[cases.path().join("deep.rs").to_str().unwrap(), "--time-limit=30"],
        &cases,
        0,
        "1 accepted",
    );
}

#[test]
fn cases_are_found_as_other_tools_keep_them_and_the_rest_is_named() {
    let cases = folder_of(&[("a.in", "1"), ("a.ans", "1"), ("notes.md", ""), ("mine.py", "")]);
    let secret = cases.path().join("data/secret");
    fs::create_dir_all(&secret).unwrap();
    std::os::unix::fs::symlink(cases.path(), secret.join("circle")).unwrap();
    fs::write(secret.join("in_1.txt"), "2").unwrap();
    fs::write(secret.join("out_1.txt"), "3").unwrap();
    let report = verify(&["--cmd", "cat"], &cases, 1, "1 accepted, 1 failed; 2 left out");
    assert!(report.contains(" data/secret/in_1\n") && report.contains(" mine.py, notes.md: "));
    verify(&["dslr", "--cmd", "true", "--largest=0"], &cases, 1, " mine.py, notes.md, data/: ");
    fs::write(cases.path().join("a.out"), "2").unwrap();
    verify(&["--cmd", "cat"], &cases, 2, ".out and .ans files differ");
}

#[test]
fn tolerance_is_absolute_or_relative_and_only_for_numbers() {
    let cases = folder_of(&[("a.in", ""), ("a.out", "area 0 2000000.0\n")]);
    let outputs = [
        ("area 0.000001 2000001.5", 0),
        ("area 0.000002 2000000", 1),
        ("area 0 2000003", 1),
        ("area nan 2000000", 1),
        ("size 0 2000000", 1),
        ("area 0", 1),
    ];
    for (output, status) in outputs {
        verify(
            &["--cmd", &format!("echo {output}"), "--tolerance=1e-6"],
            &cases,
            status,
            "accepted",
        );
    }
}

#[test]
fn checker_gets_input_output_and_expected_output() {
    let cases = folder_of(&[("a.in", "in"), ("a.out", "right")]);
    let checker =
        "--checker=sh -c 'echo says no; test \"$(echo $(cat $0 $1 $2))\" = \"in mine right\"'";
    verify(&["--cmd", "echo mine", checker], &cases, 0, "1 accepted");
    verify(&["--cmd", "echo right", checker], &cases, 1, "says no");
    verify(&["--cmd", "echo mine", "--checker=no-such-checker"], &cases, 2, "cannot run");
}

#[test]
fn checker_that_fails_gives_no_verdict() {
    let cases = folder_of(&[("a.in", ""), ("a.out", "")]);
    let with = |script: &str, status, phrase| {
        verify(&["--cmd=true", &format!("--checker=sh -c '{script}'")], &cases, status, phrase)
    };
    for script in ["exit 3", "kill -9 $$", "no-such-checker", "sh -c \"kill -9 \\$\\$\"; exit $?"] {
        let report = with(script, 2, "no verdict on a");
        assert!(!report.contains("wrong answer") && !report.contains("accepted"), "{report}");
    }
    for script in ["exit 1", "exit 2", "exit 255"] {
        with(script, 1, "wrong answer");
    }
}

#[test]
fn standard_error_is_no_part_of_the_output() {
    let cases = folder_of(&[("a.in", ""), ("a.out", "")]);
    let chatty = ["--time-limit=60", "--cmd", "sh -c 'head -c 40000000 /dev/zero >&2'"];
    verify(&chatty, &cases, 0, "1 accepted");
}

#[test]
fn closed_output_pipe_changes_no_verdict() {
    let cases = folder_of(&[("a.in", "1"), ("a.out", "1")]);
    let folder = format!("--cases={}", cases.path().display());
    for (arguments, status) in [
        (["verify", &folder, "--cmd=cat"], 0),
        (["verify", &folder, "--cmd=true"], 1),
        (["stress", "dslr", "--cmd=true"], 1),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut xtask = std::process::Command::new(env!("CARGO_BIN_EXE_xtask"));
        assert_eq!(xtask.args(arguments).stdout(closed).status().unwrap().code(), Some(status));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn neither_the_bundler_nor_the_cases_count_as_the_programs_memory() {
    let (large, source) = ("1\n".repeat(8 << 20), "fn main() { println!(\"3\") }");
    let cases = folder_of(&[("a.in", &large), ("a.out", "3"), ("mine.rs", source)]);
    let source = cases.path().join("mine.rs");
    verify(&[source.to_str().unwrap(), "--memory-limit=8M"], &cases, 0, "1 accepted");
}
