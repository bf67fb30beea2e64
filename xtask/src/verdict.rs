//! Decides whether a run of a program was right.

use crate::case::{Case, Expected};
use crate::program::{Breach, Run};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    MissingSnapshot,
    StaleSnapshot,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Fault::WrongAnswer => "wrong answer",
            Fault::TimeLimit => "time limit",
            Fault::MemoryLimit => "memory limit",
            Fault::OutputLimit => "output limit",
            Fault::RuntimeError => "runtime error",
            Fault::MissingSnapshot => "no snapshot",
            Fault::StaleSnapshot => "stale snapshot",
        })
    }
}

#[derive(Debug)]
pub struct Rejection {
    pub fault: Fault,
    pub detail: String,
}

impl Fault {
    pub fn because(self, detail: impl Into<String>) -> Rejection {
        Rejection { fault: self, detail: detail.into() }
    }
}

/// `compare` gets the expected lines and the program's.
pub fn judge(
    case: &Case,
    run: &Run,
    compare: impl FnOnce(&[&str], &[&str]) -> Result<(), String>,
) -> Result<(), Rejection> {
    if let Some(breach) = run.breach {
        return Err(match breach {
            Breach::Time => Fault::TimeLimit.because(""),
            Breach::Memory => Fault::MemoryLimit.because(""),
            Breach::Output => Fault::OutputLimit.because("it wrote over 16 MiB"),
            Breach::LeftChildren => {
                Fault::RuntimeError.because("it left processes running; they have been stopped")
            }
        });
    }
    let ending = format!("it ended with {}\n{}", run.status, run.stderr);
    let verdict = match &case.expected {
        Expected::Output(_) if !run.status.success() => {
            return Err(Fault::RuntimeError.because(ending))
        }
        Expected::Output(expected) => compare(&lines_of(expected), &lines_of(&run.stdout)),
        Expected::Refusal { status, .. } if run.status.code() != Some(*status) => {
            Err(format!("expected a refusal with exit status {status}, but {ending}"))
        }
        Expected::Refusal { .. } if !run.stdout.is_empty() => {
            Err(format!("it refused, yet printed:\n{}", run.stdout))
        }
        Expected::Refusal { reason, .. }
            if run.stderr.trim().is_empty() || !run.stderr.contains(&place_in(reason)) =>
        {
            Err(format!("the message must tell: {reason}\nit is: {}", run.stderr))
        }
        Expected::Refusal { .. } => Ok(()),
    };
    verdict.map_err(|detail| Fault::WrongAnswer.because(detail))
}

/// `:3:7:` for a reason that begins `line 3, column 7`, `:3:` for `line 3`, and otherwise nothing.
fn place_in(reason: &str) -> String {
    let words: Vec<&str> = reason.split([' ', ',', ':']).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    match words[..] {
        ["line", line, "column", column, ..] if is_number(column) => format!(":{line}:{column}:"),
        ["line", line, ..] if is_number(line) => format!(":{line}:"),
        _ => String::new(),
    }
}

/// The lines without trailing spaces, and without blank lines at the end.
pub fn lines_of(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::os::unix::process::ExitStatusExt;

    fn fault(expected: Expected, status: i32, stdout: &str, stderr: &str) -> Option<Fault> {
        let case = Case::new(String::new(), Vec::new(), expected);
        let (status, stdout, stderr) =
            (ExitStatusExt::from_raw(status << 8), stdout.into(), stderr.into());
        let run = Run { status, breach: None, stdout, stderr, time: Default::default(), memory: 0 };
        judge(&case, &run, crate::diff::same_lines).err().map(|rejection| rejection.fault)
    }

    #[test]
    fn only_trailing_space_is_forgiven() {
        let check = |stdout| fault(Expected::Output("7\nRD\n".into()), 0, stdout, "");
        for right in ["7\nRD\n", "7\nRD", "7 \r\nRD\t\n\n"] {
            assert_eq!(check(right), None, "{right:?}");
        }
        for wrong in ["", "7\n", "8\nRD\n", " 7\nRD\n", "7\n\nRD\n", "7\nRD\n0\n", "7 RD\n"] {
            assert_eq!(check(wrong), Some(Fault::WrongAnswer), "{wrong:?}");
        }
    }

    #[test]
    fn right_output_does_not_excuse_a_crash() {
        assert_eq!(fault(Expected::Output("7\n".into()), 1, "7\n", ""), Some(Fault::RuntimeError));
    }

    #[test]
    fn refusal_needs_its_status_its_place_and_no_answer() {
        let passes = |reason: &str, status, stdout, stderr| {
            fault(Expected::Refusal { status: 2, reason: reason.into() }, status, stdout, stderr)
                .is_none()
        };
        assert!(passes("line 3, column 7: bad", 2, "", "error: x:3:7: bad"));
        assert!(passes("line 3: bad", 2, "", "error: x:3:9: bad"));
        assert!(passes("line endings are bad", 2, "", "error: bad"));
        assert!(passes("line 3, column unknown", 2, "", "error: x:3:9: bad"));
        assert!(!passes("line 3, column 7: bad", 2, "", "error: x:3:8: bad"));
        assert!(!passes("line 3: bad", 2, "", "error: x:4:3 bad"));
        assert!(!passes("bad", 3, "", "error: bad"));
        assert!(!passes("bad", 0, "", "error: bad"));
        assert!(!passes("bad", 2, "7\n", "error: bad"));
        assert!(!passes("bad", 2, "", "\n"));
    }
}
