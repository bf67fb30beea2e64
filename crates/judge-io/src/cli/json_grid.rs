//! A grid as LeetCode shows it: a JSON array of rows, perhaps after a label.

use super::edits::range_in;
use super::Cells;
use crate::{counted, is_separator, lines, Failure, Place, MAX_SIDE};
use serde_json::from_str;

/// As many as in `Example 1:`, `Input`, `grid =` and the array's own first line.
const LABEL_LINES: usize = 4;

/// Where the array begins, if `text` begins with one. It may have a label, as in `Input: grid = [`.
pub(super) fn array_in(text: &str) -> Option<usize> {
    for line in lines(text).take(LABEL_LINES) {
        let bracket = line.text.find('[');
        let label = line.text[..bracket.unwrap_or(line.text.len())].trim_end();
        // A comma would part the array from another argument, which must not be lost.
        let is_label = label.ends_with([':', '=']) && !label.contains(',');
        if !(is_label || label.is_empty() || label == "Input") {
            return None;
        }
        if let Some(bracket) = bracket {
            return Some(range_in(text, line.text).start + bracket);
        }
    }
    None
}

/// Where the array that begins at `start` is closed, or else the end of `text`. No cell is a bracket.
pub(super) fn array_end(text: &str, start: usize) -> usize {
    let mut depth = 0;
    for (offset, byte) in (start..).zip(text[start..].bytes()) {
        match byte {
            b'[' => depth += 1,
            b']' if depth == 1 => return offset,
            b']' => depth -= 1,
            _ => {}
        }
    }
    text.len()
}

/// Gives `parse` the rows of the array at `start` under a size line, so that none can be mistaken
/// for one.
pub(super) fn parse_array<T>(
    text: &str,
    start: usize,
    cells: Cells,
    parse: impl Fn(&str) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let at = |offset| Place::of(text, start + offset);
    let expected = match cells {
        Cells::Marks => "strings with no spaces",
        Cells::Bits | Cells::Numbers => "arrays of 0 and 1",
    };
    let array = text[start..].trim_end();
    let form = RowForm::of(array, cells);
    check_size(array, form).map_err(|failure| failure.at(at(0)))?;
    let rows = form.rows(array).map_err(|error| {
        let line: usize = array.split_inclusive('\n').take(error.line() - 1).map(str::len).sum();
        let cause =
            if error.is_eof() { "the array is not closed" } else { "this does not belong here" };
        Failure::bad(format!("{cause}; expected a JSON array of {expected}"))
            .at(at(line + error.column().saturating_sub(1)))
    })?;
    let columns = width(&rows, expected).map_err(|cause| Failure::bad(cause).at(at(0)))?;
    parse(&format!("{} {columns}\n{}", rows.len(), rows.join("\n"))).map_err(|failure| {
        let failure = match failure.position() {
            Some((line, column)) if line > 1 => {
                failure.with_hint(&format!("it is row {}, cell {column} of this array", line - 1))
            }
            _ => failure,
        };
        failure.at(at(0))
    })
}

/// How the rows are written. The first one says it for all.
#[derive(Clone, Copy)]
enum RowForm {
    /// `"010"`
    String,
    /// `["0","1","0"]`
    QuotedCells,
    /// `[0,1,0]` or `[0.0,1.0,0.0]`
    Numbers,
}

impl RowForm {
    fn of(array: &str, cells: Cells) -> RowForm {
        let mut tokens = array.chars().filter(|mark| !mark.is_whitespace()).skip(1);
        match (tokens.next(), tokens.next(), cells) {
            (Some('['), Some('"'), _) => RowForm::QuotedCells,
            (Some('"'), _, _) | (_, _, Cells::Marks) => RowForm::String,
            _ => RowForm::Numbers,
        }
    }

    /// A number other than 0 and 1 becomes a space, which no row may hold.
    fn rows(self, array: &str) -> serde_json::Result<Vec<String>> {
        let digit = |number: f32| match number {
            0.0 => '0',
            1.0 => '1',
            _ => ' ',
        };
        Ok(match self {
            RowForm::String => from_str(array)?,
            RowForm::QuotedCells => {
                from_str::<Vec<Vec<char>>>(array)?.into_iter().map(String::from_iter).collect()
            }
            RowForm::Numbers => {
                let rows = from_str::<Vec<Vec<f32>>>(array)?.into_iter();
                rows.map(|row| row.into_iter().map(digit).collect()).collect()
            }
        })
    }
}

/// Refuses an array that is far too large, before memory is taken for it.
fn check_size(array: &str, form: RowForm) -> Result<(), Failure> {
    let count = |mark| array.bytes().filter(|&byte| byte == mark).count();
    let rows = match form {
        RowForm::String => count(b'"') / 2,
        RowForm::QuotedCells | RowForm::Numbers => count(b'[') - 1,
    };
    if rows > MAX_SIDE || count(b',') >= MAX_SIDE * MAX_SIDE {
        return Err(Failure::limit(
            "the array is past the limit of 4096 rows and 4096 columns; use a smaller one",
        ));
    }
    Ok(())
}

/// The number of cells that every row has.
fn width(rows: &[String], expected: &str) -> Result<usize, String> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    for (row, number) in rows.iter().zip(1..) {
        if row.contains(is_separator) {
            return Err(format!(
                "row {number} of this array has a stray cell; expected {expected}"
            ));
        } else if row.chars().count() != width {
            let found = counted(row.chars().count(), "cell");
            return Err(format!("row {number} of this array has {found}, but row 1 has {width}"));
        }
    }
    if width == 0 {
        return Err("this array has no cells".to_owned());
    }
    Ok(width)
}
