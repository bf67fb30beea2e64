//! What the examples that read input share: text as people save it, and errors.

#![allow(dead_code)]

use std::io::{self, ErrorKind};
use std::process::ExitCode;

pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// The words of each line of standard input that has any, with the line's number. Words are parted
/// by spaces, commas or semicolons, and `comment` ends a line early.
pub fn read_lines(comment: Option<char>) -> Fallible<Vec<(usize, Vec<String>)>> {
    let text = io::read_to_string(io::stdin())?.replace("\r\n", "\n");
    let words = |line: &str| {
        let line = line.split(|mark| Some(mark) == comment).next().unwrap_or_default();
        let words = line.split(|mark: char| mark.is_whitespace() || ",;\u{feff}".contains(mark));
        Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_owned))
    };
    let lines = (1..).zip(text.split(['\n', '\r']).map(words));
    Ok(lines.filter(|(_, words)| !words.is_empty()).collect())
}

/// The end of `main`. A closed output pipe is no error.
pub fn report(outcome: Fallible<()>) -> ExitCode {
    match outcome {
        Err(cause) if cause.downcast_ref().map(io::Error::kind) != Some(ErrorKind::BrokenPipe) => {
            eprintln!("error: {cause}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
