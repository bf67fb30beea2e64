//! `cargo xtask`: judge a program, find its failing input, bundle it into one file, or time it.

mod bench;
mod bundle;
mod case;
mod diff;
mod launcher;
mod limits;
mod output;
mod problems;
mod program;
mod stress;
mod system;
mod verdict;
mod verify;

use clap::Parser;
use std::process::ExitCode;

/// Judge, stress-test, bundle and benchmark solutions
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the cases through our programs, or through yours
    Verify(verify::Options),
    /// Compare a program with an independent solver on generated inputs
    Stress(stress::Options),
    /// Print a solution as one Rust file that needs only std
    Bundle(bundle::Options),
    /// Time the project beside textbook solvers, and update docs/performance.md
    Bench(bench::Options),
    #[command(hide = true)]
    Launch(launcher::Options),
}

/// How a task ends when it could be carried out.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Passed = 0,
    Failed = 1,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Verify(options) => options.run(),
        Task::Stress(options) => options.run(),
        Task::Bundle(options) => options.run(),
        Task::Bench(options) => options.run(),
        Task::Launch(options) => options.run(),
    };
    match outcome {
        Ok(outcome) => ExitCode::from(outcome as u8),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
