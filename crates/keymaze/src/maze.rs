//! The map, kept inside a border of walls so that no step needs a bounds test.

use judge_io::Failure;

/// What counts as solving a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// One walker reaches any exit.
    Exit,
    /// The walkers, who share their keys, hold every key on the map. Exits are floor.
    Collect,
}

/// A step to a neighbouring cell, in the order in which ties fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    /// `U`, to the row before.
    Up,
    /// `R`.
    Right,
    /// `D`.
    Down,
    /// `L`.
    Left,
}

impl Direction {
    /// `U`, `R`, `D` or `L`.
    pub fn letter(self) -> char {
        ['U', 'R', 'D', 'L'][self as usize]
    }
}

/// A row and a column, counted from zero.
pub type Position = (usize, usize);

/// An index into the bordered map.
pub(crate) type Cell = u32;

/// A cell as it is written: `.`, `#`, a letter, `0`, `@` or `1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark(pub u8);

impl Mark {
    pub const WALL: Mark = Mark(b'#');
    pub const EXIT: Mark = Mark(b'1');

    /// Floor and wall are the only marks that sort before `0`.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.0 < b'0'
    }
}

/// A map with at least one start, and its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) goal: Goal,
    pub(crate) marks: Vec<Mark>,
    /// The length of a bordered row.
    pub(crate) stride: u32,
    /// In reading order.
    pub(crate) starts: Vec<Cell>,
    /// The cells with a key, a door or an exit.
    pub(crate) features: Vec<Cell>,
}

impl Maze {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.marks.len() / self.stride as usize - 2
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.stride as usize - 2
    }

    /// The character at a position, as it was written. Outside the map it is `#`.
    pub fn at(&self, position: Position) -> char {
        char::from(self.cell_at(position).map_or(Mark::WALL, |cell| self.mark(cell)).0)
    }

    /// Walls off the start and its four neighbours, and puts a robot on each of its diagonals, as in
    /// part 2 of Advent of Code 2019, day 18.
    ///
    /// It fails unless the goal is [`Goal::Collect`], and there is one start with floor all round.
    pub fn split(mut self) -> Result<Maze, Failure> {
        let (&[start], Goal::Collect) = (&self.starts[..], self.goal) else {
            return Err(Failure::bad("--split needs --collect, and a map with one start"));
        };
        let ((row, column), corner) = (self.position(start), start - self.stride - 1);
        let square =
            [0, 1, 2].map(|row| [0, 1, 2].map(|column| corner + row * self.stride + column));
        for (&cell, &mark) in square.iter().flatten().zip(b"@#@###@#@") {
            if std::mem::replace(&mut self.marks[cell as usize], Mark(mark)) != Mark(b'.')
                && cell != start
            {
                let at = format!("row {}, column {}", row + 1, column + 1);
                return Err(Failure::bad(format!(
                    "--split needs floor on all eight sides of the start, at {at}"
                )));
            }
        }
        Ok(Maze { starts: vec![square[0][0], square[0][2], square[2][0], square[2][2]], ..self })
    }

    #[doc(hidden)]
    pub fn has_keys_but_no_exit(&self) -> bool {
        let is_key = |&cell: &Cell| self.mark(cell).0.is_ascii_lowercase();
        self.features.iter().all(|&cell| self.mark(cell) != Mark::EXIT)
            && self.features.iter().any(is_key)
    }

    pub(crate) fn cell_at(&self, (row, column): Position) -> Option<Cell> {
        let inside = row < self.rows() && column < self.columns();
        inside.then(|| (row as u32 + 1) * self.stride + column as u32 + 1)
    }

    pub(crate) fn position(&self, cell: Cell) -> Position {
        ((cell / self.stride - 1) as usize, (cell % self.stride - 1) as usize)
    }

    #[inline(always)]
    pub(crate) fn mark(&self, cell: Cell) -> Mark {
        self.marks[cell as usize]
    }

    #[inline(always)]
    pub(crate) fn neighbours(&self, cell: Cell) -> [(Direction, Cell); 4] {
        [
            (Direction::Up, cell - self.stride),
            (Direction::Right, cell + 1),
            (Direction::Down, cell + self.stride),
            (Direction::Left, cell - 1),
        ]
    }
}
