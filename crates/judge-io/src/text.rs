//! Text as people save it, cut into lines and words that know where they are.

use crate::{Failure, Place};
use std::io::{self, Read, Write};
use std::process::ExitCode;

pub(crate) const MAX_BYTES: u64 = 128 << 20;

/// A line without the space around it, or a word.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    /// What it says.
    pub text: &'a str,
    /// The whole line, and where in it the span begins. Columns are counted only for a message.
    line: &'a str,
    offset: usize,
    number: usize,
}

impl<'a> Span<'a> {
    /// The number of its line.
    pub fn line_number(self) -> usize {
        self.number
    }

    /// The place of the byte `offset` into the span.
    pub fn place(self, offset: usize) -> Place {
        Place { line: self.number, column: self.line[..self.offset + offset].chars().count() + 1 }
    }

    /// Its line, with the space round it.
    pub fn whole_line(self) -> &'a str {
        self.line
    }

    /// What comes before it on its line.
    pub fn indent(self) -> &'a str {
        &self.line[..self.offset]
    }

    /// Where its whole line is in `text`, which it was cut from.
    pub(crate) fn line_in(self, text: &str) -> std::ops::Range<usize> {
        let start = self.line.as_ptr() as usize - text.as_ptr() as usize;
        start..start + self.line.len()
    }

    /// Bad input at the start of the span.
    pub fn bad(self, message: impl Into<String>) -> Failure {
        Failure::bad(message).at(self.place(0))
    }

    /// The parts between spaces.
    #[inline]
    pub fn words(self) -> impl Iterator<Item = Span<'a>> {
        self.text.split_whitespace().map(move |word| self.narrowed(word))
    }

    /// Its value, up to `u64::MAX`, if it is all digits.
    #[inline]
    pub fn number(self) -> Option<u64> {
        self.text.bytes().try_fold(0u64, |value, byte| {
            let digit = byte.is_ascii_digit().then(|| u64::from(byte - b'0'))?;
            Some(value.saturating_mul(10).saturating_add(digit))
        })
    }

    /// The values of a line of exactly `N` numbers, with [separators](is_separator) between them.
    pub fn numbers<const N: usize>(self) -> Option<[usize; N]> {
        let value = |word: Span| Some(usize::try_from(word.number()?).unwrap_or(usize::MAX));
        let words = self.text.split(is_separator).filter(|word| !word.is_empty());
        words
            .take(N + 1)
            .map(|word| value(self.narrowed(word)))
            .collect::<Option<Vec<_>>>()?
            .try_into()
            .ok()
    }

    #[inline]
    pub(crate) fn narrowed(self, text: &'a str) -> Span<'a> {
        Span { text, offset: text.as_ptr() as usize - self.line.as_ptr() as usize, ..self }
    }
}

/// What people and spreadsheets put between cells.
#[inline]
pub fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || mark == ',' || mark == ';'
}

/// The lines that are not blank. A line ends with LF, CRLF or CR, and a byte-order mark is dropped.
pub fn lines(text: &str) -> impl Iterator<Item = Span<'_>> + Clone {
    every_line(text).filter(|line| !line.text.is_empty())
}

#[inline]
fn line_end(bytes: &[u8]) -> Option<usize> {
    let is_end = |&byte: &u8| (byte == b'\n') | (byte == b'\r');
    // Without an early exit, a run is tested by vector code.
    let is_clear = |run: &&[u8]| !run.iter().fold(false, |any, byte| any | is_end(byte));
    let clear = 32 * bytes.chunks_exact(32).take_while(is_clear).count();
    bytes[clear..].iter().position(is_end).map(|offset| clear + offset)
}

/// The same with the blank lines.
pub fn every_line(text: &str) -> impl Iterator<Item = Span<'_>> + Clone {
    let mut rest = Some(text.trim_start_matches('\u{feff}'));
    (1..).map_while(move |number| {
        let text = rest?;
        let end = line_end(text.as_bytes());
        rest = end.map(|end| text[end..].strip_prefix("\r\n").unwrap_or(&text[end + 1..]));
        let line = &text[..end.unwrap_or(text.len())];
        Some(Span { text: line, line, offset: 0, number }.narrowed(line.trim()))
    })
}

impl Place {
    /// The place of the byte `offset`.
    pub(crate) fn of(text: &str, offset: usize) -> Place {
        let before = (0..=offset).rev().find_map(|end| text.get(..end)).unwrap_or_default();
        let last = every_line(before).last();
        let (line, before) = last.map_or((1, 0), |last| (last.number, last.line.chars().count()));
        Place { line, column: before + 1 }
    }
}

pub(crate) fn too_long() -> Failure {
    Failure::limit("the input is past the limit of 128 MiB; split it, or check that it is a puzzle")
}

/// Reads all of `reader`, which is expected to hold `size` bytes.
pub(crate) fn read_text(mut reader: impl Read, size: usize) -> Result<String, Failure> {
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::OutOfMemory => Failure::out_of_memory(),
        _ => Failure::bad(format!("cannot be read: {error}")),
    };
    let mut bytes = Vec::new();
    crate::reserve(&mut bytes, size)?;
    let length = reader.by_ref().take(MAX_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    if length as u64 == MAX_BYTES && reader.read(&mut [0]).map_err(unreadable)? > 0 {
        return Err(too_long());
    }
    String::from_utf8(bytes).map_err(|error| {
        let (sound, rest) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
        let message = format!("byte {:#04x} is not UTF-8; save the text as UTF-8", rest[0]);
        Failure::bad(message)
            .at(Place::of(std::str::from_utf8(sound).unwrap_or_default(), sound.len()))
    })
}

/// The whole `main` of a bundle: standard input goes through `judge` to standard output.
pub fn judge_stdin(judge: fn(&str) -> Result<String, Failure>) -> ExitCode {
    match read_text(io::stdin(), 0).and_then(|text| judge(&text)) {
        Ok(output) => ExitCode::from(u8::from(io::stdout().write_all(output.as_bytes()).is_err())),
        Err(failure) => {
            eprintln!("error: {failure}");
            ExitCode::from(failure.status() as u8)
        }
    }
}
