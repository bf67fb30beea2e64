//! `cargo xtask`, run as a user runs it. The programs that it judges here are those of Unix.

#![cfg(unix)]

mod any_problem;
mod bundle;
mod case_files;
mod compatibility;
mod kattis;
mod other_programs;
mod verify;

use std::fs;
use std::process::Command;
use std::sync::LazyLock;
use tempfile::TempDir;
use trials::cargo::Built;

static BUILT: LazyLock<Built> = LazyLock::new(|| Built::programs().unwrap());

/// The exit status, and both streams together.
fn xtask(arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    // Some programs panic on purpose, hundreds of times, and a backtrace is slow to print.
    let output = command.args(arguments).env("RUST_BACKTRACE", "0").output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

/// Expects `status`, and `phrase` somewhere in the output, which it returns.
#[track_caller]
fn check(arguments: &[&str], status: i32, phrase: &str) -> String {
    let (actual, output) = xtask(arguments);
    assert!(
        actual == status && output.contains(phrase),
        "{arguments:?} ended with {actual}:\n{output}"
    );
    output
}

/// A value for `--cmd` that runs one of the workspace's executables.
fn cmd(name: &str, argument: &str) -> String {
    shlex::try_join([BUILT.path(name).unwrap().to_str().unwrap(), argument]).unwrap()
}

/// A name may be a path, whose folders are made.
fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }
    folder
}

#[track_caller]
fn verify(arguments: &[&str], cases: &TempDir, status: i32, phrase: &str) -> String {
    let on_cases = ["verify", "--cases", cases.path().to_str().unwrap()];
    check(&[&on_cases, arguments].concat(), status, phrase)
}
