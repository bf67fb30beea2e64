//! What both pictures tell: a route cut at each new key, or else what can be reached.

use judge_io::counted;
use keymaze::{Direction, Goal, Maze, Position, Route, Solver};
use std::collections::BTreeSet;

/// One walker's steps up to a new key or the exit. It never crosses itself.
pub struct Stage<'a> {
    pub from: Position,
    pub steps: &'a [Direction],
    pub to: Position,
}

pub struct Story<'a> {
    pub maze: &'a Maze,
    solver: &'a Solver<'a>,
    is_solved: bool,
    pub stages: Vec<Stage<'a>>,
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
        solver: &'a Solver<'a>,
        route: Option<&'a Route>,
    ) -> Self {
        let mut story = Story {
            maze,
            solver,
            is_solved: route.is_some(),
            stages: Vec::new(),
            caption: String::new(),
        };
        story.caption = match route {
            Some(route) => story.follow(route),
            None => story.obstacles(goal),
        };
        story
    }

    /// Whether `position` is to be shaded as within reach, which it is only when there is no route.
    pub fn is_shaded(&self, position: Position) -> bool {
        !self.is_solved && self.solver.can_reach(position)
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        (0..self.maze.rows())
            .flat_map(|row| (0..self.maze.columns()).map(move |column| (row, column)))
    }

    fn follow(&mut self, route: &'a Route) -> String {
        let mut keys = Vec::new();
        for walk in route.walks() {
            let (mut from, mut to, mut first) = (walk.from, walk.from, 0);
            for (index, &step) in walk.steps.iter().enumerate() {
                to = stepped(to, step);
                let mark = self.maze.at(to);
                let is_new_key = mark.is_ascii_lowercase() && !keys.contains(&mark);
                keys.extend(is_new_key.then_some(mark));
                if is_new_key || index + 1 == walk.steps.len() {
                    self.stages.push(Stage { from, steps: &walk.steps[first..=index], to });
                    (from, first) = (to, index + 1);
                }
            }
        }
        format!("{}.{}", counted(route.moves() as usize, "move"), listed("Keys in order", keys))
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
