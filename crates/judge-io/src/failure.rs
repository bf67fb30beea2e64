//! Why a program gives no answer.

use search_core::Error;
use std::fmt;

/// The kind of a [`Failure`]. Its value is the program's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Bad usage or input.
    BadInput = 2,
    /// The input is sound, but past a stated limit.
    PastLimit = 3,
}

/// A line and a column, both counted from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

/// A refusal. It displays as `LINE:COLUMN: what was found and what was expected`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    status: Status,
    place: Option<Place>,
    file: Option<String>,
    message: String,
}

impl Failure {
    /// Whether the input is bad or too large.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The line and column of the cause, counted from one, if it is in the text.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.place.map(|place| (place.line, place.column))
    }

    #[doc(hidden)]
    pub fn bad(message: impl Into<String>) -> Failure {
        Failure { status: Status::BadInput, place: None, file: None, message: message.into() }
    }

    #[doc(hidden)]
    pub fn limit(message: impl Into<String>) -> Failure {
        Failure { status: Status::PastLimit, ..Failure::bad(message) }
    }

    #[doc(hidden)]
    pub fn at(self, place: Place) -> Failure {
        Failure { place: Some(place), ..self }
    }

    pub(crate) fn with_hint(self, hint: &str) -> Failure {
        Failure { message: format!("{}; {hint}", self.message), ..self }
    }

    pub(crate) fn in_file(self, name: &str) -> Failure {
        Failure { file: Some(name.to_owned()), ..self }
    }

    pub(crate) fn over_memory_limit(needed: u64, limit: u64) -> Failure {
        Failure::limit(format!(
            "this needs at least {needed} bytes, past the memory limit of {limit}; raise --max-memory"
        ))
    }

    #[doc(hidden)]
    pub fn out_of_memory() -> Failure {
        Failure::limit("the system's memory limit is reached; free some, or try a smaller puzzle")
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::MemoryLimit { needed, limit, .. } => Failure::over_memory_limit(needed, limit),
            Error::OutOfMemory { .. } => Failure::out_of_memory(),
            _ => Failure::limit(error.to_string()),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place.map(|place| format!("{}:{}", place.line, place.column));
        match (&self.file, place) {
            (Some(file), Some(place)) => write!(f, "{file}:{place}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(place)) => write!(f, "{place}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}

/// Users' text, made short and safe for a message.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(24).collect();
    format!("`{}{}`", shown.escape_debug(), if shown.len() < text.len() { "..." } else { "" })
}

/// `1 row`, `2 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
