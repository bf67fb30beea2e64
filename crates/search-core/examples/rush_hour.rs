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
    /// The car to free. If left out, the one that lies along the third row; of several, X or else A
    #[arg(long, value_name = "LETTER")]
    car: Option<char>,
}

/// Each board, with the line that it begins on.
fn read_boards() -> Fallible<Vec<(usize, Board)>> {
    let (mut boards, mut cells, mut lines) = (Vec::new(), Vec::new(), Vec::new());
    let mut crooked = None;
    for (line, words) in tool::read_lines(None)? {
        let marks = marks_in(&words).map_err(|cause| format!("line {line}: {cause}"))?;
        if marks.len() != 6 && (marks.len() != 36 || !cells.is_empty()) {
            Err(format!("line {line}: a board has 36 cells, on one line or six on each"))?;
        }
        lines.push(line);
        cells.extend(marks.bytes());
        if let Ok(board) = Board::try_from(&cells[..]) {
            if lines.windows(3).any(|three| three[1] - three[0] != three[2] - three[1]) {
                crooked.get_or_insert(lines[0]);
            }
            boards.push((lines[0], board));
            cells.clear();
            lines.clear();
        }
    }
    if let Some(first) = lines.first() {
        Err(format!("line {first}: a board has 6 rows, and this one has {}", lines.len()))?;
    }
    match (boards.len(), crooked) {
        (0, _) => Err("the input is empty; expected a board of 36 cells".into()),
        // Boards of five rows and seven must not pass for two of six.
        (2.., Some(first)) => {
            Err(format!("line {first}: a board has 6 rows, but a blank line parts these").into())
        }
        _ => Ok(boards),
    }
}

/// The cells of a line, which may stand between numbers.
fn marks_in(words: &[String]) -> Result<String, String> {
    let start = words.iter().take_while(|word| tool::is_number(word)).count();
    let end = words.iter().rposition(|word| !tool::is_number(word)).map_or(start, |last| last + 1);
    let words = &words[start..end];
    let marks = words.concat().replace('.', "o");
    if let Some(mark) = marks.chars().find(|mark| !matches!(mark, 'o' | 'x' | 'A'..='Z')) {
        return Err(format!("a cell is o, x or a capital letter, not {mark:?}"));
    }
    let all_have = |length| words.iter().all(|word| word.len() == length);
    if words.len() > 1 && !all_have(1) && !all_have(6) {
        return Err("a row has 6 cells, with spaces between all of them or none".to_owned());
    }
    Ok(marks)
}

/// Whether `car` is a line of two or more cells, each `step` after the one before.
fn lies(board: &Board, car: char, step: isize) -> bool {
    let cells = Vec::from_iter((0..36).filter(|&cell| char::from(board[cell]) == car));
    cells.len() > 1 && cells.windows(2).all(|pair| beside(pair[0], step) == Some(pair[1]))
}

/// The exit is in the third row.
fn red_car(board: &Board) -> Result<char, &'static str> {
    let mut cars = Vec::from_iter(board[12..18].iter().map(|&mark| char::from(mark)));
    cars.retain(|&car| car.is_ascii_uppercase() && lies(board, car, 1));
    cars.dedup();
    match cars[..] {
        [] => Err("no car lies"),
        [car] => Ok(car),
        _ => ['X', 'A'].into_iter().find(|car| cars.contains(car)).ok_or("several cars lie"),
    }
}

impl Options {
    /// The car to free, once the board is found sound.
    fn car_in(&self, line: usize, board: &Board) -> Result<u8, String> {
        let mut cars = board.iter().map(|&mark| char::from(mark)).filter(char::is_ascii_uppercase);
        if let Some(car) = cars.find(|&car| !lies(board, car, 1) && !lies(board, car, 6)) {
            return Err(format!("line {line}: car {car} is not a line of two or more cells"));
        }
        let car = match self.car {
            Some(car) => car.to_ascii_uppercase(),
            None => red_car(board).map_err(|cause| {
                format!("line {line}: {cause} along the third row; name the one to free with --car")
            })?,
        };
        if !lies(board, car, 1) {
            return Err(format!(
                "line {line}: car {car} must lie along a row; --car names another"
            ));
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
