//! Every way in which loading can fail.

use std::{fmt, io};

/// Why [`Table::load`](crate::Table::load), or that of another kind of table, gave no table.
#[derive(Debug)]
#[non_exhaustive]
pub enum LoadError {
    /// The file cannot be read, or there is no memory for it.
    Io(io::Error),
    /// The file is not a saved table of this kind.
    NotATable,
    /// The file is in this format, which only a later release reads.
    UnknownFormat(u32),
    /// The file ends early.
    Truncated,
    /// The file has changed since it was saved.
    Damaged,
    /// The file was saved under this other name.
    WrongName(String),
    /// The file was saved with this other number of states or entries.
    WrongSize(u64),
    /// What the table says of this state does not follow from its moves: the rules have changed.
    Stale(u32),
}

impl From<io::Error> for LoadError {
    fn from(error: io::Error) -> LoadError {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => LoadError::Truncated,
            _ => LoadError::Io(error),
        }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LoadError::Io(error) => write!(f, "cannot read the table: {error}"),
            LoadError::NotATable => f.write_str("this file is not a saved table of this kind"),
            LoadError::UnknownFormat(format) => {
                write!(f, "the table is in format {format}, which needs a later release")
            }
LoadError::Stale(state) => write!(f, "the saved table is stale: the rules have changed, and contradict it at state {state}"),
            LoadError::Truncated => f.write_str("the table file is truncated"),
            LoadError::Damaged => f.write_str("the table file is damaged"),
            LoadError::WrongName(name) => {
                write!(f, "the table was saved under another name, {name:?}")
            }
            LoadError::WrongSize(size) => {
                write!(f, "the table was saved for another size, {size} states")
            }
        }
    }
}

impl std::error::Error for LoadError {}
