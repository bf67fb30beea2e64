//! The cases of one problem from one place, and how a program does on them.

use super::comparison::Comparison;
use super::snapshots::Snapshots;
use crate::case::{tidied, Case, Depth, Expected, Found};
use crate::diff::excerpt;
use crate::limits::Limits;
use crate::output::Output;
use crate::problems::Problem;
use crate::program::Program;
use crate::verdict::{judge, Rejection};
use anyhow::Result;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Suite {
    /// `None` for a problem that is known only by these cases.
    pub problem: Option<&'static dyn Problem>,
    pub source: String,
    pub cases: Vec<Case>,
    /// The name of each of the user's cases that is not run, with the reason.
    pub left_out: Vec<(String, &'static str)>,
    /// The files and folders that belong to no case.
    pub strays: Vec<PathBuf>,
    pub snapshots: Option<Snapshots>,
}

#[derive(Default)]
pub struct Score {
    pub accepted: usize,
    pub failed: usize,
    pub left_out: usize,
}

impl Suite {
    pub fn add_folder(&mut self, folder: &Path, depth: Depth) -> Result<()> {
        let Found { cases, strays } = Found::in_folder(folder, depth)?;
        self.cases.extend(cases);
        self.strays.extend(strays);
        Ok(())
    }

    /// Tidies the inputs, and leaves out the cases that a judge would not set.
    pub fn as_a_judge_would_set(&mut self) {
        self.cases.retain_mut(|case| {
            case.input = tidied(&case.input);
            if let Some(input) = self.problem.and_then(|it| it.without_stray_space(&case.input)) {
                case.input = input;
            }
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

    pub fn try_on(
        &self,
        program: &Program,
        limits: Limits,
        comparison: &Comparison,
        score: &mut Score,
    ) -> Result<()> {
        if self.cases.len() + self.left_out.len() + self.strays.len() > 0 {
            writeln!(
                Output,
                "{} ({})",
                self.problem.map_or("cases", |problem| problem.name()),
                self.source
            )?;
        }
        for case in &self.cases {
            let run = program.with(&case.arguments).run(&case.input, limits)?;
            let ruling = match &case.expected {
                Expected::Output(expected) if run.breach.is_none() && run.status.success() => {
                    comparison.rule(self.problem, case, expected, &run.stdout)?
                }
                _ => Err("it gave no answer".to_owned()),
            };
            let answer = judge(case, &run, |_, _| ruling);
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
        self.left_out.iter().try_for_each(|(name, reason)| score.leave_out(name, reason))?;
        score.leave_out_strays(&self.strays, Path::new(&self.source))
    }
}

impl Score {
    pub fn leave_out(&mut self, name: &str, reason: &str) -> Result<()> {
        self.left_out += 1;
        Ok(writeln!(Output, "  {:<36}  {name}: {reason}", "left out")?)
    }

    /// Names files and folders by their paths from `folder`, in one line.
    pub fn leave_out_strays(&mut self, strays: &[PathBuf], folder: &Path) -> Result<()> {
        let Some(more) = strays.len().checked_sub(1) else { return Ok(()) };
        self.left_out += more;
        let name = |stray: &PathBuf| {
            let name = stray.strip_prefix(folder).unwrap_or(stray).to_string_lossy();
            name.replace(char::is_control, "?") + if stray.is_dir() { "/" } else { "" }
        };
        self.leave_out(&Vec::from_iter(strays.iter().map(name)).join(", "), "not part of a case")
    }

    fn row(&mut self, cost: &str, name: &str, verdict: Result<(), Rejection>) -> Result<()> {
        let (count, word, detail) = match verdict {
            Ok(()) => (&mut self.accepted, "accepted".to_owned(), String::new()),
            Err(rejection) => {
                (&mut self.failed, rejection.fault.to_string(), excerpt(&rejection.detail))
            }
        };
        *count += 1;
        Ok(write!(Output, "  {word:<14} {cost:>21}  {name}\n{detail}")?)
    }
}
