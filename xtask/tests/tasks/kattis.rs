//! Kattis's problem packages, and its output validators.

use crate::{folder_of, verify};
use std::fs;
use tempfile::TempDir;

/// One case, which `cat` answers with `output`.
fn package(yaml: &str, output: &str, answer: &str) -> TempDir {
    folder_of(&[
        ("problem.yaml", yaml),
        ("data/secret/a.in", output),
        ("data/secret/a.ans", answer),
    ])
}

#[test]
fn only_sample_and_secret_run_against_their_answers() {
    let cases = folder_of(&[
        ("echo/problem.yaml", "name: Echo\n"),
        ("echo/data/sample/1.in", "yes 1"),
        ("echo/data/sample/1.ans", "YES\n\n  1 "),
        ("echo/data/sample/1.out", "as the statement shows it"),
        ("echo/data/secret/group/2.in", "2"),
        ("echo/data/secret/group/2.ans", "2"),
        ("echo/data/invalid_input/bad.in", ""),
        ("echo/input_validators/tests/1.in", ""),
    ]);
    verify(&["--cmd=cat"], &cases, 0, "2 accepted, 0 failed");
    verify(&["--cmd=echo yes 1"], &cases, 1, "word 1 differs");
    verify(&["--cmd=echo yes"], &cases, 1, "-1\n    +(the end)");
    fs::remove_file(cases.path().join("echo/data/sample/1.ans")).unwrap();
    verify(&["--cmd=cat"], &cases, 2, "expected 1.ans");
}

#[test]
fn no_group_is_passed_over_in_silence() {
    let mut files =
        vec![("problem.yaml", ""), ("data/sample/a.in", "1"), ("data/sample/a.ans", "1")];
    let unlinked = folder_of(&files);
    std::os::unix::fs::symlink("absent", unlinked.path().join("data/secret")).unwrap();
    verify(&["--cmd=cat"], &unlinked, 2, "secret: this leads to no folder");
    files.extend([("data/Secret/b.in", "1"), ("data/Secret/b.ans", "2")]);
    verify(&["--cmd=cat"], &folder_of(&files), 1, "1 accepted, 1 failed");
}

#[test]
fn empty_answer_does_not_stand_in_for_the_packages_validator() {
    verify(&["--cmd=true"], &package("validation: custom", "1", "\n"), 2, "give --validator");
    verify(&["--cmd=true"], &package("", "1", "\n"), 0, "1 accepted");
}

#[test]
fn flags_of_the_package_hold() {
    for (flags, output, answer, status) in [
        ("", "1.0", "1", 1),
        ("case_sensitive", "yes", "YES", 1),
        ("space_change_sensitive", "a  b", "a b", 1),
        ("space_change_sensitive", "A b", "a b", 0),
        ("float_tolerance 0.1", "1.05\n105", "1 100", 0),
        ("float_absolute_tolerance 0.1", "105", "100", 1),
        ("float_relative_tolerance 0.1", "0.05", "0", 1),
    ] {
        let cases = package(&format!("validator_flags: {flags}\n"), output, answer);
        verify(&["--cmd=cat"], &cases, status, "accepted");
    }
    let cases = package("", "yes", "YES");
    let group = cases.path().join("data/secret/testdata.yaml");
    fs::write(group, "output_validator_flags: case_sensitive\n").unwrap();
    verify(&["--cmd=cat"], &cases, 1, "1 failed");
    verify(&["--cmd=cat", "--tolerance=0.1"], &package("", "1.05\nA", "1 a"), 0, "1 accepted");
    verify(&["--cmd=cat"], &package("validator_flags: lenient", "", ""), 2, "`lenient`");
    verify(&["--cmd=cat"], &package("validation: custom interactive", "", ""), 2, "one input");
}

#[test]
fn validator_gets_input_answer_folder_flags_and_the_output() {
    let cases = package("validation: custom\nvalidator_flags: strict\n", "in", "right");
    let script = r#"test "$(echo $(cat $0 $1 -) $3)" = "in right mine strict" && exit 42
        echo says no > $2judgemessage.txt; exit 43"#;
    let validator = format!("--validator=sh -c '{script}'");
    verify(&["--cmd=echo mine", &validator], &cases, 0, "1 accepted");
    verify(&["--cmd=echo right", &validator], &cases, 1, "says no");
}

#[test]
fn validator_that_fails_gives_no_verdict() {
    let cases = package("", "1", "1");
    for script in ["exit 0", "exit 1", "kill -9 $$"] {
        let validator = format!("--validator=sh -c '{script}'");
        let report = verify(&["--cmd=cat", &validator], &cases, 2, "no verdict on data/secret/a");
        assert!(!report.contains("wrong answer") && !report.contains("accepted"), "{report}");
    }
}
