//! `verify`: runs cases through a program, one row each.

mod snapshots;

use crate::case::Case;
use crate::diff::excerpt;
use crate::problems::{self, Problem};
use crate::program::{Limits, Program};
use crate::verdict::{judge, Rejection};
use crate::Outcome;
use anyhow::Result;
use fastrand::Rng;
use snapshots::{Snapshots, Update};
use std::io::{stdout, Write};
use std::path::PathBuf;
use trials::cargo::{root, Built};

const LARGEST_CASES: u64 = 2;

#[derive(clap::Args)]
pub struct Options {
    /// keymaze, dslr or lightsout; all of them if left out
    #[arg(value_parser = problems::named)]
    problem: Option<&'static dyn Problem>,
    /// Also run the cases in DIR/<problem>/, or in DIR itself when PROBLEM is named
    #[arg(long, value_name = "DIR")]
    cases: Vec<PathBuf>,
    /// Judge this program instead, under the judge's limits, on the cases in the judge's format
    #[arg(long, value_name = "PROGRAM ARGS", value_parser = Program::from_words, requires = "problem")]
    cmd: Option<Program>,
    /// Rewrite the snapshots of the cases that pass
    #[arg(long, conflicts_with = "cmd")]
    accept: bool,
    /// Where the project's own cases and snapshots are, so that tests can use broken ones
    #[arg(long, hide = true, default_value_os_t = root().join("tests"))]
    own: PathBuf,
}

/// Cases of one problem from one place.
struct Suite {
    problem: &'static dyn Problem,
    source: String,
    cases: Vec<Case>,
    snapshots: Option<Snapshots>,
}

#[derive(Default)]
struct Score {
    accepted: usize,
    failed: usize,
    left_out: usize,
}

impl Options {
    pub fn run(&self) -> Result<Outcome> {
        let problems = self.problem.map_or(problems::ALL.to_vec(), |problem| vec![problem]);
        let mut suites = Vec::new();
        for folder in std::iter::once(None).chain(self.cases.iter().map(Some)) {
            let found = self.suites_in(folder, &problems)?;
            if found.iter().all(|suite| suite.cases.is_empty()) {
                let folder = folder.unwrap_or(&self.own).display();
                eprintln!("error: no cases in {folder}; expected <problem>/NAME.in with NAME.out, or NAME.in when PROBLEM is named");
                return Ok(Outcome::Failed);
            }
            suites.extend(found);
        }
        let mut score = Score::default();
        if let (Some(program), Some(problem)) = (&self.cmd, self.problem) {
            let largest = |seed| {
                problem
                    .solved(format!("largest-{seed}"), problem.largest(&mut Rng::with_seed(seed)))
            };
            let cases = (1..=LARGEST_CASES).map(largest).collect();
            suites.push(Suite { problem, source: "generated".to_owned(), cases, snapshots: None });
            for mut suite in suites {
                score.left_out +=
                    suite.cases.extract_if(.., |case| !problem.could_set(case)).count();
                Suite { snapshots: None, ..suite }.try_on(program, problem.limits(), &mut score)?;
            }
        } else {
            let built = Built::programs()?;
            for suite in suites {
                suite.try_on(
                    &Program::at(built.path(suite.problem.name())?),
                    Limits::GENEROUS,
                    &mut score,
                )?;
            }
        }
        let Score { accepted, failed, left_out } = score;
        let aside = if left_out > 0 {
            format!("; {left_out} not in the judge's format were left out")
        } else {
            String::new()
        };
        writeln!(stdout(), "{accepted} accepted, {failed} failed{aside}")?;
        Ok(if failed == 0 { Outcome::Passed } else { Outcome::Failed })
    }

    /// The suites in a user's folder, or with `None` the project's own.
    fn suites_in(
        &self,
        folder: Option<&PathBuf>,
        problems: &[&'static dyn Problem],
    ) -> Result<Vec<Suite>> {
        let update = if self.accept { Update::Rewrite } else { Update::Never };
        let suite = |&problem: &&'static dyn Problem| {
            let Some(folder) = folder else {
                let cases = Case::all_in(&self.own.join("cases").join(problem.name()))?;
                let snapshots =
                    Some(Snapshots::new(self.own.join("snapshots").join(problem.name()), update));
                return Ok(Suite { problem, source: "tests/cases".to_owned(), cases, snapshots });
            };
            let mut cases = Case::all_in(&folder.join(problem.name()))?;
            if self.problem.is_some() {
                cases.extend(Case::all_in(folder)?);
            }
            Ok(Suite { problem, source: folder.display().to_string(), cases, snapshots: None })
        };
        problems.iter().map(suite).collect()
    }
}

impl Suite {
    fn try_on(&self, program: &Program, limits: Limits, score: &mut Score) -> Result<()> {
        if !self.cases.is_empty() {
            writeln!(stdout(), "{} ({})", self.problem.name(), self.source)?;
        }
        for case in &self.cases {
            let run = program.with(&case.arguments).run(&case.input, limits)?;
            // The snapshot comes second, so that accepting one cannot bless a wrong answer.
            let verdict =
                judge(case, &run, |expected, actual| self.problem.check(case, expected, actual))
                    .and_then(|()| {
                        self.snapshots
                            .iter()
                            .try_for_each(|snapshots| snapshots.hold(&case.name, &run))
                    });
            let (milliseconds, megabytes) =
                (run.time.as_secs_f64() * 1e3, run.memory as f64 / f64::from(1 << 20));
            score.row(
                &format!("{milliseconds:>7.0} ms {megabytes:>6.1} MiB"),
                &case.name,
                verdict,
            )?;
        }
        if let Some(snapshots) = &self.snapshots {
            for (name, rejection) in snapshots.orphans(&self.cases)? {
                score.row("", &name, Err(rejection))?;
            }
        }
        Ok(())
    }
}

impl Score {
    fn row(&mut self, cost: &str, name: &str, verdict: Result<(), Rejection>) -> Result<()> {
        let (count, word, detail) = match verdict {
            Ok(()) => (&mut self.accepted, "accepted".to_owned(), String::new()),
            Err(rejection) => {
                (&mut self.failed, rejection.fault.to_string(), excerpt(&rejection.detail))
            }
        };
        *count += 1;
        Ok(write!(stdout(), "  {word:<14} {cost:>21}  {name}\n{detail}")?)
    }
}
