//! The maze as a graph for `key-routes`. Its places are the junctions of corridors where there are
//! such, and else the cells.

use crate::corridors::Corridors;
use crate::locks::Locks;
use crate::maze::{Cell, Direction, Mark, Maze};
use judge_io::Effort;
use key_routes::{Features, Graph, Leg, Length, Place, Ways};
use search_core::{from_fn, Count, Error, Search, Space};

pub(crate) struct Grid<'a> {
    pub maze: &'a Maze,
    pub locks: &'a Locks,
    pub corridors: Option<Corridors>,
}

impl Grid<'_> {
    #[inline(always)]
    pub fn cell(&self, place: Place) -> Cell {
        self.corridors.as_ref().map_or(place, |all| all.junctions[place as usize])
    }

    /// The place of a cell that has a mark.
    pub fn place(&self, cell: Cell) -> Place {
        let junction = |all: &Corridors| all.junctions.partition_point(|&other| other < cell);
        self.corridors.as_ref().map_or(cell, |all| junction(all) as Place)
    }

    /// The steps that `leg` may take from `cell`. One that it may not stays in place.
    #[inline(always)]
    fn steps(&self, leg: Leg, cell: Cell) -> [(Direction, Cell); 4] {
        let goes_on =
            leg.through.covers(self.locks.on(self.maze.mark(cell))) || cell == self.cell(leg.from);
        let is_open = |next| goes_on & (self.maze.mark(next) != Mark::WALL);
        self.maze
            .neighbours(cell)
            .map(|(step, next)| (step, if is_open(next) { next } else { cell }))
    }

    fn cells_of(&self, leg: Leg) -> impl Space<Move = Direction> + '_ {
        from_fn(self.maze.marks.len() as u64, move |cell| self.steps(leg, cell))
    }

    fn ends(&self, leg: Leg, cell: Cell) -> bool {
        leg.to.map_or_else(|| self.maze.mark(cell) == Mark::EXIT, |to| self.cell(to) == cell)
    }

    /// The first walk of `leg`, in the order U, R, D, L.
    pub fn walk(&self, leg: Leg, effort: &Effort) -> Result<Vec<Direction>, judge_io::Failure> {
        let path = effort.ask(&mut effort.search(self.cells_of(leg)), |search| {
            search.path([self.cell(leg.from)], |cell| self.ends(leg, cell))
        })?;
        Ok(path.expect("a leg of a route can be walked").moves().to_vec())
    }
}

impl Ways for Grid<'_> {
    fn place_count(&self) -> u32 {
        self.corridors.as_ref().map_or(self.maze.marks.len(), |all| all.junctions.len()) as u32
    }

    #[inline(always)]
    fn features(&self, place: Place) -> Features {
        self.locks.on(self.maze.mark(self.cell(place)))
    }

    #[inline(always)]
    fn ways(&self, place: Place, mut emit: impl FnMut(Length, Place)) {
        let Some(all) = &self.corridors else {
            let marks = &self.maze.marks[..];
            for (_, next) in self.maze.neighbours(place) {
                if marks[next as usize] != Mark::WALL {
                    emit(1, next);
                }
            }
            return;
        };
        for &(length, to) in all.ways[place as usize].iter().flatten() {
            emit(length, to);
        }
    }

    fn has_unit_lengths(&self) -> bool {
        self.corridors.is_none()
    }
}

impl Graph for Grid<'_> {
    fn least_apart(&self, a: Place, b: Place) -> Length {
        let [a, b] = [a, b].map(|place| self.maze.position(self.cell(place)));
        (a.0.abs_diff(b.0) + a.1.abs_diff(b.1)) as Length
    }

    fn first_of(&self, legs: &[Leg], memory: Option<u64>) -> Result<usize, Error> {
        let is_marked = |cell| !self.maze.mark(cell).is_plain();
        let ending = |cell| legs.iter().position(|&leg| self.ends(leg, cell));
        // Each leg leads on into one chain of states past the cells, which makes all equally long.
        let area = self.maze.marks.len() as Cell;
        let last = area + legs.iter().map(|leg| leg.length).max().unwrap_or(0);
        let space = from_fn(u64::from(last) + 1, |state| {
            let chain = match state < area {
                true => is_marked(state)
                    .then(|| ending(state))
                    .flatten()
                    .map(|it| area + legs[it].length),
                false => Some(state + 1),
            };
            chain.map_or_else(|| self.steps(legs[0], state), |next| [(Direction::Up, next); 4])
        });
        let path = limited(space, memory).path([self.cell(legs[0].from)], |state| state == last)?;
        let end =
            path.and_then(|path| ending(*path.states().iter().rfind(|&&state| state < area)?));
        Ok(end.expect("a shortest route goes on"))
    }

    fn count_walks(&self, leg: Leg, memory: Option<u64>) -> Result<Count, Error> {
        let mut search = limited(self.cells_of(leg), memory);
        let count = search.count_paths([self.cell(leg.from)], |cell| self.ends(leg, cell))?;
        Ok(if search.progress().depth == leg.length { count } else { Count::from(0) })
    }
}

fn limited<S: Space>(space: S, memory: Option<u64>) -> Search<S> {
    memory.into_iter().fold(Search::new(space), Search::with_memory_limit)
}
