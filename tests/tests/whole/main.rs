//! The three solvers, as libraries and as programs, against the independent solvers.

mod bad_input;
mod compatibility;
mod docs;
mod dslr;
mod examples;
mod grid_files;
mod keymaze;
mod lightsout;
#[cfg(unix)]
mod picture_files;
mod presentation;
mod spellings;

use fastrand::Rng;
use std::io::{Seek, Write};
use std::process::Command;
use std::sync::LazyLock;
use trials::cargo::Built;

static BUILT: LazyLock<Built> =
    LazyLock::new(|| Built::programs().and_then(Built::and_examples).unwrap());

#[derive(Debug, PartialEq)]
struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

/// A program of the workspace with its arguments, split at spaces.
fn command(line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(BUILT.path(words.next().unwrap()).unwrap());
    command.args(words);
    command
}

fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_ref()).and_then(|()| stdin.rewind()).unwrap();
    let output = command.stdin(stdin).output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().expect("no signal ends a program"), stdout, stderr }
}

fn run(line: &str, input: impl AsRef<[u8]>) -> Ran {
    feed(&mut command(line), input)
}

/// What a successful run prints, with nothing on standard error.
fn answer(line: &str, input: &str) -> String {
    let ran = run(line, input);
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""), "{line}");
    ran.stdout
}

fn assert_refused(ran: &Ran, status: i32, cause: &str) {
    assert!(ran.status == status && ran.stdout.is_empty() && ran.stderr.contains(cause), "{ran:?}");
}

/// A program with its address space limited.
#[cfg(target_os = "linux")]
fn capped(program: &str, kibibytes: u32, arguments: &str, input: &str) -> Ran {
    let script = format!("ulimit -v {kibibytes}; exec \"$0\" {arguments}");
    feed(Command::new("sh").args(["-c", &script]).arg(BUILT.path(program).unwrap()), input)
}

/// Runs `check` once for each seed. The seed is shown if it fails.
fn for_seeds(rounds: u64, mut check: impl FnMut(&mut Rng)) {
    for seed in 0..rounds {
        println!("seed {seed}");
        check(&mut Rng::with_seed(seed));
    }
}
