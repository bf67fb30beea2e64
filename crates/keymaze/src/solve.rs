//! A maze to its answers.

use crate::landmarks::landmark_cells;
use crate::solo::{Solo, FEW_LANDMARKS};
use crate::team::Team;
use crate::{Goal, Maze, Position, Reach, Route, Walk};
use judge_io::{Effort, Failure};
use search_core::Count;

/// A shortest route, or `None` if there is none. [`Solver`] says how it fails, and answers more.
pub fn solve(maze: &Maze, effort: &Effort) -> Result<Option<Route>, Failure> {
    Solver::new(maze, effort)?.route()
}

/// A maze made ready for questions. Each question is a search, and fails only for want of memory.
pub struct Solver<'a> {
    maze: &'a Maze,
    effort: &'a Effort,
    reach: Reach,
    method: Method<'a>,
}

enum Method<'a> {
    Hopeless,
    Solo(Box<Solo<'a>>),
    Team(Box<Team<'a>>),
}

impl<'a> Solver<'a> {
    /// Floods the map, and contracts it where that pays.
    ///
    /// It fails if the key sets that can be held, times the places where the walkers can stop, are
    /// more than 2^32, or for want of memory.
    pub fn new(maze: &'a Maze, effort: &'a Effort) -> Result<Self, Failure> {
        let reach = Reach::of(maze, effort)?;
        let Some(locks) = reach.locks(maze) else {
            return Ok(Solver { maze, effort, reach, method: Method::Hopeless });
        };
        let cells = landmark_cells(maze, &reach, &locks);
        let method = if maze.goal == Goal::Collect
            && (maze.starts.len() > 1 || cells.len() <= FEW_LANDMARKS)
        {
            Method::Team(Box::new(Team::plan(maze, locks, cells, effort)?))
        } else {
            Method::Solo(Box::new(Solo::plan(maze, locks, cells, effort)?))
        };
        Ok(Solver { maze, effort, reach, method })
    }

    /// The fewest moves, or `None` if there is no solution. It costs less than a route.
    pub fn fewest_moves(&self) -> Result<Option<u64>, Failure> {
        match &self.method {
            Method::Hopeless => Ok(None),
            Method::Solo(solo) => solo.distance_to_goal(self.effort),
            Method::Team(team) => Ok(Some(team.best_trips(self.effort)?.0)),
        }
    }

    /// A shortest route. To an exit, it is the first in the order U, R, D, L.
    pub fn route(&self) -> Result<Option<Route>, Failure> {
        match &self.method {
            Method::Hopeless => Ok(None),
            Method::Solo(solo) => {
                let (from, steps) =
                    (self.maze.position(self.maze.starts[0]), solo.first_route(self.effort)?);
                Ok(Some(Route { walks: vec![Walk { robot: 0, from, steps }], robots: 1 }))
            }
            Method::Team(team) => team.walked_out(self.effort).map(Some),
        }
    }

    /// The number of shortest routes to an exit. It refuses [`Goal::Collect`].
    pub fn count(&self) -> Result<Count, Failure> {
        match (&self.method, self.maze.goal) {
            (Method::Hopeless, Goal::Exit) => Ok(Count::from(0)),
            (Method::Solo(solo), Goal::Exit) => solo.route_count(self.effort),
            _ => Err(Failure::bad("routes are counted only to an exit")),
        }
    }

    /// Whether some walker can get to `position`, in however many moves.
    pub fn can_reach(&self, position: Position) -> bool {
        self.maze.cell_at(position).is_some_and(|cell| self.reach.has(cell))
    }
}
