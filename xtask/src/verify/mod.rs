//! `verify`: runs cases through a program, one row each.

mod comparison;
mod snapshots;
mod suite;
mod words;

use crate::case::{entries_of, is_input, Case, Depth};
use crate::limits::{Limits, Overrides};
use crate::output::Output;
use crate::problems::{self, Problem, Subject};
use crate::program::Program;
use crate::{bundle, Outcome};
use anyhow::{ensure, Result};
use comparison::Comparison;
use fastrand::Rng;
use snapshots::{Snapshots, Update};
use std::io::Write;
use std::path::{Path, PathBuf};
use suite::{Score, Suite};
use trials::cargo::{root, Built};

#[derive(clap::Args)]
pub struct Options {
    #[arg(value_name = "PROBLEM|FILE.rs", value_parser = Subject::parse)]
    #[arg(help = format!("One of {}, or all of them if left out; or your own FILE.rs, to bundle and judge on --cases", problems::names()))]
    subject: Option<Subject>,
    /// Also run the cases in DIR/<problem>/, or in DIR itself when one program is judged
    #[arg(long, value_name = "DIR")]
    cases: Vec<PathBuf>,
    /// Judge this program instead, under the judge's limits; without PROBLEM, on --cases alone
    #[arg(long, value_name = "PROGRAM ARGS", value_parser = Program::from_words)]
    cmd: Option<Program>,
    #[command(flatten)]
    limits: Overrides,
    #[command(flatten)]
    comparison: Comparison,
    #[command(flatten)]
    size: bundle::SizeLimit,
    /// Rewrite the snapshots of the cases that pass
    #[arg(long, conflicts_with = "cmd")]
    accept: bool,
    /// Where the project's own cases and snapshots are, so that tests can use broken ones
    #[arg(long, hide = true, default_value_os_t = root().join("tests"))]
    own: PathBuf,
    /// How many cases of the largest size to generate for --cmd, so that tests can skip the wait
    #[arg(long, hide = true, default_value_t = 2)]
    largest: u64,
}

impl Options {
    pub fn run(&self) -> Result<Outcome> {
        let mut score = Score::default();
        let ran = match (&self.subject, &self.cmd) {
            (Some(Subject::Source(file)), _) => self.judge_source(file, &mut score),
            (Some(Subject::Problem(problem)), Some(program)) => {
                self.judge_theirs(program, Some(*problem), &mut score)
            }
            (None, Some(program)) => self.judge_theirs(program, None, &mut score),
            (Some(Subject::Problem(problem)), None) => self.judge_ours(&[*problem], &mut score),
            (None, None) => self.judge_ours(problems::ALL, &mut score),
        }?;
        let Score { accepted, failed, left_out } = score;
        let aside = if left_out > 0 { format!("; {left_out} left out") } else { String::new() };
        writeln!(Output, "{accepted} accepted, {failed} failed{aside}")?;
        Ok(if failed == 0 { ran } else { Outcome::Failed })
    }

    fn judge_source(&self, file: &Path, score: &mut Score) -> Result<Outcome> {
        ensure!(self.cmd.is_none() && !self.accept, "FILE.rs goes with neither --cmd nor --accept");
        ensure!(!self.cases.is_empty(), "FILE.rs needs --cases DIR");
        let folder = tempfile::tempdir()?;
        match bundle::executable(file, &self.size, folder.path())? {
            Some(executable) => self.judge_theirs(&Program::at(&executable), None, score),
            None => Ok(Outcome::Failed),
        }
    }

    /// It fails if some folder had no case to run.
    fn judge_theirs(
        &self,
        program: &Program,
        problem: Option<&'static dyn Problem>,
        score: &mut Score,
    ) -> Result<Outcome> {
        ensure!(
            problem.is_some() || !self.cases.is_empty(),
            "--cmd needs a PROBLEM or --cases DIR"
        );
        let (mut suites, mut outcome) = (Vec::new(), Outcome::Passed);
        if let Some(problem) = problem {
            let mut own = Suite { snapshots: None, ..self.own_suite(problem)? };
            own.as_a_judge_would_set();
            // Those are about our own program's flags and messages.
            own.left_out.clear();
            let largest = |seed| {
                problem
                    .solved(format!("largest-{seed}"), problem.largest(&mut Rng::with_seed(seed)))
            };
            let (source, cases) =
                ("generated".to_owned(), (1..=self.largest).map(largest).collect());
            suites = vec![own, Suite { problem: Some(problem), source, cases, ..Suite::default() }];
        }
        for folder in &self.cases {
            let mut suite = self.suite_in(folder, problem)?;
            suite.as_a_judge_would_set();
            if suite.cases.is_empty() {
                outcome = no_cases_in(folder);
            }
            suites.push(suite);
        }
        let limits =
            self.limits.applied_to(problem.map_or(Limits::TYPICAL, |problem| problem.limits()));
        suites
            .iter()
            .try_for_each(|suite| suite.try_on(program, limits, &self.comparison, score))?;
        Ok(outcome)
    }

    fn judge_ours(&self, problems: &[&'static dyn Problem], score: &mut Score) -> Result<Outcome> {
        let mut suites = Vec::new();
        for folder in std::iter::once(None).chain(self.cases.iter().map(Some)) {
            let suite = |&problem| {
                folder.map_or_else(
                    || self.own_suite(problem),
                    |folder| self.suite_in(folder, Some(problem)),
                )
            };
            let found = problems.iter().map(suite).collect::<Result<Vec<_>>>()?;
            if let (Some(folder), None) = (folder, &self.subject) {
                let (inputs, mut strays): (Vec<_>, _) =
                    entries_of(folder)?.into_iter().partition(|file| is_input(file));
                for file in &inputs {
                    score.leave_out(&file.to_string_lossy(), "no PROBLEM was named for it")?;
                }
                strays.retain(|stray| !is_for_a_problem(stray));
                score.leave_out_strays(&strays, Path::new(""))?;
            }
            if found.iter().all(|suite| suite.cases.is_empty()) {
                return Ok(no_cases_in(folder.unwrap_or(&self.own)));
            }
            suites.extend(problems.iter().zip(found));
        }
        let (built, limits) = (Built::programs()?, self.limits.applied_to(Limits::GENEROUS));
        for (problem, suite) in suites {
            suite.try_on(
                &Program::at(built.path(problem.name())?),
                limits,
                &self.comparison,
                score,
            )?;
        }
        Ok(Outcome::Passed)
    }

    fn own_suite(&self, problem: &'static dyn Problem) -> Result<Suite> {
        let update = if self.accept { Update::Rewrite } else { Update::Never };
        Ok(Suite {
            problem: Some(problem),
            source: "tests/cases".to_owned(),
            cases: Case::all_in(&self.own.join("cases").join(problem.name()))?,
            snapshots: Some(Snapshots::new(
                self.own.join("snapshots").join(problem.name()),
                update,
            )),
            ..Suite::default()
        })
    }

    fn suite_in(&self, folder: &Path, problem: Option<&'static dyn Problem>) -> Result<Suite> {
        let mut suite = Suite { problem, source: folder.display().to_string(), ..Suite::default() };
        if let Some(problem) = problem {
            for inner in entries_of(folder)?.iter().filter(|inner| is_folder_of(problem, inner)) {
                suite.add_folder(inner, Depth::Any)?;
            }
        }
        if self.subject.is_some() || self.cmd.is_some() {
            suite.add_folder(folder, if problem.is_some() { Depth::Top } else { Depth::Any })?;
            suite.strays.retain(|stray| !is_for_a_problem(stray));
        }
        Ok(suite)
    }
}

fn is_folder_of(problem: &dyn Problem, entry: &Path) -> bool {
    entry.is_dir()
        && entry.file_name().is_some_and(|name| name.eq_ignore_ascii_case(problem.name()))
}

fn is_for_a_problem(entry: &Path) -> bool {
    problems::ALL.iter().any(|&problem| is_folder_of(problem, entry))
}

fn no_cases_in(folder: &Path) -> Outcome {
    eprintln!("error: no cases in {} can be run; expected <problem>/NAME.in with NAME.out, or NAME.in when one program is judged", folder.display());
    Outcome::Failed
}
