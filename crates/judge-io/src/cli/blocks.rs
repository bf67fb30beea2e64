//! Where each puzzle of a file begins: after a blank line, or at a size line.
//!
//! A line such as `10` could be a row of cells too. It is a size only if rows of that size follow.

use super::json_grid::{array_in, Cells};
use crate::{is_separator, lines, Span};
use std::iter::Peekable;

/// The lines of one puzzle.
pub(super) struct Block<'a> {
    pub text: &'a str,
    pub first_line: usize,
    pub lines: usize,
}

/// The puzzles of a file, whose first line may give their number.
pub(super) fn counted_blocks(text: &str, cells: Cells) -> impl Iterator<Item = Block<'_>> {
    let mut below = filled_lines(text).peekable();
    let is_count = below.next().is_some_and(|first| {
        let gives = |[count]: [usize; 1]| count == cut(text, below.clone(), cells).count();
        !first.text.starts_with('0')
            && !is_sized(first, below.clone())
            && first.numbers().is_some_and(gives)
    });
    cut(text, filled_lines(text).skip(is_count.into()).peekable(), cells)
}

/// The puzzles of a file that holds nothing else.
pub(super) fn blocks(text: &str, cells: Cells) -> impl Iterator<Item = Block<'_>> {
    cut(text, filled_lines(text).peekable(), cells)
}

fn cut<'a>(
    text: &'a str,
    mut lines: Peekable<impl Iterator<Item = Span<'a>> + Clone>,
    cells: Cells,
) -> impl Iterator<Item = Block<'a>> {
    std::iter::from_fn(move || {
        let (mut first, mut count) = (lines.next()?, 1);
        let (mut last, is_array) = (first, array_in(first.text).is_some());
        let has_size = is_sized(first, lines.clone());
        if has_size || can_only_be_size(first, cells) {
            // A size line may be set off from its rows.
            lines.next().into_iter().for_each(|row| (last, count) = (row, 2));
        }
        if let (true, Cells::Marks, Some([_])) = (has_size, cells, first.numbers()) {
            // A map has no size line of one number.
            (first, count) = (last, 1);
        }
        while let Some(&line) = lines.peek().filter(|line| follows(last, **line)) {
            let fits_below = || is_sized(line, lines.clone().skip(1)) && width(line) != width(last);
            if !is_array && (can_only_be_size(line, cells) || fits_below()) {
                break;
            }
            (last, count) = (lines.next()?, count + 1);
        }
        let text = &text[first.line_in(text).start..last.line_in(text).end];
        Some(Block { text, first_line: first.line_number(), lines: count })
    })
}

/// A spreadsheet saves a blank line as commas.
fn filled_lines(text: &str) -> impl Iterator<Item = Span<'_>> + Clone {
    lines(text).filter(|line| !line.text.chars().all(is_separator))
}

fn follows(above: Span, line: Span) -> bool {
    line.line_number() == above.line_number() + 1
}

fn width(line: Span) -> usize {
    line.text.chars().filter(|&mark| !is_separator(mark)).count()
}

/// The rows and columns, if `line` reads as a size.
fn size_in(line: Span) -> Option<[usize; 2]> {
    // This spares reading a long row to its end.
    line.text.chars().filter(|&mark| !is_separator(mark)).nth(12).is_none().then_some(())?;
    line.numbers().or_else(|| line.numbers().map(|[side]| [side, side]))
}

fn can_only_be_size(line: Span, cells: Cells) -> bool {
    let has_two_words = || matches!(cells, Cells::Marks) && line.numbers::<2>().is_some();
    size_in(line).is_some()
        && (line.text.contains(|digit| ('2'..='9').contains(&digit)) || has_two_words())
}

/// Whether `line` gives the size of the rows that `below` begins with.
fn is_sized<'a>(line: Span, mut below: impl Iterator<Item = Span<'a>>) -> bool {
    let Some([rows, columns]) = size_in(line) else { return false };
    let is_row = |row: Span| width(row) == columns && !can_only_be_size(row, Cells::Bits);
    let Some(first) = below.next().filter(|&row| rows > 0 && is_row(row)) else { return false };
    let last = (1..rows)
        .try_fold(first, |last, _| below.next().filter(|&row| follows(last, row) && is_row(row)));
    let ends_at = |last| below.next().is_none_or(|next| !follows(last, next) || !is_row(next));
    last.is_some_and(ends_at)
}
