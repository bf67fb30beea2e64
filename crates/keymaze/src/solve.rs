//! A maze to its answers.
//!
//! The search over cells walks the map once for each key set, which is sure but grows with every key.
//! A plan by `key-routes` is nearly always far less work. So it goes first, and hands over once it has
//! done as much as the search over cells could need.

use crate::corridors::Corridors;
use crate::graph::Grid;
use crate::locks::Locks;
use crate::maze::{Cell, Goal, Maze, Position};
use crate::reach::Reach;
use crate::space::MazeSpace;
use crate::Route;
use judge_io::{Effort, Failure};
use key_routes::{Features, Limits, Outcome, Plan, Puzzle, Question, Shortage};
use search_core::Count;
use std::sync::{Arc, OnceLock};

/// With up to this many keys, the search over cells is less work than preparing a plan.
const FEW_KEYS: u32 = 2;
/// Counting the routes over cells takes about this many times as long as finding one.
const COUNT_WORK: u64 = 3;

/// How a question is answered.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Cells,
    Planned(key_routes::Method),
}

/// What is to answer a question.
enum Approach<'a> {
    Unsolvable,
    /// The search over cells, which has yet to run.
    Cells(MazeSpace<'a>),
    Planned(Plan, Grid<'a>),
}

/// A shortest route, or `None` if there is none. [`Solver`] says how it fails, and answers more.
pub fn solve(maze: &Maze, effort: &Effort) -> Result<Option<Route>, Failure> {
    Solver::new(maze, effort)?.route()
}

/// A maze made ready for questions. Each question is a search, and fails only for want of memory.
pub struct Solver<'a> {
    maze: &'a Maze,
    /// What is left once `reach` is paid for.
    effort: Effort,
    reach: Reach,
    /// `None` if the maze is unsolvable.
    locks: Option<Locks>,
    /// For tests: the method to use where it can be, and the one that answered first.
    #[doc(hidden)]
    pub forced: Option<Method>,
    #[doc(hidden)]
    pub answered_by: OnceLock<Method>,
}

impl<'a> Solver<'a> {
    /// Floods the map, which decides whether it can be solved. It fails only for want of memory.
    pub fn new(maze: &'a Maze, effort: &'a Effort) -> Result<Self, Failure> {
        let mut effort = effort.clone();
        let reach = Reach::of(maze, &mut effort)?;
        let locks = reach.locks(maze);
        Ok(Solver { maze, effort, reach, locks, forced: None, answered_by: OnceLock::new() })
    }

    /// The fewest moves, or `None` if there is no solution. It costs less than a route.
    pub fn fewest_moves(&self) -> Result<Option<u64>, Failure> {
        match self.approach(Question::AnyRoute)? {
            Approach::Unsolvable => Ok(None),
            Approach::Cells(space) => space.fewest_moves(&self.effort),
            Approach::Planned(plan, _) => {
                Ok(Some(plan.legs.iter().map(|leg| u64::from(leg.length)).sum()))
            }
        }
    }

    pub(crate) fn moves_by_cells(&self) -> Result<Option<u64>, Failure> {
        match &self.locks {
            Some(locks) => MazeSpace::new(self.maze, locks)?.fewest_moves(&self.effort),
            None => Ok(None),
        }
    }

    /// A shortest route. To an exit, it is the first in the order U, R, D, L.
    pub fn route(&self) -> Result<Option<Route>, Failure> {
        let question = match self.maze.goal {
            Goal::Exit => Question::FirstRoute,
            Goal::Collect => Question::AnyRoute,
        };
        self.route_by(&self.approach(question)?)
    }

    /// The number of shortest routes to an exit. It refuses [`Goal::Collect`].
    pub fn count(&self) -> Result<Count, Failure> {
        self.count_by(&self.approach(Question::Count)?)
    }

    /// Both, from one plan.
    #[doc(hidden)]
    pub fn route_and_count(&self) -> Result<(Option<Route>, Count), Failure> {
        let approach = self.approach(Question::Count)?;
        let count = self.count_by(&approach)?;
        Ok((self.route_by(&approach)?, count))
    }

    /// Whether some walker can get to `position`, in however many moves.
    pub fn can_reach(&self, position: Position) -> bool {
        self.maze.cell_at(position).is_some_and(|cell| self.reach.has(cell))
    }

    fn route_by(&self, approach: &Approach) -> Result<Option<Route>, Failure> {
        let maze = self.maze;
        let mut route = Route { walks: Vec::new(), robots: maze.starts.len() };
        match approach {
            Approach::Unsolvable => return Ok(None),
            Approach::Cells(space) => {
                route.add(0, maze.position(maze.starts[0]), space.path(&self.effort)?.moves())?;
            }
            Approach::Planned(plan, grid) => {
                for &leg in &plan.legs {
                    let from = maze.position(grid.cell(leg.from));
                    route.add(leg.walker, from, grid.walk(leg, &self.effort)?.moves())?;
                }
            }
        }
        Ok(Some(route))
    }

    fn count_by(&self, approach: &Approach) -> Result<Count, Failure> {
        match approach {
            Approach::Unsolvable => Ok(Count::from(0)),
            Approach::Cells(space) => space.count(&self.effort),
            Approach::Planned(plan, _) => Ok(plan.count.expect("the plan was asked to count")),
        }
    }

    /// Makes a plan, unless the search over cells is, or turns out to be, less work.
    fn approach(&self, question: Question) -> Result<Approach<'_>, Failure> {
        if question == Question::Count && self.maze.goal != Goal::Exit {
            return Err(Failure::bad("routes are counted only to an exit"));
        }
        let Some(locks) = &self.locks else { return Ok(Approach::Unsolvable) };
        let weight = if question == Question::Count { COUNT_WORK } else { 1 };
        let cell_work = MazeSpace::size(self.maze, locks).map(|states| states * weight);
        let prefers_cells = self.forced == Some(Method::Cells) || locks.all.count() <= FEW_KEYS;
        let (method, fallback_work) = match self.forced {
            Some(Method::Planned(method)) => (Some(method), None),
            _ if prefers_cells && cell_work.is_some() => return self.by_cells(locks),
            _ => (None, cell_work),
        };
        let mut effort = self.effort.clone();
        let grid =
            Grid { maze: self.maze, locks, corridors: Corridors::of(self.maze, &mut effort)? };
        match self.plan(&grid, effort, question, method, fallback_work)? {
            Outcome::Planned(plan) => {
                self.answered_by.get_or_init(|| Method::Planned(plan.method));
                Ok(Approach::Planned(plan, grid))
            }
            Outcome::HandOver => self.by_cells(locks),
        }
    }

    fn by_cells<'s>(&'s self, locks: &'s Locks) -> Result<Approach<'s>, Failure> {
        self.answered_by.get_or_init(|| Method::Cells);
        Ok(Approach::Cells(MazeSpace::new(self.maze, locks)?))
    }

    fn plan(
        &self,
        grid: &Grid,
        mut effort: Effort,
        question: Question,
        method: Option<key_routes::Method>,
        fallback_work: Option<u64>,
    ) -> Result<Outcome, Failure> {
        let &Grid { maze, locks, .. } = grid;
        let matters =
            |&cell: &Cell| self.reach.has(cell) && locks.on(maze.mark(cell)) != Features::NONE;
        let landmark_cells = maze.features.iter().copied().filter(matters);
        let starts = &effort.list(maze.starts.iter().map(|&cell| grid.place(cell)))?;
        let landmarks = &effort.list(landmark_cells.map(|cell| grid.place(cell)))?;
        let puzzle = Puzzle { graph: grid, starts, landmarks, keys: locks.all };
        let recorder = effort.clone();
        let report = Arc::new(move |states, depth| recorder.record(states, u64::from(depth) + 1));
        let limits = Limits { memory: effort.memory_left(), fallback_work, method, report };
        key_routes::plan(&puzzle, question, &limits).map_err(|shortage| match shortage {
            Shortage::PastLimit(bytes) => effort.past_limit_by(bytes),
            Shortage::Refused => Failure::out_of_memory(),
            Shortage::Search(error) => error.into(),
        })
    }
}
