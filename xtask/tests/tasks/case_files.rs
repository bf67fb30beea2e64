//! Status 0 means that every case ran, however its files are named and wherever they lie.

use crate::{cmd, folder_of, verify};
use std::fs;

const CAT: [&str; 1] = ["--cmd=cat"];

const PAIRS: [(&str, &str); 9] = [
    ("a.in", "a.out"),
    ("a.in", "a.ans"),
    ("A.IN", "a.Out"),
    ("a.in.txt", "a.out.txt"),
    ("in_a.txt", "out_a.txt"),
    ("input4.txt", "output4.txt"),
    ("INPUT04.TXT", "Output04.txt"),
    ("05", "05.a"),
    ("deep/er/05", "deep/er/05.A"),
];

#[test]
fn every_kind_of_pair_is_a_case() {
    let unusual = [
        ("input.txt", "output.txt"),
        ("sum.in.1", "sum.out.1"),
        ("lights-out-input1.txt", "lights-out-output1.txt"),
        ("way-out.in.1", "way-out.out.1"),
        ("in-way-out.txt", "out-way-out.txt"),
        ("in_no_output.txt", "out_no_output.txt"),
    ];
    for (input, output) in PAIRS.into_iter().chain(unusual) {
        verify(&CAT, &folder_of(&[(input, "1"), (output, "1")]), 0, "1 accepted, 0 failed\n");
        verify(&CAT, &folder_of(&[(input, "1"), (output, "2")]), 1, "0 accepted, 1 failed\n");
    }
}

#[test]
fn half_of_a_pair_is_named() {
    for half in PAIRS.into_iter().flat_map(<[_; 2]>::from).chain(["a.err"]) {
        let cases = folder_of(&[("whole.in", "1"), ("whole.out", "1"), (half, "1")]);
        verify(&CAT, &cases, 2, &format!("{half}: this is half of a case"));
    }
    verify(&[], &folder_of(&[("dslr/more/a.out", "")]), 2, "a.out: this is half");
}

#[test]
fn names_that_differ_only_in_case_keep_their_own_outputs() {
    let cases = folder_of(&[("a.in", "1"), ("a.out", "1"), ("A.in", "2"), ("A.out", "2")]);
    // Some file systems take the two for one.
    let count = fs::read_dir(&cases).unwrap().count() / 2;
    verify(&CAT, &cases, 0, &format!("{count} accepted, 0 failed\n"));
}

#[test]
fn files_that_are_plainly_no_cases_are_passed_over() {
    let mut files = vec![("b.in", "1"), ("b.out", "1"), ("a.out", "\x7fELF"), ("1194", "\x7fELF")];
    files.extend(["libm.a", "input-format.txt", "._b.in", "in.py"].map(|name| (name, "")));
    verify(&CAT, &folder_of(&files), 0, "1 accepted, 0 failed; 6 left out");
}

#[test]
fn history_and_build_folders_are_passed_over() {
    let mut files = vec![("b.in", "1"), ("b.out", "1")];
    files.extend([".git/refs/tags/1", "target/CACHEDIR.TAG", "target/x/a.out"].map(|it| (it, "")));
    verify(&CAT, &folder_of(&files), 0, ".git/, target/: not part of a case\n1 accepted");
}

#[test]
fn folders_inside_a_problems_run_and_other_folders_do_not() {
    let cases = folder_of(&[
        ("keymaze/a.in", "1 2\n01\n"),
        ("keymaze/a.out", "1"),
        ("keymaze/more/still/b.in", "1 2\n01\n"),
        ("keymaze/more/still/b.out", "7"),
        ("sudoku/half.in", ""),
    ]);
    let textbook = cmd("textbook", "keymaze");
    for arguments in [&["keymaze", "--cmd", &textbook][..], &["keymaze"]] {
        let report = verify(arguments, &cases, 1, "more/still/b\n");
        assert!(report.contains(" 1 failed") && report.contains("sudoku/: not part"), "{report}");
    }
}

#[test]
fn stray_space_is_tidied_and_the_case_runs() {
    let lights = " ########## \n".repeat(10);
    for (problem, input) in [
        ("keymaze", "1 3 \n0.1\t\n"),
        ("keymaze", "\n 1\t 3\n\n0 . 1\u{a0}\n\n\n"),
        ("dslr", "1 \n\n1   2 \n"),
        ("lightsout", &lights),
    ] {
        // The judge's own cases would only slow this down.
        let (cases, own) = (folder_of(&[("a.in", input), ("a.out", "S")]), folder_of(&[]));
        let own = format!("--own={}", own.path().display());
        let has_no_stray = "--checker=sh -c '! grep -E \"^ | $|  |^$\" $0'";
        let arguments = [problem, "--cmd=true", &own, "--largest=0", has_no_stray];
        verify(&arguments, &cases, 0, "  a\n1 accepted, 0 failed\n");
    }
    let wrong = folder_of(&[("a.in", "1 3 \n0.1\n"), ("a.out", "3")]);
    verify(&["keymaze", "--cmd", &cmd("textbook", "keymaze")], &wrong, 1, "-3\n    +2");
}
