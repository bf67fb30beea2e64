//! `cargo xtask`, run as a user runs it.

mod any_problem;
mod bundle;
mod compatibility;
mod other_programs;
mod verify;

use std::process::Command;
use std::sync::LazyLock;
use trials::cargo::Built;

static BUILT: LazyLock<Built> = LazyLock::new(|| Built::programs().unwrap());

/// The exit status, and both streams together.
fn xtask(arguments: &[&str]) -> (i32, String) {
    LazyLock::force(&BUILT);
    let output = Command::new(env!("CARGO_BIN_EXE_xtask")).args(arguments).output().unwrap();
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
