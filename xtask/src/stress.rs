//! `stress`: looks for an input on which a program and an independent solver differ, and shrinks it.

use crate::diff::excerpt;
use crate::limits::{Limits, Overrides};
use crate::output::Output;
use crate::problems::{self, Problem};
use crate::program::Program;
use crate::verdict::{judge, Rejection};
use crate::Outcome;
use anyhow::Result;
use fastrand::Rng;
use std::fs;
use std::io::Write;
use std::time::{Duration, Instant};
use trials::cargo::{root, Built};

/// Each try at shrinking a time limit costs that limit, so shrinking needs a limit of its own.
const SHRINKING_TIME: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Options {
    #[arg(value_parser = problems::named, help = format!("One of {}", problems::names()))]
    problem: &'static dyn Problem,
    /// Test this program, under the judge's limits, instead of ours
    #[arg(long, value_name = "PROGRAM ARGS", value_parser = Program::from_words)]
    cmd: Option<Program>,
    /// Repeat an earlier run; random if left out
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u64).range(1..))]
    rounds: u64,
    #[command(flatten)]
    limits: Overrides,
}

struct Trial {
    problem: &'static dyn Problem,
    program: Program,
    limits: Limits,
}

impl Options {
    pub fn run(&self) -> Result<Outcome> {
        let (problem, seed) =
            (self.problem, self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000)));
        let (program, limits) = match &self.cmd {
            Some(program) => (program.clone(), problem.limits()),
            None => (Program::at(Built::programs()?.path(problem.name())?), Limits::GENEROUS),
        };
        let limits = self.limits.applied_to(limits);
        let (trial, mut rng) = (Trial { problem, program, limits }, Rng::with_seed(seed));
        writeln!(Output, "seed {seed}")?;
        for round in 1..=self.rounds {
            let input = problem.generate(&mut rng);
            let Some(rejection) = trial.rejection(&input)? else { continue };
            let (input, Rejection { fault, detail }) = trial.shrink(input, rejection)?;
            let folder = root().join("target/stress").join(problem.name());
            let file = folder.join(format!("seed-{seed}.in"));
            fs::create_dir_all(&folder)?;
            fs::write(&file, &input)?;
            fs::write(file.with_extension("out"), problem.answer(&input))?;
            let (detail, file) = (excerpt(&detail), file.strip_prefix(root())?.display());
            writeln!(
                Output,
                "{fault} in round {round}, shrunk to:\n{input}{detail}saved as {file}"
            )?;
            return Ok(Outcome::Failed);
        }
        writeln!(Output, "{} rounds, no difference", self.rounds)?;
        Ok(Outcome::Passed)
    }
}

impl Trial {
    fn rejection(&self, input: &str) -> Result<Option<Rejection>> {
        let case = self.problem.solved(String::new(), input.to_owned());
        let run = self.program.run(&case.input, self.limits)?;
        Ok(judge(&case, &run, |expected, actual| self.problem.check(&case, expected, actual)).err())
    }

    /// Moves to any simpler valid input with the same fault, until there is none.
    fn shrink(&self, mut input: String, mut rejection: Rejection) -> Result<(String, Rejection)> {
        let began = Instant::now();
        'simplified: loop {
            let candidates = self
                .problem
                .simpler(&input)
                .into_iter()
                .filter(|input| self.problem.is_valid(input));
            for candidate in candidates.take_while(|_| began.elapsed() < SHRINKING_TIME) {
                if let Some(same) =
                    self.rejection(&candidate)?.filter(|found| found.fault == rejection.fault)
                {
                    (input, rejection) = (candidate, same);
                    continue 'simplified;
                }
            }
            return Ok((input, rejection));
        }
    }
}
