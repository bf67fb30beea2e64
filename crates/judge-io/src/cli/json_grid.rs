//! A grid as LeetCode shows it: a JSON array of rows.

use crate::{counted, Failure, Place, MAX_SIDE};

/// What a row of the array is.
#[derive(Clone, Copy)]
pub enum Cells {
    /// A string, with a character for each cell.
    Marks,
    /// An array of 0 and 1.
    Bits,
}

/// Where the array begins, if `text` is one. It may have a name, as in `grid = [...]`.
pub(super) fn array_in(text: &str) -> Option<usize> {
    let text_after_mark = text.trim_start_matches('\u{feff}').trim_start();
    let after_name =
        text_after_mark.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    let array = after_name.trim_start().strip_prefix('=').unwrap_or(text_after_mark).trim_start();
    array.starts_with('[').then(|| text.len() - array.len())
}

/// Gives `parse` the rows under a size line, so that none can be mistaken for one. `None` if `text`
/// is not an array.
pub(super) fn parse<T>(
    text: &str,
    cells: Cells,
    parse: impl Fn(&str) -> Result<T, Failure>,
) -> Option<Result<T, Failure>> {
    let start = array_in(text)?;
    let at = |offset| Place::of(text, offset);
    let rows =
        rows(&text[start..], cells).map_err(|(failure, offset)| failure.at(at(start + offset)));
    Some(rows.and_then(|rows| {
        let columns = rows.first().map_or(0, |row| row.chars().count());
        parse(&format!("{} {columns}\n{}", rows.len(), rows.join("\n"))).map_err(|failure| {
            match failure.position() {
                Some((line, column)) if line > 1 => failure
                    .with_hint(&format!("it is row {}, cell {column} of this array", line - 1)),
                _ => failure,
            }
            .at(at(start))
        })
    }))
}

/// The rows, all of one length; or a failure, and the byte at which it is.
fn rows(array: &str, cells: Cells) -> Result<Vec<String>, (Failure, usize)> {
    if array.bytes().filter(|byte| b"[\"".contains(byte)).count() > 2 * MAX_SIDE + 1 {
        return Err((
            Failure::limit("the array is past the limit of 4096 rows; use a smaller one"),
            0,
        ));
    }
    let digits =
        |row: Vec<u8>| String::from_iter(row.into_iter().map(|bit| char::from(b'0' + bit.min(2))));
    let (rows, expected) = match cells {
        Cells::Marks => (serde_json::from_str(array.trim_end()), "strings with no spaces"),
        Cells::Bits => {
            let rows = serde_json::from_str::<Vec<Vec<u8>>>(array.trim_end());
            (rows.map(|rows| rows.into_iter().map(digits).collect()), "arrays of 0 and 1")
        }
    };
    let rows: Vec<String> = rows.map_err(|error| {
        let line: usize = array.split_inclusive('\n').take(error.line() - 1).map(str::len).sum();
        let cause =
            if error.is_eof() { "the array is not closed" } else { "this does not belong here" };
        let message = format!("{cause}; expected a JSON array of {expected}");
        (Failure::bad(message), line + error.column().saturating_sub(1))
    })?;
    let is_stray = |cell: char| cell.is_whitespace() || matches!((cells, cell), (Cells::Bits, '2'));
    let refuse = |message| Err((Failure::bad(message), 0));
    let width = rows.first().map_or(0, |row| row.chars().count());
    for (row, number) in rows.iter().zip(1..) {
        if row.contains(is_stray) {
            return refuse(format!(
                "row {number} of this array has a stray cell; expected {expected}"
            ));
        } else if row.chars().count() != width {
            let found = counted(row.chars().count(), "cell");
            return refuse(format!(
                "row {number} of this array has {found}, but row 1 has {width}"
            ));
        }
    }
    if width == 0 {
        refuse("this array has no cells".to_owned())
    } else {
        Ok(rows)
    }
}
