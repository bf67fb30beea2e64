//! What stands between the cells of a row.

use crate::{is_separator, Failure, Span};

/// A run of [separators](is_separator), named after the strongest. `, ` is a `Comma`.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    /// The cells touch.
    None,
    /// Any amount of it.
    Space,
    /// One tab.
    Tab,
    /// One comma.
    Comma,
    /// One semicolon.
    Semicolon,
    /// Two commas, semicolons or tabs, as a spreadsheet saves an empty cell.
    EmptyCell,
}

impl Gap {
    /// The kind of `run`.
    pub fn of(run: &str) -> Gap {
        let count = |mark| run.bytes().filter(|&byte| byte == mark).count();
        match (count(b','), count(b';'), count(b'\t')) {
            (0, 0, 0) if run.is_empty() => Gap::None,
            (0, 0, 0) => Gap::Space,
            (0, 0, 1) => Gap::Tab,
            (1, 0, _) => Gap::Comma,
            (0, 1, _) => Gap::Semicolon,
            _ => Gap::EmptyCell,
        }
    }
}

impl<'a> Span<'a> {
    /// The run of separators after each other character. It is empty where two of those touch.
    pub fn gaps(self) -> impl Iterator<Item = Span<'a>> + Clone {
        self.text.split(|mark| !is_separator(mark)).skip(1).map(move |run| self.narrowed(run))
    }

    /// Fails on an empty cell at the start of a line, or between two of its separators.
    pub fn check_no_empty_cell(self, expected: &str) -> Result<(), Failure> {
        let empty = if self.text.starts_with(is_separator) {
            Some(self)
        } else {
            self.gaps().find(|gap| gap.text.len() > 1 && Gap::of(gap.text) == Gap::EmptyCell)
        };
        empty.map_or(Ok(()), |gap| Err(gap.bad(format!("a cell is empty; {expected}"))))
    }
}
