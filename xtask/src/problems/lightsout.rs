//! Baekjoon 14939.

use super::Problem;
use crate::limits::Limits;
use fastrand::Rng;
use trials::lightsout::{textbook, Shape};
use trials::{grid, text};

const SHAPE: Shape = Shape { rows: 10, columns: 10, torus: false };

pub struct Lightsout;

impl Problem for Lightsout {
    fn name(&self) -> &'static str {
        "lightsout"
    }

    fn limits(&self) -> Limits {
        Limits::judge(1, 128)
    }

    fn is_valid(&self, input: &str) -> bool {
        let board = grid(input);
        let is_row = |row: &Vec<u8>| row.len() == 10 && row.iter().all(|cell| b"O#".contains(cell));
        text(&board) == input && board.len() == 10 && board.iter().all(is_row)
    }

    fn answer(&self, input: &str) -> String {
        textbook(input)
    }

    /// From no presses to all of them, so that answers span 0 to 100.
    fn generate(&self, rng: &mut Rng) -> String {
        let percent = [0, 2, 10, 50, 50, 90, 100][rng.usize(..7)];
        text(&SHAPE.lit_by(|_, _| rng.u8(..100) < percent))
    }

    fn largest(&self, rng: &mut Rng) -> String {
        trials::inputs::lights(10, rng)
    }

    fn simpler(&self, input: &str) -> Vec<String> {
        let lit = input.matches('O').count();
        let halved = (lit > 1).then(|| input.replacen('O', "#", lit / 2));
        let dimmed = input
            .match_indices('O')
            .map(|(at, _)| format!("{}#{}", &input[..at], &input[at + 1..]));
        halved.into_iter().chain(dimmed).collect()
    }
}

#[test]
fn validator_is_strict() {
    let board = "#########O\n".repeat(10);
    assert!(Lightsout.is_valid(&board));
    for input in
        [&board[11..], &board[1..], &board.replace('O', "o"), &format!("10 10\n{board}"), ""]
    {
        assert!(!Lightsout.is_valid(input), "{input:?}");
    }
}
