//! DSLR by the book.

use std::collections::{HashMap, VecDeque};

/// The results of `D`, `S`, `L` and `R` on a register with `modulus` values.
#[inline]
pub fn results(value: usize, modulus: usize) -> [usize; 4] {
    let top = modulus / 10;
    let less = if value == 0 { modulus - 1 } else { value - 1 };
    [value * 2 % modulus, less, value % top * 10 + value / top, value % 10 * top + value / 10]
}

/// The pairs of an input, with or without its count line.
pub fn pairs(input: &str) -> Vec<(usize, usize)> {
    let words = input.split(|character: char| !character.is_ascii_digit());
    let numbers: Vec<usize> = words.filter_map(|word| word.parse().ok()).collect();
    numbers[numbers.len() % 2..].chunks(2).map(|pair| (pair[0], pair[1])).collect()
}

/// An input in the judge's format.
pub fn input(pairs: &[(usize, usize)]) -> String {
    let lines = pairs.iter().map(|(from, to)| format!("{from} {to}\n"));
    format!("{}\n{}", pairs.len(), lines.collect::<String>())
}

/// The value after `commands`, unless one of them is not a command.
pub fn replay(from: usize, commands: &str, modulus: usize) -> Option<usize> {
    commands
        .chars()
        .try_fold(from, |value, letter| Some(results(value, modulus)["DSLR".find(letter)?]))
}

/// One search for each pair, with a parent array, under the given rules. A result that is no value
/// is no move.
#[inline]
pub fn search(input: &str, modulus: usize, rules: impl Fn(usize) -> [usize; 4]) -> String {
    let (mut output, mut parents, mut letters) =
        (String::new(), vec![0u32; modulus], vec![0; modulus]);
    let mut queue = VecDeque::new();
    for (from, to) in pairs(input) {
        letters.fill(0);
        letters[from] = b'-';
        queue.clear();
        queue.push_back(from as u32);
        while let Some(value) = queue.pop_front().filter(|&value| value as usize != to) {
            for (next, letter) in rules(value as usize).into_iter().zip(*b"DSLR") {
                if letters.get(next) == Some(&0) {
                    (letters[next], parents[next]) = (letter, value);
                    queue.push_back(next as u32);
                }
            }
        }
        let (mut backwards, mut value) = (vec!['\n'], to);
        while value != from && letters[value] != 0 {
            backwards.push(char::from(letters[value]));
            value = parents[value] as usize;
        }
        output.extend(backwards.iter().rev());
    }
    output
}

/// The judge's output.
pub fn textbook(input: &str) -> String {
    search(input, 10_000, |value| results(value, 10_000))
}

/// How many of the strings of `length` commands lead from one value to the other.
pub fn strings(from: usize, to: usize, length: usize, modulus: usize) -> u128 {
    let mut ways = HashMap::from([(from, 1)]);
    for _ in 0..length {
        for (value, count) in std::mem::take(&mut ways) {
            for next in results(value, modulus) {
                *ways.entry(next).or_default() += count;
            }
        }
    }
    ways.get(&to).copied().unwrap_or(0)
}
