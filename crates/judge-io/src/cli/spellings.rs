//! Cells as spreadsheets and scripts write them: in quotes, or with a fraction of zero.
//!
//! No cell holds a separator or a quote, so a cell is a word, whichever separator a file has. Any
//! other quoting stays as it is, for the program's own parser to refuse.

use super::edits::{parse_edited, range_in};
use crate::{is_separator, lines, Failure, Span};

/// What the words of a file are.
#[derive(Clone, Copy, PartialEq)]
pub enum Cells {
    /// The marks of a map, where `1.0` is three cells.
    Marks,
    /// Lights that are on or off.
    Bits,
    /// Whole numbers.
    Numbers,
}

/// Whether `text` holds any of the ASCII `marks`. Without an early exit, this is vector code.
pub(super) fn has_any<const N: usize>(text: &str, marks: &[u8; N]) -> bool {
    text.bytes().fold(false, |any, byte| marks.iter().fold(any, |any, &mark| any | (byte == mark)))
}

/// Gives `parse` the text with every cell spelled plainly. JSON arrays stay as they are.
pub(super) fn parse_plain<T>(
    text: &str,
    cells: Cells,
    parse: impl FnOnce(&str) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let is_plain = match cells {
        Cells::Marks => !has_any(text, b"\"'"),
        Cells::Bits | Cells::Numbers => !has_any(text, b"\"'.+"),
    };
    if is_plain {
        return parse(text);
    }
    let mut depth = 0;
    let outside_arrays = lines(text).filter(move |line| {
        let opened = depth + line.text.matches('[').count();
        depth = opened.saturating_sub(line.text.matches(']').count());
        opened == 0
    });
    let edits = outside_arrays.flat_map(move |line| {
        // Among spaces or tabs, an empty cell would leave no trace.
        let may_be_empty = line.text.contains([',', ';']);
        line.text.split(is_separator).flat_map(move |word| {
            let cell = unquoted(word).filter(|cell| may_be_empty || !cell.is_empty());
            let kept = range_in(word, without_zero_fraction(cell.unwrap_or(word), cells));
            [(&word[..kept.start], ""), (&word[kept.end..], "")]
        })
    });
    parse_edited(text, edits, parse)
}

fn unquoted(word: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| word.strip_prefix(quote)?.strip_suffix(quote))
}

fn without_zero_fraction(word: &str, cells: Cells) -> &str {
    // NumPy saves 1 as `1.000000000000000000e+00`.
    let number = word.strip_suffix("e+00").or(word.strip_suffix("E+00")).unwrap_or(word);
    let (whole, fraction) = number.split_once('.').unwrap_or((number, "0"));
    let is_whole = !whole.is_empty()
        && whole.bytes().all(|byte| byte.is_ascii_digit())
        && !fraction.is_empty()
        && fraction.bytes().all(|byte| byte == b'0');
    let may_be_thousands = fraction == "000" && whole.len() <= 3 && whole != "0";
    match cells {
        Cells::Bits if is_whole => whole,
        Cells::Numbers if is_whole && !may_be_thousands => whole,
        _ => word,
    }
}

/// Gives `parse` lines of plain numbers, with spaces for the commas or semicolons between them.
pub fn parse_numbers<T>(
    text: &str,
    parse: impl FnOnce(&str) -> Result<T, Failure>,
) -> Result<T, Failure> {
    if !has_any(text, b"\"'.+,;") {
        return parse(text);
    }
    parse_plain(text, Cells::Numbers, |text| {
        let mut filled = lines(text).filter(|line| !line.text.chars().all(is_separator));
        for line in filled.clone().filter(|line| line.text.contains([',', ';'])) {
            line.check_no_empty_cell("expected a number")?;
        }
        if let Some(first) = filled.next() {
            check_not_a_count(first, filled.count())?;
        }
        parse_edited(text, text.matches([',', ';']).map(|separator| (separator, " ")), parse)
    })
}

/// Above a thousand lines, `1,000` is as likely their number as it is a pair.
fn check_not_a_count(first: Span, lines_below: usize) -> Result<(), Failure> {
    if lines_below >= 1000
        && first.text == format!("{},{:03}", lines_below / 1000, lines_below % 1000)
    {
        return Err(first.bad(
            "this may be the number of lines, or a pair; take out the comma, or make it a space",
        ));
    }
    Ok(())
}
