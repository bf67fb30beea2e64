//! Solves Rush Hour boards, and counts their positions.
//!
//! `echo GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo | cargo run --release --example rush_hour`

#[path = "rules/rush_hour.rs"]
mod rush_hour;
mod tool;

use clap::Parser;
use rush_hour::{beside, is_free, Board, RushHour};
use search_core::sparse::Search;
use std::io::{stdout, Write};
use tool::Fallible;

/// Reads Rush Hour boards from standard input, each on one line or on six.
///
/// `o` or `.` is empty, `x` a wall, and a capital letter part of a car. Numbers beside a board, as in
/// Michael Fogleman's database, are passed over. `B+2` slides car B two cells right or down.
#[derive(Parser)]
struct Options {
    /// The car to free. If left out, X where that lies along the third row, and otherwise A
    #[arg(long, value_name = "LETTER")]
    car: Option<char>,
}

/// Each board, with the line that it begins on.
fn read_boards() -> Fallible<Vec<(usize, Board)>> {
    let (mut boards, mut cells, mut first) = (Vec::new(), Vec::new(), 0);
    for (line, words) in tool::read_lines(None)? {
        let words = words.into_iter().filter(|word| word.parse::<u64>().is_err());
        let marks = String::from_iter(words).replace('.', "o");
        if let Some(mark) = marks.chars().find(|mark| !matches!(mark, 'o' | 'x' | 'A'..='Z')) {
            Err(format!("line {line}: a cell is o, x or a capital letter, not {mark:?}"))?;
        } else if marks.len() != 6 && (marks.len() != 36 || !cells.is_empty()) {
            Err(format!("line {line}: a board has 36 cells, on one line or six on each"))?;
        }
        first = if cells.is_empty() { line } else { first };
        cells.extend(marks.bytes());
        if let Ok(board) = Board::try_from(&cells[..]) {
            boards.push((first, board));
            cells.clear();
        }
    }
    match cells.len() / 6 {
        0 => Ok(boards),
        rows => Err(format!("line {first}: a board has 6 rows, and this one has {rows}").into()),
    }
}

/// Whether `car` is a line of two or more cells, each `step` after the one before.
fn lies(board: &Board, car: char, step: isize) -> bool {
    let cells = Vec::from_iter((0..36).filter(|&cell| char::from(board[cell]) == car));
    cells.len() > 1 && cells.windows(2).all(|pair| beside(pair[0], step) == Some(pair[1]))
}

impl Options {
    /// The car to free, once the board is found sound.
    fn car_in(&self, line: usize, board: &Board) -> Result<u8, String> {
        let mut cars = board.iter().map(|&mark| char::from(mark)).filter(char::is_ascii_uppercase);
        if let Some(car) = cars.find(|&car| !lies(board, car, 1) && !lies(board, car, 6)) {
            return Err(format!("line {line}: car {car} is not a line of two or more cells"));
        }
        let usual = if lies(board, 'X', 1) && board[12..18].contains(&b'X') { 'X' } else { 'A' };
        let car = self.car.unwrap_or(usual).to_ascii_uppercase();
        if !lies(board, car, 1) {
            return Err(format!(
                "line {line}: car {car} must lie along a row; --car names another"
            ));
        } else if self.car.is_none() && lies(board, 'X', 1) && lies(board, 'A', 1) {
            eprintln!("note: line {line}: X or A could be meant, and {car} is freed; see --car");
        }
        Ok(car as u8)
    }

    fn run(&self) -> Fallible<()> {
        let boards = read_boards()?;
        let cars = boards.iter().map(|(line, board)| self.car_in(*line, board));
        let mut search = Search::new(RushHour);
        for (&(_, board), car) in boards.iter().zip(cars.collect::<Result<Vec<_>, _>>()?) {
            let positions: u64 = search.layer_sizes([board])?.iter().sum();
            let Some(path) = search.path([board], |board| is_free(board, car))? else {
                writeln!(stdout(), "no solution, {positions} positions")?;
                continue;
            };
            let slides = path.moves().iter().map(|(car, cells)| format!(" {car}{cells:+}"));
            let (moves, slides) = (path.distance(), String::from_iter(slides));
            writeln!(stdout(), "{moves} moves, {positions} positions:{slides}")?;
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    tool::report(Options::parse().run())
}
