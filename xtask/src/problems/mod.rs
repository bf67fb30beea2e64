//! What the judge knows about each problem.

mod dslr;
mod keymaze;
mod lightsout;

use crate::case::{Case, Expected};
use crate::diff::same_lines;
use crate::limits::Limits;
use fastrand::Rng;
use std::path::PathBuf;

pub const ALL: &[&dyn Problem] = &[&keymaze::Keymaze, &dslr::Dslr, &lightsout::Lightsout];

pub trait Problem: Sync {
    /// The name of its crate, its program and its folder of cases.
    fn name(&self) -> &'static str;

    fn limits(&self) -> Limits;

    /// The function of its crate that a bundle calls.
    fn bundled_function(&self) -> &'static str {
        "judge"
    }

    /// Whether `input` is exactly in the judge's format, and within its bounds.
    fn is_valid(&self, input: &str) -> bool;

    /// The output for a valid input, from a solver that shares no code with ours.
    fn answer(&self, input: &str) -> String;

    /// Compares a program's lines with the expected ones.
    fn check(&self, _case: &Case, expected: &[&str], actual: &[&str]) -> Result<(), String> {
        same_lines(expected, actual)
    }

    /// A valid input, aimed at known mistakes.
    fn generate(&self, rng: &mut Rng) -> String;

    /// A valid input that takes as long as any can.
    fn largest(&self, rng: &mut Rng) -> String;

    /// Inputs that are simpler than a valid one, the boldest first. They need not be valid.
    fn simpler(&self, input: &str) -> Vec<String>;
}

impl dyn Problem {
    /// A judge input, with the independent solver's answer.
    pub fn solved(&self, name: String, input: String) -> Case {
        let expected = Expected::Output(self.answer(&input));
        Case::new(name, input.into_bytes(), expected)
    }

    /// `input` in the judge's format, if only stray space keeps it from that.
    pub fn without_stray_space(&self, input: &[u8]) -> Option<Vec<u8>> {
        let lines = std::str::from_utf8(input).ok()?.lines();
        let lines = lines.map(|line| Vec::from_iter(line.split_whitespace()));
        let lines = Vec::from_iter(lines.filter(|words| !words.is_empty()));
        let (first, rest) = lines.split_first()?;
        // The first line, and the others, hold either numbers or the cells of a row.
        let joined = |(in_first, in_rest): (&str, &str)| {
            let rest = rest.iter().map(|words| words.join(in_rest) + "\n");
            first.join(in_first) + "\n" + &String::from_iter(rest)
        };
        let mut choices = [(" ", " "), (" ", ""), ("", "")].into_iter().map(joined);
        choices.find(|text| self.is_valid(text)).map(String::into_bytes)
    }

    /// Whether the judge could have set this case.
    pub fn could_set(&self, case: &Case) -> bool {
        let is_valid = std::str::from_utf8(&case.input).is_ok_and(|input| self.is_valid(input));
        is_valid && case.arguments.is_empty() && matches!(case.expected, Expected::Output(_))
    }
}

/// For help and messages.
pub fn names() -> String {
    ALL.iter().map(|problem| problem.name()).collect::<Vec<_>>().join(", ")
}

pub fn named(name: &str) -> Result<&'static dyn Problem, String> {
    let found = ALL.iter().copied().find(|problem| problem.name() == name);
    found.ok_or_else(|| format!("expected one of {}", names()))
}

/// What a task is asked about.
#[derive(Clone)]
pub enum Subject {
    Problem(&'static dyn Problem),
    /// A user's solution.
    Source(PathBuf),
}

impl Subject {
    pub fn parse(text: &str) -> Result<Subject, String> {
        if text.ends_with(".rs") {
            return Ok(Subject::Source(text.into()));
        }
        named(text).map(Subject::Problem).map_err(|expected| format!("{expected}, or a FILE.rs"))
    }
}

/// `items` with a run removed: halves first, then quarters, and so on down to single items.
fn with_runs_removed<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let lengths = std::iter::successors(Some(items.len() / 2), |length| Some(length / 2));
    let runs = lengths.take_while(|&length| length > 0).flat_map(|length| {
        (0..items.len()).step_by(length).map(move |first| first..items.len().min(first + length))
    });
    runs.take(128).map(|run| [&items[..run.start], &items[run.end..]].concat()).collect()
}

#[test]
fn generated_inputs_are_valid() {
    let rng = &mut Rng::with_seed(1);
    for problem in ALL {
        assert!(problem.is_valid(&problem.largest(rng)));
        for input in (0..300).map(|_| problem.generate(rng)) {
            assert!(problem.is_valid(&input), "{input}");
            for untidy in [
                input.replace('\n', "\r\n"),
                input.replace('\n', " \n"),
                format!("{input}\n"),
                input.trim_end().to_owned(),
            ] {
                assert!(!problem.is_valid(&untidy), "{untidy:?}");
                assert_eq!(
                    problem.without_stray_space(untidy.as_bytes()).unwrap(),
                    input.as_bytes()
                );
            }
        }
    }
}

#[test]
fn independent_solvers_give_the_answers_of_the_cases() {
    for &problem in ALL {
        let mut cases =
            Case::all_in(&trials::cargo::root().join("tests/cases").join(problem.name())).unwrap();
        cases.retain(|case| problem.could_set(case));
        assert!(!cases.is_empty(), "{} has no cases in the judge's format", problem.name());
        for case in cases {
            let Expected::Output(expected) = &case.expected else { unreachable!() };
            let answer = problem.answer(&String::from_utf8_lossy(&case.input));
            let [expected, answer] =
                [expected, &answer].map(|text| text.lines().collect::<Vec<_>>());
            assert_eq!(problem.check(&case, &expected, &answer), Ok(()), "{}", case.name);
        }
    }
}

#[test]
fn judge_cases_are_valid_and_have_an_answer_and_no_flags() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.in", "1\n1 2\n"),
        ("a.out", "D\n"),
        ("b.in", "1\n1 2\n"),
        ("b.out", "D\n1\n"),
        ("b.args", "--count"),
        ("c.in", "1\n1 2\n"),
        ("c.err", "3\nany reason\n"),
        ("d.in", "1 2\n"),
        ("d.out", "D\n"),
    ];
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let (cases, dslr) = (Case::all_in(folder.path()).unwrap(), named("dslr").unwrap());
    let kinds: Vec<bool> = cases.iter().map(|case| dslr.could_set(case)).collect();
    assert_eq!(kinds, [true, false, false, false]);
}
