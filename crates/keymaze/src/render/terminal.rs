//! The maze in characters. A cell walked once has an arrow; one walked again has a double line.

use super::story::{stepped, Story};
use judge_io::cli::{Canvas, Ink};

const ARROWS: [char; 4] = ['↑', '→', '↓', '←'];
/// Indexed by the sides that the route uses: up 1, right 2, down 4, left 8.
const DOUBLE_LINES: [char; 16] =
    [' ', '║', '═', '╚', '║', '║', '╔', '╠', '═', '╝', '═', '╩', '╗', '╣', '╦', '╬'];

/// Besides those four bits, a cell's track has the direction in which it was left, and how often.
const ONCE: u8 = 1 << 6;
const AGAIN: u8 = 1 << 7;

impl Story<'_> {
    pub fn picture(mut self, canvas: &mut Canvas) {
        let (columns, mut tracks) = (self.maze.columns(), std::mem::take(&mut self.tracks));
        tracks.resize(self.maze.rows() * columns, 0);
        for stage in &self.stages {
            let mut position = stage.from;
            for &step in &stage.steps {
                let track = &mut tracks[position.0 * columns + position.1];
                *track |=
                    1 << step as u8 | (step as u8) << 4 | if *track < ONCE { ONCE } else { AGAIN };
                position = stepped(position, step);
                tracks[position.0 * columns + position.1] |= 1 << ((step as u8 + 2) % 4);
            }
        }
        canvas.grid(self.maze.rows(), columns, |row, column| {
            match (self.maze.at((row, column)), tracks[row * columns + column]) {
                ('.', track @ AGAIN..) => (Ink::Route, DOUBLE_LINES[usize::from(track % 16)]),
                ('.', track @ ONCE..) => (Ink::Route, ARROWS[usize::from(track / 16 % 4)]),
                ('.', _) if self.is_shaded((row, column)) => (Ink::Route, '~'),
                (mark @ ('.' | '#'), _) => (Ink::Faint, mark),
                (mark @ 'a'..='z', _) => (Ink::Bright, mark),
                (mark @ 'A'..='Z', _) => (Ink::Barrier, mark),
                (mark, _) => (Ink::Goal, mark),
            }
        });
        canvas.write(Ink::Plain, &format!("{}\n", self.caption));
        let mut moves = 0;
        for (index, stage) in self.stages.iter().enumerate() {
            moves += stage.steps.len();
            let (mark, row, column) = (self.maze.at(stage.to), stage.to.0 + 1, stage.to.1 + 1);
            let what = if mark == '1' { "exit".to_owned() } else { format!("key {mark}") };
            let line =
                format!("{:>2}. {what} at move {moves}, row {row}, column {column}\n", index + 1);
            canvas.write(Ink::Plain, &line);
        }
        if self.positions().any(|position| self.is_shaded(position)) {
            canvas.write(Ink::Plain, "Floor that can be reached is drawn as ~.\n");
        }
    }
}
