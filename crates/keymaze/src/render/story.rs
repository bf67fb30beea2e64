//! What both pictures tell: a route cut at each new key, or else what can be reached.

use judge_io::{counted, reserve};
use keymaze::{Direction, Failure, Goal, Maze, Position, Route, Solver};
use std::collections::BTreeSet;

/// One walker's steps up to a new key or the exit. It never crosses itself.
pub struct Stage {
    pub from: Position,
    pub steps: Vec<Direction>,
    pub to: Position,
}

pub struct Story<'a> {
    pub maze: &'a Maze,
    solver: Solver<'a>,
    is_solved: bool,
    pub stages: Vec<Stage>,
    /// Room for a byte a cell, which the terminal's picture needs once the answer is out.
    pub(super) tracks: Vec<u8>,
    pub caption: String,
}

pub fn stepped((row, column): Position, direction: Direction) -> Position {
    match direction {
        Direction::Up => (row.wrapping_sub(1), column),
        Direction::Right => (row, column + 1),
        Direction::Down => (row + 1, column),
        Direction::Left => (row, column.wrapping_sub(1)),
    }
}

impl<'a> Story<'a> {
    pub fn new(
        maze: &'a Maze,
        goal: Goal,
        solver: Solver<'a>,
        route: Option<&Route>,
    ) -> Result<Self, Failure> {
        let (stages, tracks, caption) = Default::default();
        let mut story = Story { maze, solver, is_solved: route.is_some(), stages, tracks, caption };
        reserve(&mut story.tracks, maze.rows() * maze.columns())?;
        story.caption = match route {
            Some(route) => story.follow(route)?,
            None => story.obstacles(goal),
        };
        Ok(story)
    }

    /// Whether `position` is to be shaded as within reach, which it is only when there is no route.
    pub fn is_shaded(&self, position: Position) -> bool {
        !self.is_solved && self.solver.can_reach(position)
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        (0..self.maze.rows())
            .flat_map(|row| (0..self.maze.columns()).map(move |column| (row, column)))
    }

    fn follow(&mut self, route: &Route) -> Result<String, Failure> {
        let mut keys = Vec::new();
        for walk in route.walks() {
            let (mut from, mut to, mut first) = (walk.from, walk.from, 0);
            for (index, &step) in walk.steps.iter().enumerate() {
                to = stepped(to, step);
                let mark = self.maze.at(to);
                let is_new_key = mark.is_ascii_lowercase() && !keys.contains(&mark);
                keys.extend(is_new_key.then_some(mark));
                if is_new_key || index + 1 == walk.steps.len() {
                    let mut steps = Vec::new();
                    reserve(&mut steps, index + 1 - first)?;
                    steps.extend(&walk.steps[first..=index]);
                    self.stages.push(Stage { from, steps, to });
                    (from, first) = (to, index + 1);
                }
            }
        }
        Ok(format!("{}.{}", counted(route.moves() as usize, "move"), listed("Keys in order", keys)))
    }

    fn obstacles(&self, goal: Goal) -> String {
        let (mut shut, mut keys, mut held) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        let sides = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
        for position in self.positions() {
            let (mark, is_reached) = (self.maze.at(position), self.is_shaded(position));
            if mark.is_ascii_lowercase() {
                if is_reached { &mut held } else { &mut keys }.insert(mark);
            } else if mark.is_ascii_uppercase()
                && !is_reached
                && sides.iter().any(|&side| self.is_shaded(stepped(position, side)))
            {
                shut.insert(mark);
            }
        }
        let verdict = if goal == Goal::Exit { "No way out." } else { "Not every key can be held." };
        let missing = listed("Keys out of reach", keys.difference(&held).copied());
        format!("{verdict}{}{missing}", listed("Doors that stay shut", shut))
    }
}

fn listed(title: &str, letters: impl IntoIterator<Item = char>) -> String {
    let letters: String = letters.into_iter().flat_map(|letter| [' ', letter]).collect();
    if letters.is_empty() {
        return letters;
    }
    format!(" {title}:{letters}.")
}
