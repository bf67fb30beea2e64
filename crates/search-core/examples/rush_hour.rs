//! Solves Rush Hour boards, one on each line of standard input, and counts their positions.
//!
//! `echo GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo | cargo run --release --example rush_hour`
//!
//! That is the notation of Michael Fogleman's database; numbers beside a board are passed over.
//! `B+2` slides car B two cells right or down.

#[path = "rules/rush_hour.rs"]
mod rush_hour;

use rush_hour::{beside, is_solved, Board, RushHour};
use search_core::sparse::Search;
use std::io::{read_to_string, stdin, stdout, Write};

fn parse(line: &str) -> Result<Board, String> {
    let words = line.split_whitespace().filter(|word| word.parse::<u64>().is_err());
    let marks = String::from_iter(words).replace('.', "o").into_bytes();
    let board = Board::try_from(marks).or(Err("a board has 36 cells"))?;
    if !board.iter().all(|mark| matches!(mark, b'o' | b'x' | b'A'..=b'Z')) {
        return Err("a cell is o, x or a capital letter".into());
    }
    for car in b'A'..=b'Z' {
        let cells = Vec::from_iter((0..36).filter(|&cell| board[cell] == car));
        let lies = |step| {
            cells.len() > 1 && cells.windows(2).all(|pair| beside(pair[0], step) == Some(pair[1]))
        };
        if car == b'A' && !lies(1) {
            return Err("car A must lie along a row".into());
        } else if !(cells.is_empty() || lies(1) || lies(6)) {
            return Err(format!("car {} is not a line of two or more cells", char::from(car)));
        }
    }
    Ok(board)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut boards = Vec::new();
    for (line, number) in read_to_string(stdin())?.trim_start_matches('\u{feff}').lines().zip(1..) {
        if !line.trim().is_empty() {
            boards.push(parse(line).map_err(|cause| format!("line {number}: {cause}"))?);
        }
    }
    let mut search = Search::new(RushHour);
    for board in boards {
        let positions: u64 = search.layer_sizes([board])?.iter().sum();
        let Some(path) = search.path([board], is_solved)? else {
            writeln!(stdout(), "no solution, {positions} positions")?;
            continue;
        };
        let slides =
            String::from_iter(path.moves().iter().map(|(car, cells)| format!(" {car}{cells:+}")));
        writeln!(stdout(), "{} moves, {positions} positions:{slides}", path.distance())?;
    }
    Ok(())
}
