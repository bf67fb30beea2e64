//! A maze to its answers.
//!
//! The packed search walks the map once for each key set, which is sure but grows with every key.
//! The guided search is nearly always far less work. So it goes first, and hands over once it has
//! done as much as the packed one could need.

use crate::collect::{shortest_legs, Leg, ShortestRoutes};
use crate::contract::{LegSpace, Legs, Terrain};
use crate::locks::{Locks, Pass};
use crate::maze::{Direction, Goal, Maze, Position};
use crate::reach::Reach;
use crate::space::{FixedKeySpace, MazeSpace};
use crate::{Route, Walk};
use judge_io::{Effort, Failure};
use key_routes::Keys;
use search_core::{Count, Error, Search, Space};

/// With up to this many key sets, the guided search has done more before it takes a step.
const FEW_KEY_SETS: u32 = 4;
/// The judge's sizes, at which a lower bound costs more than it saves.
const JUDGED_KEY_SETS: u32 = 1 << 6;
const JUDGED_CELLS: usize = 52 * 52;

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
}

impl<'a> Solver<'a> {
    /// Floods the map, which decides whether it can be solved. It fails only for want of memory.
    pub fn new(maze: &'a Maze, effort: &'a Effort) -> Result<Self, Failure> {
        let mut effort = effort.clone();
        let reach = Reach::of(maze, &mut effort)?;
        Ok(Solver { maze, effort, locks: reach.locks(maze), reach })
    }

    /// The fewest moves, or `None` if there is no solution. It costs less than a route.
    pub fn fewest_moves(&self) -> Result<Option<u64>, Failure> {
        let Some(locks) = &self.locks else { return Ok(None) };
        if locks.all == Keys::NONE && self.maze.goal == Goal::Collect {
            return Ok(Some(0));
        }
        if self.maze.goal == Goal::Exit
            && locks.all.0 < JUDGED_KEY_SETS
            && self.maze.marks.len() <= JUDGED_CELLS
        {
            return self.packed_moves();
        }
        let guided = |legs: &Legs, mut effort| {
            Ok(Some(
                shortest_legs(legs, &mut effort)?.iter().map(|leg| u64::from(leg.length)).sum(),
            ))
        };
        self.either(locks, guided, || self.moves_by_cells(locks))
    }

    /// [`fewest_moves`](Self::fewest_moves) to an exit, with the legs too on the packed search.
    pub(crate) fn packed_moves(&self) -> Result<Option<u64>, Failure> {
        let Some(locks) = &self.locks else { return Ok(None) };
        self.either(
            locks,
            |legs, effort| LegSpace::fewest_moves(legs, &effort),
            || self.moves_by_cells(locks),
        )
    }

    fn moves_by_cells(&self, locks: &Locks) -> Result<Option<u64>, Failure> {
        let moves = self.packed(locks, |search, space| {
            search.distance([self.maze.starts[0]], |state| space.is_goal(state))
        })?;
        Ok(moves.map(u64::from))
    }

    /// A shortest route. To an exit, it is the first in the order U, R, D, L.
    pub fn route(&self) -> Result<Option<Route>, Failure> {
        let (maze, Some(locks)) = (self.maze, &self.locks) else { return Ok(None) };
        let alone = |steps: Vec<Direction>| {
            vec![Walk { robot: 0, from: maze.position(maze.starts[0]), steps }]
        };
        let guided = |legs: &Legs, mut effort| match maze.goal {
            Goal::Exit => ShortestRoutes::find(legs, effort)?.route().map(alone),
            Goal::Collect => self.walks(legs, &shortest_legs(legs, &mut effort)?, &effort),
        };
        let packed = || {
            self.packed(locks, |search, space| {
                let path = search.path([maze.starts[0]], |state| space.is_goal(state))?;
                Ok(alone(path.expect("the goal is within reach").moves().to_vec()))
            })
        };
        let mut walks = self.either(locks, guided, packed)?;
        walks.retain(|walk| !walk.steps.is_empty());
        Ok(Some(Route { walks, robots: maze.starts.len() }))
    }

    /// The number of shortest routes to an exit. It refuses [`Goal::Collect`].
    pub fn count(&self) -> Result<Count, Failure> {
        if self.maze.goal != Goal::Exit {
            return Err(Failure::bad("routes are counted only to an exit"));
        }
        let (maze, Some(locks)) = (self.maze, &self.locks) else { return Ok(Count::from(0)) };
        let packed = || {
            self.packed(locks, |search, space| {
                search.count_paths([maze.starts[0]], |state| space.is_goal(state))
            })
        };
        self.either(locks, |legs, effort| ShortestRoutes::find(legs, effort)?.count(), packed)
    }

    /// Whether some walker can get to `position`, in however many moves.
    pub fn can_reach(&self, position: Position) -> bool {
        self.maze.cell_at(position).is_some_and(|cell| self.reach.has(cell))
    }

    fn either<T>(
        &self,
        locks: &Locks,
        guided: impl FnOnce(&Legs, Effort) -> Result<T, Failure>,
        packed: impl FnOnce() -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let guided = |allowance| {
            let mut effort = self.effort.clone();
            let terrain = Terrain::new(self.maze, locks, &mut effort)?;
            guided(&Legs::new(&terrain, &self.reach, &mut effort, allowance)?, effort)
        };
        match MazeSpace::new(self.maze, locks).ok().filter(|_| self.maze.starts.len() == 1) {
            Some(_) if locks.all.0 < FEW_KEY_SETS => packed(),
            Some(space) => guided(space.state_count()).or_else(|_| packed()),
            None => guided(u64::MAX),
        }
    }

    fn packed<T>(
        &self,
        locks: &Locks,
        query: impl FnOnce(&mut Search<&MazeSpace>, &MazeSpace) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        let space = MazeSpace::new(self.maze, locks)?;
        self.effort.ask(&mut self.effort.search(&space), |search| query(search, &space))
    }

    fn walks(&self, legs: &Legs, taken: &[Leg], effort: &Effort) -> Result<Vec<Walk>, Failure> {
        let floor = FixedKeySpace::new(self.maze, legs.locks, Pass(0));
        let (mut search, mut walks, mut keys) =
            (effort.search(&floor), Vec::<Walk>::new(), Keys::NONE);
        for &Leg { robot, from, to, .. } in taken {
            floor.set_pass(Pass::new(keys, legs.locks.all));
            keys = keys.with(legs.stops.gives[to]);
            let (from, to) = (legs.stops.cells[from], legs.stops.cells[to]);
            let path = effort.ask(&mut search, |search| search.path([from], |cell| cell == to))?;
            let steps = path.iter().flat_map(|path| path.moves()).copied();
            match walks.last_mut().filter(|walk| walk.robot == robot) {
                Some(walk) => walk.steps.extend(steps),
                None => walks.push(Walk {
                    robot,
                    from: self.maze.position(from),
                    steps: steps.collect(),
                }),
            }
        }
        Ok(walks)
    }
}
