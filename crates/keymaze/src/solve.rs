//! A maze to its answers.
//!
//! The search over cells walks the map once for each key set, which is sure but grows with every key.
//! A plan by `key-routes` is nearly always far less work. So it goes first, and hands over once it has
//! done as much as the search over cells could need.

use crate::corridors::Corridors;
use crate::graph::Grid;
use crate::locks::Locks;
use crate::maze::{Goal, Maze, Position};
use crate::reach::Reach;
use crate::space::MazeSpace;
use crate::Route;
use judge_io::{Effort, Failure};
use key_routes::{Features, Limits, Outcome, Plan, Puzzle, Question, Shortage};
use search_core::Count;
use std::sync::{Arc, OnceLock};

/// With up to this many key sets, a plan has done more before it takes a step.
const FEW_KEY_SETS: u32 = 4;
/// Counting the routes over cells takes about this many times as long as finding one.
const COUNT_WORK: u64 = 3;

/// How a question is answered.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Cells,
    Planned(key_routes::Method),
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
        let (mut effort, answered_by) = (effort.clone(), OnceLock::new());
        let reach = Reach::of(maze, &mut effort)?;
        Ok(Solver { maze, effort, locks: reach.locks(maze), reach, forced: None, answered_by })
    }

    /// The fewest moves, or `None` if there is no solution. It costs less than a route.
    pub fn fewest_moves(&self) -> Result<Option<u64>, Failure> {
        match self.plan(Question::AnyRoute)? {
            Some((plan, _)) => Ok(Some(plan.legs.iter().map(|leg| u64::from(leg.length)).sum())),
            None => self.moves_by_cells(),
        }
    }

    pub(crate) fn moves_by_cells(&self) -> Result<Option<u64>, Failure> {
        let moves = |locks| MazeSpace::new(self.maze, locks)?.fewest_moves(&self.effort);
        self.locks.as_ref().map_or(Ok(None), moves)
    }

    /// A shortest route. To an exit, it is the first in the order U, R, D, L.
    pub fn route(&self) -> Result<Option<Route>, Failure> {
        let is_ordered = self.maze.goal == Goal::Exit;
        self.route_of(self.plan(if is_ordered {
            Question::FirstRoute
        } else {
            Question::AnyRoute
        })?)
    }

    /// The number of shortest routes to an exit. It refuses [`Goal::Collect`].
    pub fn count(&self) -> Result<Count, Failure> {
        self.count_of(&self.plan(Question::Count)?)
    }

    /// Both, from one plan.
    #[doc(hidden)]
    pub fn route_and_count(&self) -> Result<(Option<Route>, Count), Failure> {
        let plan = self.plan(Question::Count)?;
        let count = self.count_of(&plan)?;
        Ok((self.route_of(plan)?, count))
    }

    /// Whether some walker can get to `position`, in however many moves.
    pub fn can_reach(&self, position: Position) -> bool {
        self.maze.cell_at(position).is_some_and(|cell| self.reach.has(cell))
    }

    fn route_of(&self, plan: Option<(Plan, Grid)>) -> Result<Option<Route>, Failure> {
        let (maze, Some(locks)) = (self.maze, &self.locks) else { return Ok(None) };
        let mut route = Route { walks: Vec::new(), robots: maze.starts.len() };
        if let Some((plan, grid)) = plan {
            for leg in plan.legs {
                route.add(
                    leg.walker,
                    maze.position(grid.cell(leg.from)),
                    grid.walk(leg, &self.effort)?,
                );
            }
        } else {
            let steps = MazeSpace::new(maze, locks)?.steps(&self.effort)?;
            route.add(0, maze.position(maze.starts[0]), steps);
        }
        Ok(Some(route))
    }

    fn count_of(&self, plan: &Option<(Plan, Grid)>) -> Result<Count, Failure> {
        match (plan.as_ref().and_then(|(plan, _)| plan.count), &self.locks) {
            (Some(count), _) => Ok(count),
            (None, Some(locks)) => MazeSpace::new(self.maze, locks)?.count(&self.effort),
            (None, None) => Ok(Count::from(0)),
        }
    }

    /// `None` if there is no solution, or if the search over cells is to find it.
    fn plan(&self, question: Question) -> Result<Option<(Plan, Grid<'_>)>, Failure> {
        if question == Question::Count && self.maze.goal != Goal::Exit {
            return Err(Failure::bad("routes are counted only to an exit"));
        }
        let (maze, Some(locks)) = (self.maze, &self.locks) else { return Ok(None) };
        let weight = if question == Question::Count { COUNT_WORK } else { 1 };
        let (method, fallback_work) = match (self.forced, MazeSpace::size(maze, locks)) {
            (Some(Method::Planned(method)), _) => (Some(method), None),
            (None, Some(size)) if locks.all.0 >= FEW_KEY_SETS => (None, Some(size * weight)),
            (_, None) => (None, None),
            (_, Some(_)) => {
                self.answered_by.get_or_init(|| Method::Cells);
                return Ok(None);
            }
        };
        let mut effort = self.effort.clone();
        let grid = Grid { maze, locks, corridors: Corridors::of(maze, &mut effort)? };
        let matters =
            |&&cell: &&_| self.reach.has(cell) && locks.on(maze.mark(cell)) != Features::NONE;
        let starts = &effort.list(maze.starts.iter().map(|&cell| grid.place(cell)))?;
        let landmarks =
            &effort.list(maze.features.iter().filter(matters).map(|&cell| grid.place(cell)))?;
        let (memory, gauge) = (effort.memory_left(), effort.clone());
        let report = Arc::new(move |states, depth| gauge.record(states, u64::from(depth) + 1));
        let puzzle = Puzzle { graph: &grid, starts, landmarks, keys: locks.all };
        let plan = match key_routes::plan(
            &puzzle,
            question,
            &Limits { memory, fallback_work, method, report },
        ) {
            Ok(Outcome::Planned(plan)) => Some(plan),
            Ok(Outcome::HandOver) => None,
            Err(Shortage::PastLimit(bytes)) => return Err(effort.past_limit_by(bytes)),
            Err(Shortage::Refused) => return Err(Failure::out_of_memory()),
            Err(Shortage::Search(error)) => return Err(error.into()),
        };
        self.answered_by
            .get_or_init(|| plan.as_ref().map_or(Method::Cells, |it| Method::Planned(it.method)));
        Ok(plan.map(|plan| (plan, grid)))
    }
}
