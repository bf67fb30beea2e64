//! Where each puzzle of a file begins: after a blank line, at a size line, or after a JSON array.
//!
//! A line such as `10` could be a row of cells too. It is a size only if rows of that size follow.

use super::edits::range_in;
use super::json_grid::{array_end, array_in};
use super::Cells;
use crate::{is_separator, lines, Failure, Span};
use std::iter::Peekable;

/// The lines of one puzzle.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub first: Span<'a>,
    pub last: Span<'a>,
    pub lines: usize,
}

impl<'a> Block<'a> {
    fn of(line: Span<'a>) -> Self {
        Block { first: line, last: line, lines: 1 }
    }

    fn push(&mut self, line: Span<'a>) {
        self.last = line;
        self.lines += 1;
    }

    /// Its whole lines, cut from `file`.
    pub fn text(self, file: &str) -> &str {
        &file[self.first.line_in(file).start..self.last.line_in(file).end]
    }

    /// The same with the blank lines above and below it.
    pub fn text_and_blank_lines(self, file: &str) -> &str {
        let own = range_in(file, self.text(file));
        let mut start = file[..own.start].trim_end_matches(is_separator).len();
        if start > 0 {
            start += file[start..].find(['\n', '\r']).unwrap_or(0);
        }
        let mut end = file.len() - file[own.end..].trim_start_matches(is_separator).len();
        if end < file.len() {
            end = file[..end].rfind(['\n', '\r']).unwrap_or(own.end);
        }
        &file[start..end]
    }
}

/// The puzzles of a file, whose first line may give their number.
pub(super) fn counted_blocks(
    text: &str,
    cells: Cells,
) -> Result<impl Iterator<Item = Block<'_>>, Failure> {
    let mut below = filled_lines(text).peekable();
    let count_line = below.next().filter(|&first| {
        let gives = |[count]: [usize; 1]| count == cut(text, below.clone(), cells).count();
        !first.text.starts_with('0')
            && !is_sized(first, below.clone())
            && first.numbers().is_some_and(gives)
    });
    if let (Some(count), Some(next)) = (count_line, below.next()) {
        let may_be_row = !can_only_be_size(count, cells)
            && follows(count, next)
            && width(count) == width(next)
            && !can_only_be_size(next, cells)
            && !is_sized(next, below);
        // Beside `O` and `#`, digits are no row.
        if may_be_row && (cells == Cells::Marks || next.text.starts_with(['0', '1'])) {
            return Err(count.bad(
                "this may be the number of puzzles, or a row; give the first puzzle a size line",
            ));
        }
    }
    Ok(cut(text, filled_lines(text).skip(count_line.is_some().into()).peekable(), cells))
}

/// The puzzles of a file that holds nothing else.
pub(super) fn blocks(text: &str, cells: Cells) -> impl Iterator<Item = Block<'_>> {
    cut(text, filled_lines(text).peekable(), cells)
}

/// The runs of lines between the wider gaps of double-spaced text. Other text has none.
pub(super) fn double_spaced_blocks(text: &str, most_lines: usize) -> Vec<Block<'_>> {
    let lines = || filled_lines(text).take(most_lines);
    let step = |above: Span, line: Span| line.line_number() - above.line_number();
    let steps = || lines().zip(lines().skip(1)).map(|(above, line)| step(above, line));
    let mut blocks: Vec<Block> = Vec::new();
    if steps().any(|step| step == 1) {
        return blocks;
    }
    let spacing = steps().min();
    for line in lines() {
        match blocks.last_mut() {
            Some(block) if Some(step(block.last, line)) == spacing => block.push(line),
            _ => blocks.push(Block::of(line)),
        }
    }
    blocks
}

fn cut<'a>(
    text: &'a str,
    mut lines: Peekable<impl Iterator<Item = Span<'a>> + Clone>,
    cells: Cells,
) -> impl Iterator<Item = Block<'a>> {
    std::iter::from_fn(move || {
        let first = lines.next()?;
        let mut block = Block::of(first);
        let start = first.line_in(text).start;
        if let Some(array) = array_in(&text[start..]) {
            let end = array_end(text, start + array);
            while let Some(line) = lines.next_if(|line| line.line_in(text).start < end) {
                block.push(line);
            }
            return Some(block);
        }
        let has_size = is_sized(first, lines.clone());
        // A size line may be set off from its rows.
        if let Some(row) = lines.next_if(|_| has_size || can_only_be_size(first, cells)) {
            block.push(row);
        }
        if let (true, Cells::Marks, Some([_])) = (has_size, cells, first.numbers()) {
            // A map has no size line of one number.
            block = Block::of(block.last);
        }
        while let Some(&line) = lines.peek().filter(|line| follows(block.last, **line)) {
            let fits_below =
                || is_sized(line, lines.clone().skip(1)) && width(line) != width(block.last);
            if can_only_be_size(line, cells) || fits_below() {
                break;
            }
            block.push(line);
            lines.next();
        }
        Some(block)
    })
}

/// A spreadsheet saves a blank line as commas.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = Span<'_>> + Clone {
    lines(text).filter(|line| !line.text.chars().all(is_separator))
}

fn follows(above: Span, line: Span) -> bool {
    line.line_number() == above.line_number() + 1
}

fn width(line: Span) -> usize {
    line.text.chars().filter(|&mark| !is_separator(mark)).count()
}

/// The rows and columns, if `line` reads as a size.
pub(super) fn size_in(line: Span) -> Option<[usize; 2]> {
    // This spares reading a long row to its end.
    if line.text.chars().filter(|&mark| !is_separator(mark)).nth(12).is_some() {
        return None;
    }
    line.numbers().or_else(|| line.numbers().map(|[side]| [side, side]))
}

fn can_only_be_size(line: Span, cells: Cells) -> bool {
    let has_two_words = || cells == Cells::Marks && line.numbers::<2>().is_some();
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
