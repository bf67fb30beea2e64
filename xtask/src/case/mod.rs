//! An input with what must come of it, and the files that hold one.

mod folder;
pub mod kattis;
mod names;

pub use folder::{entries_of, is_input, Depth, Found};

use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

pub enum Expected {
    /// The text of `NAME.out` or the like.
    Output(String),
    /// From `NAME.err`: the exit status, then in words what the message must tell.
    Refusal { status: i32, reason: String },
}

pub struct Case {
    pub name: String,
    pub input: Vec<u8>,
    pub arguments: Vec<String>,
    pub expected: Expected,
    /// How its output is to be judged, if it is from a Kattis package.
    pub validation: Option<kattis::Validation>,
}

impl Case {
    pub fn new(name: String, input: Vec<u8>, expected: Expected) -> Case {
        Case { name, input, arguments: Vec::new(), expected, validation: None }
    }

    /// The cases in `folder` and the folders inside it.
    pub fn all_in(folder: &Path) -> Result<Vec<Case>> {
        Ok(Found::in_folder(folder, Depth::Any)?.cases)
    }
}

fn text_of(file: &Path) -> Result<String> {
    let text =
        fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    Ok(String::from_utf8(tidied(text.as_bytes()))?)
}

/// Text as a judge would send it: no byte-order mark, and LF after every line.
pub fn tidied(text: &[u8]) -> Vec<u8> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let mut tidy = Vec::with_capacity(text.len() + 1);
    for (index, &byte) in text.iter().enumerate() {
        match byte {
            b'\r' if text.get(index + 1) == Some(&b'\n') => {}
            b'\r' => tidy.push(b'\n'),
            _ => tidy.push(byte),
        }
    }
    tidy.extend(tidy.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
    tidy
}
