//! Rows that are not a line of marks each: all on one line, or a map with separators between cells.

use super::blocks::{filled_lines, size_in};
use super::edits::{parse_edited, range_in, Edit};
use super::spellings::{has_any, Cells};
use crate::{lines, Failure, Gap, Span};

/// Gives `parse` a row on each line, and a map without separators.
pub(super) fn parse_rows<T>(
    text: &str,
    cells: Cells,
    parse: impl FnOnce(&str) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let parse = |text: &str| match cells {
        Cells::Marks if has_any(text, b",;\t") => parse_joined_marks(text, parse),
        _ => parse(text),
    };
    match line_of_rows(text, cells) {
        Some((line, between_rows)) => parse_edited(text, line_breaks(line, between_rows), parse),
        None => parse(text),
    }
}

/// The line that holds all the rows, perhaps below a size line, and the gap that parts them.
fn line_of_rows(text: &str, cells: Cells) -> Option<(Span<'_>, Gap)> {
    let mut lines = filled_lines(text);
    match [lines.next(), lines.next(), lines.next()] {
        [Some(line), None, _] => Some((line, gap_between_rows(line, cells)?)),
        [Some(size), Some(line), None] => {
            let [rows, _] = size_in(size)?;
            let gap = gap_between_rows(line, cells)?;
            let breaks = line_breaks(line, gap).count();
            let found = breaks + usize::from(!line.text.ends_with([',', ';']));
            (found == rows).then_some((line, gap))
        }
        _ => None,
    }
}

/// The first gap is the one between cells, so the first of another kind ends a row: in `010,111`,
/// in `0 1 0;1 1 1` and in `0,1,0 1,1,1`.
fn gap_between_rows(line: Span, cells: Cells) -> Option<Gap> {
    let mut gaps = line.gaps().map(|gap| Gap::of(gap.text));
    let between_cells = gaps.next()?;
    let between_rows = gaps.find(|&gap| gap != between_cells)?;
    // `1,0;0,0` may as well be two cells with decimal commas.
    let is_decimal = |part: &str| matches!(part, "0,0" | "1,0");
    let may_be_decimals = || line.text.split([';', '\t', ' ']).all(is_decimal);
    match between_rows {
        Gap::None | Gap::EmptyCell => None,
        // A space in a map may be meant as floor.
        Gap::Space if cells == Cells::Marks => None,
        _ if cells == Cells::Bits && may_be_decimals() => None,
        _ => Some(between_rows),
    }
}

/// Other space beside a comma or a semicolon stays with its row, where it may stand for a cell.
fn line_breaks(line: Span<'_>, between_rows: Gap) -> impl Iterator<Item = Edit<'_>> + Clone {
    line.gaps().filter(move |gap| Gap::of(gap.text) == between_rows).map(|gap| {
        match gap.text.find([',', ';']) {
            Some(at) if gap.text.len() > 1 && !matches!(gap.text, ", " | "; ") => {
                (&gap.text[at..=at], "\n")
            }
            _ => (gap.text, "\n"),
        }
    })
}

/// Takes the separators out of each row that has one between all its cells.
fn parse_joined_marks<T>(
    text: &str,
    parse: impl FnOnce(&str) -> Result<T, Failure>,
) -> Result<T, Failure> {
    const EXPECTED: &str = "write `.` for floor";
    let has_size =
        lines(text).next().is_some_and(|first| matches!(first.numbers(), Some([(1..), (1..)])));
    let rows = lines(text).skip(has_size.into()).filter(|row| row.text.contains([',', ';', '\t']));
    for row in rows.clone() {
        row.check_no_empty_cell(EXPECTED)?;
        let has_outer_tab = row.whole_line().matches('\t').count() > row.text.matches('\t').count();
        if row.text.ends_with([',', ';']) || row.text.contains('\t') && has_outer_tab {
            return Err(row.bad(format!("a cell at an end of this row is empty; {EXPECTED}")));
        }
    }
    let is_parted = |row: &Span| cells_of(*row).all(|cell| mark_in(cell).is_some());
    let edits = rows.filter(is_parted).flat_map(|row| {
        // Between one mark and the next are the fraction, if any, and the gap.
        let marks = cells_of(row).filter_map(mark_in).map(move |mark| range_in(row.text, mark));
        let next_starts = marks.clone().skip(1).map(|mark| mark.start).chain([row.text.len()]);
        marks.zip(next_starts).map(move |(mark, next)| (&row.text[mark.end..next], ""))
    });
    parse_edited(text, edits, parse)
}

fn cells_of(row: Span<'_>) -> impl Iterator<Item = &str> + Clone {
    row.text.split([',', ';', '\t']).map(str::trim)
}

/// The one mark that `cell` stands for. A spreadsheet may take a start or an exit for a number.
fn mark_in(cell: &str) -> Option<&str> {
    match cell {
        "0.0" | "1.0" => Some(&cell[..1]),
        _ => (cell.chars().count() == 1).then_some(cell),
    }
}
