//! Parses a text with edits made to it, and reports failures at their place in the original.

use crate::{every_line, reserve, Failure, Place};
use std::ops::Range;

/// A slice of the text, and what takes its place, which is no longer.
pub(super) type Edit<'a> = (&'a str, &'static str);

/// Where `part` is in `text`, which it was cut from.
pub(super) fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}

/// `edits` come in order, and do not overlap.
pub(super) fn parse_edited<'a, T>(
    text: &'a str,
    edits: impl Iterator<Item = Edit<'a>> + Clone,
    parse: impl FnOnce(&str) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let edits = edits.map(|(old, new)| (range_in(text, old), new));
    let mut bytes = Vec::new();
    reserve(&mut bytes, text.len())?;
    let mut edited = String::from_utf8(bytes).unwrap_or_default();
    let mut copied = 0;
    for (old, new) in edits.clone() {
        edited += &text[copied..old.start];
        edited += new;
        copied = old.end;
    }
    edited += &text[copied..];
    parse(&edited).map_err(|failure| {
        let Some(mut offset) = failure.position().and_then(|it| offset_of(&edited, it)) else {
            return failure;
        };
        for (old, new) in edits {
            if offset < old.start + new.len() {
                break;
            }
            offset += old.len() - new.len();
        }
        failure.at(Place::of(text, offset))
    })
}

fn offset_of(text: &str, (line, column): (usize, usize)) -> Option<usize> {
    let line = every_line(text).nth(line - 1)?.whole_line();
    let before: usize = line.chars().take(column - 1).map(char::len_utf8).sum();
    Some(range_in(text, line).start + before)
}
