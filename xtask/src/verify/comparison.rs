//! How an output is held to the expected one, where the same text is too much to ask.

use crate::case::Case;
use crate::diff::same_lines;
use crate::limits::Limits;
use crate::program::Program;
use anyhow::{ensure, Result};
use std::time::Duration;

const CHECKER_LIMITS: Limits = Limits { time: Duration::from_secs(60), ..Limits::GENEROUS };

#[derive(clap::Args)]
#[group(multiple = false, conflicts_with = "accept")]
pub struct Comparison {
    /// Let numbers differ by this much, absolutely or relatively, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// Let this command decide, given the input, the output and the expected output as files
    #[arg(long, value_name = "COMMAND", value_parser = Program::from_words)]
    checker: Option<Program>,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    let error = text.parse().ok().filter(|error: &f64| error.is_finite() && *error >= 0.0);
    error.ok_or("expected a number that is not negative, such as 1e-6")
}

impl Comparison {
    /// What the checker says of `output`, if there is a checker.
    pub fn ask_checker(
        &self,
        case: &Case,
        output: &str,
        expected: &str,
    ) -> Result<Option<Result<(), String>>> {
        let Some(checker) = &self.checker else { return Ok(None) };
        let folder = tempfile::tempdir()?;
        let files = ["input", "output", "expected"].map(|name| folder.path().join(name));
        for (file, text) in files.iter().zip([&case.input, output.as_bytes(), expected.as_bytes()])
        {
            std::fs::write(file, text)?;
        }
        let run = checker.with(&files).run(&[], CHECKER_LIMITS)?;
        ensure!(run.breach.is_none(), "the checker broke its own limits on {}", case.name);
        let says = format!("the checker ended with {}\n{}{}", run.status, run.stdout, run.stderr);
        Ok(Some(if run.status.success() { Ok(()) } else { Err(says) }))
    }

    /// Compares word by word within each line, if there is a tolerance.
    pub fn within_tolerance(
        &self,
        expected: &[&str],
        actual: &[&str],
    ) -> Option<Result<(), String>> {
        let tolerance = self.tolerance?;
        let number = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
        let is_near = |(right, given): (&str, &str)| {
            right == given
                || number(right).zip(number(given)).is_some_and(|(right, given)| {
                    // A difference of exactly the tolerance must survive rounding.
                    (right - given).abs() <= tolerance * right.abs().max(1.0) * (1.0 + 1e-9)
                })
        };
        let agree = |right: &str, given: &str| {
            let (right, given) = (right.split_whitespace(), given.split_whitespace());
            right.clone().count() == given.clone().count() && right.zip(given).all(is_near)
        };
        let forgiven = actual.iter().enumerate().map(|(line, &given)| {
            expected.get(line).copied().filter(|right| agree(right, given)).unwrap_or(given)
        });
        Some(same_lines(expected, &Vec::from_iter(forgiven)))
    }
}
