//! Scrambles of Rubik's cube, as people and timers write them.

use crate::rules::{Turn, FACES};
use crate::tool::{self, Fallible};

/// A cube's stickers are often listed by the letters of their faces, and so look like moves.
const STICKERS: usize = 54;
const NO_STICKERS: &str = "these look like a cube's 54 stickers; expected its scramble";

/// The turns on each line of standard input.
pub fn read_scrambles() -> Fallible<Vec<Vec<Turn>>> {
    let lines = tool::read_numbered_lines()?;
    let lines = lines.iter().map(|(number, line)| (*number, without_comment(line)));
    let lines = Vec::from_iter(lines.filter(|(_, line)| !line.chars().all(is_separator)));
    let Some(&(first, _)) = lines.first() else {
        return Err("the input is empty; expected a scramble such as `R U2 F'`".into());
    };
    let (mut scrambles, mut all_moves) = (Vec::new(), String::new());
    for (number, line) in lines {
        let moves = tool::unquoted(without_number(tool::unquoted(line)));
        let is_sticker_word =
            |word: &str| word.len() == STICKERS && word.chars().all(char::is_alphabetic);
        if moves.split(|mark| is_separator(mark) || is_bracket(mark)).any(is_sticker_word)
            || are_stickers(moves)
        {
            return Err(format!("line {number}: {NO_STICKERS}").into());
        }
        check_brackets(moves).map_err(|cause| format!("line {number}: {cause}"))?;
        scrambles.push(turns(moves).map_err(|cause| format!("line {number}, {cause}"))?);
        all_moves += moves;
    }
    // They may be listed a face or a row to a line.
    if are_stickers(&all_moves) {
        return Err(format!("line {first}: {NO_STICKERS}").into());
    }
    Ok(scrambles)
}

fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || mark == ',' || mark == ';'
}

fn is_bracket(mark: char) -> bool {
    "()[]".contains(mark)
}

fn without_comment(line: &str) -> &str {
    let end = [line.find('#'), line.find("//")].into_iter().flatten().min();
    line[..end.unwrap_or(line.len())].trim()
}

/// A number is the line's in `1. R`, `1) R`, `1: R` and `1 R`, but not in `2R` or `2 (R U)`.
fn without_number(line: &str) -> &str {
    let rest = line.trim_start_matches(|mark: char| mark.is_ascii_digit());
    if rest.len() == line.len() {
        return line;
    }
    let spaced = rest.trim_start_matches(is_separator);
    match rest.strip_prefix(['.', ')', ':']) {
        Some(moves) => moves.trim_start(),
        None if spaced.len() < rest.len() && !spaced.starts_with(is_bracket) => spaced,
        None => line,
    }
}

/// Whether `text` is bare letters, nine of each face for every cube.
fn are_stickers(text: &str) -> bool {
    let letters = text.chars().filter(|&mark| !is_separator(mark) && !is_bracket(mark)).count();
    letters > 0
        && letters % STICKERS == 0
        && FACES.chars().all(|face| text.matches(face).count() == letters / 6)
}

/// Brackets may only group moves.
fn check_brackets(text: &str) -> Result<(), String> {
    let mut open = Vec::new();
    for (offset, mark) in text.char_indices() {
        match mark {
            '(' | '[' => open.push((offset, if mark == '(' { ')' } else { ']' })),
            ',' if !open.is_empty() => {
                return Err("a comma in brackets may mean a commutator; write its moves out".into());
            }
            ')' | ']' => {
                let opened = open.pop().filter(|&(_, closing)| closing == mark);
                let (start, _) = opened.ok_or(format!("this `{mark}` closes no bracket"))?;
                let group = &text[start..=offset];
                if mark == ']' && group.matches(char::is_alphabetic).count() == 1 {
                    return Err(format!("{group:?} may turn the whole cube; expected face turns"));
                }
            }
            _ => {}
        }
    }
    match open.last() {
        Some((_, closing)) => Err(format!("a `{closing}` is missing")),
        None => Ok(()),
    }
}

/// A word may hold several moves. What follows a bracket, as in `(R U)2`, belongs to no move.
fn turns(text: &str) -> Result<Vec<Turn>, String> {
    const EXPECTED: &str = "expected U, D, R, L, F or B, and perhaps 1, 2, 3 or '";
    let mut turns = Vec::new();
    for word in text.split(is_separator) {
        let mut marks = tool::unquoted(word).chars().peekable();
        let place = turns.len() + 1;
        while let Some(mark) = marks.next() {
            if is_bracket(mark) {
                continue;
            }
            let face = FACES
                .find(mark)
                .ok_or_else(|| format!("move {place}: found {word:?}; {EXPECTED}"))?;
            let digit = marks.next_if(|mark| ('1'..='3').contains(mark));
            let quarters = digit.map_or(1, |digit| digit as u8 - b'0');
            let is_reversed = marks.next_if(|&mark| "'’′".contains(mark)).is_some();
            let quarters = if is_reversed { 4 - quarters } else { quarters };
            turns.push(Turn { face: face as u8, quarters });
        }
    }
    if turns.is_empty() {
        return Err(format!("move 1: found none; {EXPECTED}"));
    }
    Ok(turns)
}
