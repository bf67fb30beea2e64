//! The size of a grid, and the messages for rows that do not fit it.

use crate::{counted, Failure, Span};

/// The most rows or columns.
pub const MAX_SIDE: usize = 4096;

/// A grid's size, as its first line says or shows it.
pub struct Shape<'a> {
    /// The size line, or else the first row.
    first: Span<'a>,
    /// `says` for a size line, and `has` for a row.
    verb: &'static str,
    /// What the puzzle calls its grid.
    noun: &'static str,
    /// The rows, and the columns.
    pub size: [usize; 2],
}

impl<'a> Shape<'a> {
    /// The size that `first` has `said`, if it is a size line, or else the one that the rows show.
    pub fn new(
        first: Span<'a>,
        noun: &'static str,
        said: Option<[usize; 2]>,
        shown: [usize; 2],
    ) -> Self {
        let verb = if said.is_some() { "says" } else { "has" };
        Shape { first, verb, noun, size: said.unwrap_or(shown) }
    }

    /// The refusal of a side over [`MAX_SIDE`].
    pub fn too_large(&self) -> Failure {
        let message = "is past the limit of 4096 rows and 4096 columns; use a smaller one";
        Failure::limit(format!("the {} {message}", self.noun)).at(self.first.place(0))
    }

    fn source(&self) -> String {
        format!("line {} {}", self.first.line_number(), self.verb)
    }

    /// Fails if there is no row with this index.
    pub fn check_index(&self, index: usize, row: Span) -> Result<(), Failure> {
        if index < self.size[0] {
            return Ok(());
        }
        Err(row.bad(format!("this is row {}, but {} {}", index + 1, self.source(), self.size[0])))
    }

    /// Fails on a row of the wrong length, at the byte `end`.
    pub fn check_width(&self, row: Span, found: usize, end: usize) -> Result<(), Failure> {
        if found == self.size[1] {
            return Ok(());
        }
        let message = format!(
            "this row has {}, but {} {}",
            counted(found, "cell"),
            self.source(),
            self.size[1]
        );
        Err(Failure::bad(message).at(row.place(end)))
    }

    /// Fails if rows are missing.
    pub fn check_height(&self, found: usize) -> Result<(), Failure> {
        if found >= self.size[0] {
            return Ok(());
        }
        let said = counted(self.size[0], "row");
        Err(self.first.bad(format!("this line says {said}, but the {} has {found}", self.noun)))
    }
}
