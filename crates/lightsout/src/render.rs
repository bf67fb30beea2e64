//! Answers as text and pictures.

use judge_io::cli::{histogram, save_svg, Answer, Canvas, Ink, Value};
use lightsout::{Board, Census, Failure};
use std::path::Path;

/// A board, and the presses that solve it.
pub struct Solved<'a> {
    pub lights: &'a Board,
    pub presses: Option<Board>,
}

impl Answer for Solved<'_> {
    fn moves(&self) -> Option<u64> {
        self.presses.as_ref().map(Board::count)
    }

    fn route_text(&self) -> String {
        self.press_rows().join("\n")
    }

    fn route_json(&self) -> Value {
        self.press_rows().into()
    }
}

impl Solved<'_> {
    fn is_pressed(&self, row: usize, column: usize) -> bool {
        self.presses.as_ref().is_some_and(|presses| presses.get(row, column))
    }

    fn press_rows(&self) -> Vec<String> {
        let mark = |row, column| if self.is_pressed(row, column) { 'X' } else { '.' };
        let line = |row| (0..self.lights.columns()).map(|column| mark(row, column)).collect();
        (0..self.lights.rows()).map(line).collect()
    }

    fn caption(&self, marked: &str) -> String {
        match self.moves() {
            None => "No presses turn these lights off.".to_owned(),
            Some(0) => "Every light is already off.".to_owned(),
            Some(1) => format!("Press the cell {marked}."),
            Some(presses) => format!("Press the {presses} cells {marked}."),
        }
    }

    pub fn picture(&self, canvas: &mut Canvas) {
        canvas.grid(self.lights.rows(), self.lights.columns() * 3, |row, place| {
            match (place % 3, self.is_pressed(row, place / 3)) {
                (1, _) => light_mark(self.lights, row, place / 3),
                (0, true) => (Ink::Route, '['),
                (_, true) => (Ink::Route, ']'),
                (_, false) => (Ink::Plain, ' '),
            }
        });
        canvas.write(Ink::Plain, &format!("{}\n", self.caption("in brackets")));
    }

    pub fn save_svg(&self, file: &Path) -> Result<(), Failure> {
        let (rows, columns) = (self.lights.rows(), self.lights.columns());
        save_svg(file, (rows, columns), &self.caption("with a red dot"), |svg| {
            svg.cells("#334155", |_, _| true);
            svg.cells("#fcd34d", |row, column| self.lights.get(row, column));
            svg.path(r##" stroke="#fff" stroke-width="0.06""##, |svg| {
                (1..rows).for_each(|row| svg.write(format_args!("M0 {row}h{columns}")));
                (1..columns).for_each(|column| svg.write(format_args!("M{column} 0v{rows}")));
            });
            // A line of no length with round ends is a dot, and far shorter to write than a circle.
            let dots = r##" stroke="#e11d48" stroke-width="0.46" stroke-linecap="round""##;
            for row in 0..rows {
                svg.path(dots, |svg| {
                    svg.write(format_args!("M.5 {row}.5"));
                    let mut before = 0;
                    for column in (0..columns).filter(|&column| self.is_pressed(row, column)) {
                        svg.write(format_args!("m{} 0h0", column - before));
                        before = column;
                    }
                });
            }
        })
    }
}

fn light_mark(lights: &Board, row: usize, column: usize) -> (Ink, char) {
    if lights.get(row, column) {
        (Ink::Bright, 'O')
    } else {
        (Ink::Faint, '#')
    }
}

pub fn census_picture(canvas: &mut Canvas, census: &Census) {
    let board = &census.hardest;
    histogram(canvas, &census.sizes);
    canvas.write(Ink::Plain, &format!("\nA hardest board, at depth {}:\n", census.sizes.len() - 1));
    canvas.grid(board.rows(), board.columns(), |row, column| light_mark(board, row, column));
}
