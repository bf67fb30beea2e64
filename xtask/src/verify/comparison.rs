//! How an output is held to the expected one, where the same text is too much to ask.

use super::words::{Tolerance, Words};
use crate::case::kattis::Validation;
use crate::case::Case;
use crate::diff::{excerpt, same_lines};
use crate::limits::Limits;
use crate::problems::Problem;
use crate::program::{Program, Run};
use crate::verdict::lines_of;
use anyhow::{anyhow, ensure, Context, Error, Result};
use std::fs;
use std::time::Duration;

const CHECKER_LIMITS: Limits = Limits { time: Duration::from_secs(60), ..Limits::GENEROUS };

/// testlib's status for a fault in the checker, or in the expected output.
const TESTLIB_FAILED: i32 = 3;
const KATTIS_ACCEPTED: i32 = 42;
const KATTIS_REJECTED: i32 = 43;

/// An output is right, or else wrong for the reason given.
pub type Ruling = Result<(), String>;

#[derive(clap::Args)]
#[group(multiple = false, conflicts_with = "accept")]
pub struct Comparison {
    /// Let numbers differ by this much, absolutely or relatively, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = Tolerance::parse)]
    tolerance: Option<Tolerance>,
    /// Let this command decide, given the input, the output and the expected output as files
    #[arg(long, value_name = "COMMAND", value_parser = Program::from_words)]
    checker: Option<Program>,
    /// Let this Kattis output validator decide: status 42 accepts, and 43 rejects
    #[arg(long, value_name = "COMMAND", value_parser = Program::from_words)]
    validator: Option<Program>,
}

impl Comparison {
    /// It is an error if no ruling could be had.
    pub fn rule(
        &self,
        problem: Option<&dyn Problem>,
        case: &Case,
        expected: &str,
        output: &str,
    ) -> Result<Ruling> {
        if let Some(checker) = &self.checker {
            return ask_checker(checker, case, expected, output);
        }
        if let Some(validator) = &self.validator {
            return ask_validator(validator, case, expected, output);
        }
        let (rights, givens) = (lines_of(expected), lines_of(output));
        if let Some(validation) = &case.validation {
            // One of our problems may have other right answers.
            let is_other = || problem.is_some_and(|it| it.check(case, &rights, &givens).is_ok());
            let ruling =
                self.by_words(validation, expected, output).with_context(|| case.name.clone())?;
            return Ok(if ruling.is_err() && is_other() { Ok(()) } else { ruling });
        }
        Ok(match (self.tolerance, problem) {
            (Some(tolerance), _) => lines_within(tolerance, &rights, &givens),
            (None, Some(problem)) => problem.check(case, &rights, &givens),
            (None, None) => same_lines(&rights, &givens),
        })
    }

    fn by_words(&self, validation: &Validation, expected: &str, output: &str) -> Result<Ruling> {
        // A validator may need no answer, and a program that prints nothing would match that.
        ensure!(
            !(validation.is_custom && expected.trim().is_empty()),
            "its answer is empty, and the package has its own validator; give --validator"
        );
        let mut words = Words::with_flags(&validation.flags())?;
        words.tolerance = self.tolerance.or(words.tolerance);
        let mut ruling = words.compare(expected, output);
        if let (Err(reason), true) = (&mut ruling, validation.is_custom) {
            *reason += "\nthe package has its own validator, which --validator would ask";
        }
        Ok(ruling)
    }
}

fn ask_checker(checker: &Program, case: &Case, expected: &str, output: &str) -> Result<Ruling> {
    let folder = tempfile::tempdir()?;
    let files = ["input", "output", "expected"].map(|name| folder.path().join(name));
    for (file, text) in files.iter().zip([&case.input, output.as_bytes(), expected.as_bytes()]) {
        fs::write(file, text)?;
    }
    let run = checker.with(&files).run(&[], CHECKER_LIMITS)?;
    let says = report("checker", case, &run)?;
    match run.status.code() {
        Some(0) => Ok(Ok(())),
        None | Some(TESTLIB_FAILED) => Err(no_verdict(case, &says)),
        // So a shell tells of a command that could not start or met a signal, and Windows of a crash.
        Some(126 | 127 | 129..=192 | ..=-2) => Err(no_verdict(case, &says)),
        Some(_) => Ok(Err(says)),
    }
}

fn ask_validator(validator: &Program, case: &Case, expected: &str, output: &str) -> Result<Ruling> {
    let folder = tempfile::tempdir()?;
    // Validators put a file's name straight after that of the folder.
    let paths = ["input", "answer", "feedback/"].map(|name| folder.path().join(name));
    let [input, answer, feedback] = &paths;
    fs::write(input, &case.input)?;
    fs::write(answer, expected)?;
    fs::create_dir(feedback)?;
    let flags = case.validation.as_ref().map(Validation::flags).unwrap_or_default();
    let run = validator.with(&paths).with(&flags).run(output.as_bytes(), CHECKER_LIMITS)?;
    let mut says = report("validator", case, &run)?;
    for name in ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"] {
        says += &String::from_utf8_lossy(&fs::read(feedback.join(name)).unwrap_or_default());
    }
    match run.status.code() {
        Some(KATTIS_ACCEPTED) => Ok(Ok(())),
        Some(KATTIS_REJECTED) => Ok(Err(says)),
        _ => Err(no_verdict(case, &says)),
    }
}

fn report(role: &str, case: &Case, run: &Run) -> Result<String> {
    ensure!(run.breach.is_none(), "the {role} broke its own limits on {}", case.name);
    Ok(format!("the {role} ended with {}\n{}{}", run.status, run.stdout, run.stderr))
}

fn no_verdict(case: &Case, says: &str) -> Error {
    anyhow!("there is no verdict on {}:\n{}", case.name, excerpt(says).trim_end())
}

/// Compares word by word within each line.
fn lines_within(tolerance: Tolerance, expected: &[&str], actual: &[&str]) -> Ruling {
    let is_near = |(right, given): (&str, &str)| right == given || tolerance.allows(right, given);
    let agree = |right: &str, given: &str| {
        let (right, given) = (right.split_whitespace(), given.split_whitespace());
        right.clone().count() == given.clone().count() && right.zip(given).all(is_near)
    };
    let forgiven = actual.iter().enumerate().map(|(line, &given)| {
        expected.get(line).copied().filter(|right| agree(right, given)).unwrap_or(given)
    });
    same_lines(expected, &Vec::from_iter(forgiven))
}
