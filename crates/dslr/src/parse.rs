//! Text to pairs of values.

use crate::Register;
use judge_io::{counted, lines, quoted, reserve, Failure, Span};

/// Pairs of values that fit one register.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) register: Register,
    pub(crate) pairs: Vec<(u32, u32)>,
}

/// Reads an optional line with the number of pairs, then one pair `A B` a line.
///
/// It fails on empty text, on a value that does not fit `register`, and on a count that disagrees.
pub fn parse(text: &str, register: Register) -> Result<Puzzle, Failure> {
    let mut lines = lines(text).peekable();
    let empty = || Failure::bad("the input is empty; expected one pair `A B` a line");
    lines.peek().ok_or_else(empty)?;
    let count_line = lines.next_if(|line| line.words().count() == 1);
    let stated = count_line.map(|line| {
        let bad = || line.bad(format!("found {}; expected the number of pairs", quoted(line.text)));
        line.number().map(|count| (line, count)).ok_or_else(bad)
    });
    let stated = stated.transpose()?;

    let mut pairs = Vec::new();
    // A pair takes at least four bytes, whatever the count line claims.
    reserve(&mut pairs, stated.map_or(0, |(_, count)| count.min(text.len() as u64 / 4) as usize))?;
    for line in lines {
        if let Some((count_line, count)) = stated.filter(|&(_, count)| count == pairs.len() as u64)
        {
            let (number, next) = (count_line.line_number(), count + 1);
            return Err(line.bad(format!("this is pair {next}, but line {number} says {count}")));
        }
        reserve(&mut pairs, 1)?;
        pairs.push(pair(line, register)?);
    }
    if let Some((line, _)) = stated.filter(|&(_, count)| count != pairs.len() as u64) {
        let (said, found) = (quoted(line.text), counted(pairs.len(), "pair"));
        return Err(line.bad(format!("the count line says {said}, but the input has {found}")));
    }
    Ok(Puzzle { register, pairs })
}

fn pair(line: Span, register: Register) -> Result<(u32, u32), Failure> {
    let mut words = line.words();
    let mut next_value = || match words.next() {
        Some(word) => value(word, register),
        None => Err(Failure::bad("the line ends after one value; expected a pair `A B`")
            .at(line.place(line.text.len()))),
    };
    let pair = (next_value()?, next_value()?);
    match words.next() {
        Some(word) => {
            Err(word
                .bad(format!("found {} after the pair; expected a new line", quoted(word.text))))
        }
        None => Ok(pair),
    }
}

fn value(word: Span, register: Register) -> Result<u32, Failure> {
    let largest = register.modulus() - 1;
    let cause = match word.number() {
        Some(value) if value <= largest.into() => return Ok(value as u32),
        Some(_) => {
            format!("does not fit {} (see --digits)", counted(register.digits() as usize, "digit"))
        }
        None => "is not a register value".to_owned(),
    };
    Err(word.bad(format!("{} {cause}; expected 0 to {largest}", quoted(word.text))))
}
