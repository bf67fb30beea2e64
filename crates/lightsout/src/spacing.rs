//! Tells the space round and between cells from lights that were left blank.
//!
//! Reading drops every separator, so `O  `, ` O ` and `  O` would be a column of three. Whoever
//! leaves the dark lights blank writes just one kind of mark. So only such a board is held to an
//! even layout, and stray space round any other changes nothing.

use judge_io::{every_line, is_separator, Failure, Gap, Span};

const WRITE_OFF: &str = "write `#` or `0` for a light that is off";

/// Fails if a blank between the `cells` of `row` may be a light. A size line settles all but an empty
/// cell.
pub(crate) fn check_row(
    row: Span,
    cells: usize,
    has_size_line: bool,
    is_only_row: bool,
) -> Result<(), Failure> {
    if cells == row.text.len() || is_evenly_spaced(row, cells) {
        return Ok(());
    }
    row.check_no_empty_cell(WRITE_OFF)?;
    if has_size_line {
        return Ok(());
    }
    check_gaps(row, cells, is_only_row)
}

/// Whether the same one byte stands between all the `cells`, as it usually does.
fn is_evenly_spaced(row: Span, cells: usize) -> bool {
    let bytes = row.text.as_bytes();
    bytes.len() == 2 * cells - 1
        && bytes.chunks_exact(2).all(|pair| pair[1] == bytes[1])
        && is_separator(bytes[1].into())
}

/// Fails unless one kind of separator stands between all the cells of `row`. In `01 10`, the space
/// could be a light, or the end of a row.
fn check_gaps(row: Span, cells: usize, is_only_row: bool) -> Result<(), Failure> {
    let mut gaps = row.gaps().take(cells - 1);
    let first = gaps.next().map_or("", |gap| gap.text);
    // On a lone line, a wider space may be all that parts two rows.
    let must_match = is_only_row && Gap::of(first) == Gap::Space;
    match gaps.find(|gap| gap.text != first && (must_match || Gap::of(gap.text) != Gap::of(first))) {
        Some(gap) => Err(gap.bad(format!(
            "the cells are parted unevenly, and a space is no cell; give each row a line, and {WRITE_OFF}"
        ))),
        None => Ok(()),
    }
}

/// Fails if blanks in `text` may be lights of the board, whose first of `rows` has `columns` cells.
pub(crate) fn check_layout(text: &str, rows: &[Span], columns: usize) -> Result<(), Failure> {
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    let is_rectangle = rows.iter().all(|&row| length(row) == length(first));
    let layout = Layout { first, last, rows: rows.len(), columns, is_rectangle };
    let mut blank_lines = every_line(text).filter(|line| line.text.chars().all(is_separator));

    let is_empty_row = |&line: &Span| !line.text.is_empty() && layout.is_between_rows(line);
    let sure = rows.iter().copied().find(|&row| layout.has_shifted_columns(row));
    let sure = sure.or_else(|| blank_lines.clone().find(is_empty_row));
    let doubtful = rows.iter().copied().find(|&row| layout.may_have_blank_lights(row));
    let doubtful = doubtful.or_else(|| blank_lines.find(|&line| layout.may_be_blank_row(line)));
    match sure.or(doubtful.filter(|_| has_one_kind_of_mark(rows))) {
        Some(line) if line.whole_line().contains([',', ';', '\t']) => {
            Err(line.bad(format!("a cell is empty; {WRITE_OFF}")))
        }
        Some(line) => Err(line.bad(format!("a space is no cell; {WRITE_OFF}"))),
        None => Ok(()),
    }
}

struct Layout<'a> {
    first: Span<'a>,
    last: Span<'a>,
    rows: usize,
    columns: usize,
    /// Whether the lines are of one length, with the space round them.
    is_rectangle: bool,
}

impl Layout<'_> {
    fn is_between_rows(&self, line: Span) -> bool {
        (self.first.line_number()..self.last.line_number()).contains(&line.line_number())
    }

    /// A spreadsheet gives every row as many tabs, so these cannot be stray.
    fn has_shifted_columns(&self, row: Span) -> bool {
        let first = self.first;
        self.is_rectangle
            && row.indent() != first.indent()
            && tabs(row.text) > 0
            && tabs(row.whole_line()) == tabs(first.whole_line())
    }

    fn may_have_blank_lights(&self, row: Span) -> bool {
        let (first, is_square) = (self.first, self.rows == self.columns);
        let has_outer_tab = tabs(row.whole_line()) > tabs(row.text);
        let has_empty_end = row.text.ends_with([',', ';'])
            || has_outer_tab && (tabs(row.text) > 0 || self.columns == 1);
        let has_other_spaces = row.text.len() != first.text.len()
            && (row.text.contains(' ') || first.text.contains(' '))
            && row.gaps().count() == self.columns;
        let has_odd_spaces = has_other_spaces || row.text.contains("  ");
        // Stray space is the likelier cause of a crooked square, and of an evenly padded wide board.
        let is_crooked = row.indent() != first.indent() && (self.is_rectangle || !is_square);
        let is_padded_bar =
            self.is_rectangle && row.text != row.whole_line() && length(row) <= self.rows;
        has_empty_end || has_odd_spaces || is_crooked || is_padded_bar
    }

    fn may_be_blank_row(&self, line: Span) -> bool {
        let first_tabs = tabs(self.first.text);
        // Beside a full square, a line of spaces is likelier stray.
        let is_full_square = length(self.first) == self.columns && self.rows == self.columns;
        let may_be_spaces = self.is_between_rows(line) || !is_full_square;
        !line.text.is_empty()
            || may_be_spaces && length(line) == length(self.first)
            || first_tabs > 0 && tabs(line.whole_line()) == first_tabs
    }
}

fn has_one_kind_of_mark(rows: &[Span]) -> bool {
    let mut marks =
        rows.iter().flat_map(|row| row.text.chars()).filter(|&mark| !is_separator(mark));
    let first = marks.next().unwrap_or_default();
    marks.all(|mark| mark.eq_ignore_ascii_case(&first))
}

fn length(line: Span) -> usize {
    line.whole_line().chars().count()
}

fn tabs(text: &str) -> usize {
    text.matches('\t').count()
}
