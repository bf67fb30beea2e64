//! The cases of one problem from one place, and how a program does on them.

use super::snapshots::Snapshots;
use crate::case::{files_in, tidied, Case, Expected};
use crate::diff::{excerpt, same_lines};
use crate::limits::Limits;
use crate::problems::Problem;
use crate::program::Program;
use crate::verdict::{judge, Rejection};
use anyhow::Result;
use std::io::{stdout, Write};
use std::path::Path;

#[derive(Default)]
pub struct Suite {
    /// `None` for a problem that is known only by these cases.
    pub problem: Option<&'static dyn Problem>,
    pub source: String,
    pub cases: Vec<Case>,
    /// The name of each of the user's cases that is not run, with the reason.
    pub left_out: Vec<(String, &'static str)>,
    pub snapshots: Option<Snapshots>,
}

#[derive(Default)]
pub struct Score {
    pub accepted: usize,
    pub failed: usize,
    pub left_out: usize,
}

impl Suite {
    pub fn add_folder(&mut self, folder: &Path) -> Result<()> {
        self.cases.extend(Case::all_in(folder)?);
        for answer in files_in(folder, "out")? {
            if !answer.with_extension("in").exists() {
                let name = answer.file_stem().unwrap_or_default().to_string_lossy();
                self.left_out.push((name.into_owned(), "it has no .in file"));
            }
        }
        Ok(())
    }

    /// Tidies the inputs, and leaves out the cases that a judge would not set.
    pub fn as_a_judge_would_set(&mut self) {
        self.cases.retain_mut(|case| {
            case.input = tidied(&case.input);
            let reason = match case.expected {
                Expected::Refusal { .. } => "it expects a refusal",
                _ if !case.arguments.is_empty() => "it has flags, in its .args file",
                _ if self.problem.is_some_and(|problem| !problem.could_set(case)) => {
                    "it is not in the judge's format, or past its bounds"
                }
                _ => return true,
            };
            self.left_out.push((case.name.clone(), reason));
            false
        });
    }

    pub fn try_on(&self, program: &Program, limits: Limits, score: &mut Score) -> Result<()> {
        if !self.cases.is_empty() || !self.left_out.is_empty() {
            writeln!(
                stdout(),
                "{} ({})",
                self.problem.map_or("cases", |problem| problem.name()),
                self.source
            )?;
        }
        for case in &self.cases {
            let run = program.with(&case.arguments).run(&case.input, limits)?;
            let answer = judge(case, &run, |expected, actual| match self.problem {
                Some(problem) => problem.check(case, expected, actual),
                None => same_lines(expected, actual),
            });
            // The snapshot comes second, so that accepting one cannot bless a wrong answer.
            let verdict = answer.and_then(|()| {
                self.snapshots.iter().try_for_each(|snapshots| snapshots.hold(&case.name, &run))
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
        self.left_out.iter().try_for_each(|(name, reason)| score.leave_out(name, reason))
    }
}

impl Score {
    pub fn leave_out(&mut self, name: &str, reason: &str) -> Result<()> {
        self.left_out += 1;
        Ok(writeln!(stdout(), "  {:<36}  {name}: {reason}", "left out")?)
    }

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
