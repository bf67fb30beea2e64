//! Text to a board.

#[cfg(feature = "spacing")]
use crate::spacing;
use crate::Board;
use judge_io::{is_separator, lines, quoted, Failure, Shape, Span, MAX_SIDE};

#[derive(Clone, Copy, PartialEq)]
enum Alphabet {
    Letters,
    Digits,
}

/// Reads rows of `O` (on, in either case) and `#`, or of `1` (on) and `0`, with or without spaces,
/// commas or semicolons between them.
/// A first line `N` or `ROWS COLUMNS` is the size exactly when the rows below match it.
///
/// It fails on empty text, ragged rows, mixed alphabets, a side of over 4,096 cells, and wherever
/// an empty cell or a space may stand for a light.
pub fn parse(text: &str) -> Result<Board, Failure> {
    // Two more than the limit show a board to be too tall, even after a size line.
    let lines: Vec<Span> =
        lines(text).filter(|&line| cells(line).next().is_some()).take(MAX_SIDE + 2).collect();
    let Some((&first, below)) = lines.split_first() else {
        return Err(Failure::bad("the input is empty; expected rows of `O` and `#`"));
    };
    let stated = first.numbers().or_else(|| first.numbers().map(|[side]| [side, side]));
    let is_covered = stated.is_some_and(|[rows, columns]| {
        rows > 0 && rows == below.len() && below.iter().all(|&row| width(row) == columns)
    });
    let can_be_row = cells(first).all(|(_, cell)| matches!(cell, '0' | '1'));
    // When neither reading is sound, this picks the one that gives the useful message.
    let fits_as_row = below.first().map_or(true, |&row| width(row) == width(first));
    let size =
        stated.filter(|&[_, columns]| is_covered || !can_be_row || !fits_as_row && columns > 1);
    let rows = if size.is_some() { below } else { &lines };
    let shape = Shape::new(first, "board", size, [rows.len(), width(first)]);
    let [height, columns] = shape.size;
    let alphabet = alphabet_of(rows);
    if height.max(columns) > MAX_SIDE {
        if size.is_none() {
            cells(first)
                .try_for_each(|(offset, cell)| light(first, offset, cell, alphabet).map(drop))?;
        }
        return Err(shape.too_large());
    }
    if height == 0 || columns == 0 {
        return Err(
            first.bad(format!("the size {} has no cells; expected at least 1", quoted(first.text)))
        );
    }

    let mut board = Board::blank(height, columns);
    // Blank lights make rows ragged too, and are then the cause to name.
    let mut evenness = Ok(());
    for (index, &row) in rows.iter().enumerate() {
        shape.check_index(index, row)?;
        if row.text.len() == columns && pack_plain_row(row, alphabet, board.row_mut(index)) {
            continue;
        }
        let (words, mut found, mut end) = (board.row_mut(index), 0, row.text.len());
        for (offset, cell) in cells(row) {
            let is_on = light(row, offset, cell, alphabet)?;
            if found < columns {
                words[found / 64] |= u64::from(is_on) << (found % 64);
            } else {
                end = end.min(offset);
            }
            found += 1;
        }
        #[cfg(feature = "spacing")]
        spacing::check_row(row, found, is_covered, rows.len() == 1)?;
        evenness = evenness.and_then(|()| shape.check_width(row, found, end));
    }
    // A size line settles what the blanks are, unless it may be a row of lights itself: `1`.
    #[cfg(feature = "spacing")]
    if can_be_row && (!is_covered || height == 1) {
        spacing::check_layout(text, &lines, width(first))?;
    } else if !is_covered && !rows.is_empty() {
        spacing::check_layout(text, rows, width(rows[0]))?;
    }
    evenness?;
    shape.check_height(rows.len())?;
    Ok(board)
}

/// Fills `words` from a row that is nothing but lights, as most are. False for any other row.
fn pack_plain_row(row: Span, alphabet: Alphabet, words: &mut [u64]) -> bool {
    let (on, off) = if alphabet == Alphabet::Letters { (b'O', b'#') } else { (b'1', b'0') };
    let bytes = row.text.as_bytes();
    // With no early exit, many bytes are tested at once.
    let is_plain = bytes.iter().fold(true, |all, &byte| all & ((byte == on) | (byte == off)));
    if is_plain {
        for (word, lights) in words.iter_mut().zip(bytes.chunks(64)) {
            *word = lights.iter().rfold(0, |bits, &byte| bits << 1 | u64::from(byte == on));
        }
    }
    is_plain
}

fn cells<'a>(row: Span<'a>) -> impl Iterator<Item = (usize, char)> + 'a {
    row.text.char_indices().filter(|(_, cell)| !is_separator(*cell))
}

fn width(row: Span) -> usize {
    cells(row).count()
}

/// `O` and `0` get mistaken for each other, so the other two marks decide.
fn alphabet_of(rows: &[Span]) -> Alphabet {
    let count =
        |mark| rows.iter().map(|row| row.text.bytes().filter(|&byte| byte == mark).count()).sum();
    let (hashes, ones): (usize, usize) = (count(b'#'), count(b'1'));
    let all_zeros = || hashes == 0 && count(b'0') > count(b'O') + count(b'o');
    if ones > hashes || all_zeros() {
        Alphabet::Digits
    } else {
        Alphabet::Letters
    }
}

#[inline]
fn light(row: Span, offset: usize, cell: char, alphabet: Alphabet) -> Result<bool, Failure> {
    let (is_on, is_off) = match alphabet {
        Alphabet::Letters => ((cell == 'O') | (cell == 'o'), cell == '#'),
        Alphabet::Digits => (cell == '1', cell == '0'),
    };
    if is_on != is_off {
        return Ok(is_on);
    }
    Err(Failure::bad(wrong_mark(cell, alphabet)).at(row.place(offset)))
}

#[cold]
fn wrong_mark(cell: char, alphabet: Alphabet) -> String {
    let found = quoted(&cell.to_string());
    match (alphabet, cell) {
        (Alphabet::Letters, '0') => {
            "found a zero among `O` and `#`; the letter `O` was probably meant".into()
        }
        (Alphabet::Digits, 'O' | 'o') => {
            format!("found the letter {found} among `1` and `0`; a zero was probably meant")
        }
        (Alphabet::Letters, _) => format!("found {found}; expected `O` (on) or `#` (off)"),
        (Alphabet::Digits, _) => format!("found {found}; expected `1` (on) or `0` (off)"),
    }
}
