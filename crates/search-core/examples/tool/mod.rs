//! What the examples that read input share: text as people save it, and errors.

#![allow(dead_code)]

use std::io::{self, ErrorKind};
use std::process::ExitCode;

pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Each line of standard input with its number, however the lines end.
pub fn read_numbered_lines() -> Fallible<Vec<(usize, String)>> {
    let text = io::read_to_string(io::stdin())?.replace("\r\n", "\n").replace('\u{feff}', "");
    Ok((1..).zip(text.split(['\n', '\r']).map(str::to_owned)).collect())
}

/// The [`words`] of each line of standard input that has any, with the line's number. `comment`
/// ends a line early.
pub fn read_lines(comment: Option<char>) -> Fallible<Vec<(usize, Vec<String>)>> {
    let mut lines = Vec::new();
    for (number, line) in read_numbered_lines()? {
        let line = line.split(|mark| Some(mark) == comment).next().unwrap_or_default();
        let words = words(line).map_err(|cause| format!("line {number}: {cause}"))?;
        if !words.is_empty() {
            lines.push((number, words));
        }
    }
    Ok(lines)
}

/// The parts between spaces, commas or semicolons, without their quotes.
pub fn words(line: &str) -> Result<Vec<String>, &'static str> {
    let line = line.trim_end_matches(|mark: char| mark.is_whitespace() || ",;".contains(mark));
    if !line.is_empty() && line.split([',', ';']).any(|cell| cell.trim().is_empty()) {
        return Err("a cell is empty");
    }
    let words = line.split([',', ';']).flat_map(str::split_whitespace);
    Ok(words.map(|word| unquoted(word).to_owned()).collect())
}

pub fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The end of `main`. The status is 3 for a search that met a limit, and 2 for any other failure.
/// A closed output pipe is no error.
pub fn report(outcome: Fallible<()>) -> ExitCode {
    match outcome {
        Err(cause) if cause.downcast_ref().map(io::Error::kind) != Some(ErrorKind::BrokenPipe) => {
            eprintln!("error: {cause}");
            ExitCode::from(if cause.is::<search_core::Error>() { 3 } else { 2 })
        }
        _ => ExitCode::SUCCESS,
    }
}
