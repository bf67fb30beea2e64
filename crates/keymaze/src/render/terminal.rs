//! The maze in characters. A cell walked once has an arrow; one walked again has a double line.

use super::story::{stepped, Story};
use judge_io::cli::{Canvas, Ink};
use keymaze::Direction;

const ARROWS: [char; 4] = ['↑', '→', '↓', '←'];
/// Indexed by the sides that the route uses: up 1, right 2, down 4, left 8.
const DOUBLE_LINES: [char; 16] =
    [' ', '║', '═', '╚', '║', '║', '╔', '╠', '═', '╝', '═', '╩', '╗', '╣', '╦', '╬'];

#[derive(Clone, Copy, Default)]
struct Track {
    sides: u8,
    departures: u8,
    left_by: Option<Direction>,
}

impl Story<'_> {
    pub fn picture(&self) -> Canvas {
        let columns = self.maze.columns();
        let mut tracks = vec![Track::default(); self.maze.rows() * columns];
        for stage in &self.stages {
            let mut position = stage.from;
            for &step in stage.steps {
                let track = &mut tracks[position.0 * columns + position.1];
                *track = Track {
                    sides: track.sides | 1 << step as u8,
                    departures: track.departures + 1,
                    left_by: Some(step),
                };
                position = stepped(position, step);
                tracks[position.0 * columns + position.1].sides |= 1 << ((step as u8 + 2) % 4);
            }
        }
        let mut canvas = Canvas::default();
        canvas.grid(self.maze.rows(), columns, |row, column| {
            let track = tracks[row * columns + column];
            match (self.maze.at((row, column)), track.left_by) {
                ('.', Some(step)) if track.departures == 1 => (Ink::Route, ARROWS[step as usize]),
                ('.', Some(_)) => (Ink::Route, DOUBLE_LINES[usize::from(track.sides)]),
                ('.', None) if self.is_shaded((row, column)) => (Ink::Route, '~'),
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
        canvas
    }
}
