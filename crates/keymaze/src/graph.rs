//! The maze as a graph for `key-routes`. Its places are the junctions of corridors where there are
//! such, and else the cells.

use crate::corridors::Corridors;
use crate::locks::Locks;
use crate::maze::{Cell, Direction, Mark, Maze};
use judge_io::{Effort, Failure};
use key_routes::{Features, Graph, Leg, Length, Place, Ways};
use search_core::{from_fn, Count, Error, Path, Search, Space};

pub(crate) struct Grid<'a> {
    pub maze: &'a Maze,
    pub locks: &'a Locks,
    pub corridors: Option<Corridors>,
}

impl Grid<'_> {
    #[inline(always)]
    pub fn cell(&self, place: Place) -> Cell {
        match &self.corridors {
            Some(corridors) => corridors.junctions[place as usize],
            None => place,
        }
    }

    /// The place of a cell that has a mark.
    pub fn place(&self, cell: Cell) -> Place {
        match &self.corridors {
            Some(corridors) => corridors.junctions.partition_point(|&other| other < cell) as Place,
            None => cell,
        }
    }

    /// The four steps from `cell`. One that `leg` may not take stays on `cell`, which needs no branch.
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

    fn ends_on(&self, leg: Leg, cell: Cell) -> bool {
        match leg.to {
            Some(to) => self.cell(to) == cell,
            None => self.maze.mark(cell) == Mark::EXIT,
        }
    }

    /// The first walk of `leg`, in the order U, R, D, L.
    pub fn walk(&self, leg: Leg, effort: &Effort) -> Result<Path<Direction>, Failure> {
        let path = effort.ask(&mut effort.search(self.cells_of(leg)), |search| {
            search.path([self.cell(leg.from)], |cell| self.ends_on(leg, cell))
        })?;
        Ok(path.expect("a leg of a route can be walked"))
    }
}

impl Ways for Grid<'_> {
    fn place_count(&self) -> u32 {
        match &self.corridors {
            Some(corridors) => corridors.junctions.len() as u32,
            None => self.maze.marks.len() as u32,
        }
    }

    #[inline(always)]
    fn features(&self, place: Place) -> Features {
        self.locks.on(self.maze.mark(self.cell(place)))
    }

    #[inline(always)]
    fn ways(&self, place: Place, mut emit: impl FnMut(Length, Place)) {
        let Some(corridors) = &self.corridors else {
            let marks = &self.maze.marks[..];
            for (_, next) in self.maze.neighbours(place) {
                if marks[next as usize] != Mark::WALL {
                    emit(1, next);
                }
            }
            return;
        };
        for corridor in corridors.ways[place as usize].iter().flatten() {
            emit(corridor.length, corridor.to);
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

    /// A search finds the first of the shortest paths, but the legs differ in length. So the states
    /// after the cells are a chain, which a leg of length `n` joins at its `n`th state. Every leg is
    /// then as far from the chain's end, and the first path there takes the first leg.
    fn first_of(&self, legs: &[Leg], memory: Option<u64>) -> Result<usize, Error> {
        let leg_ending_on = |cell| {
            if self.maze.mark(cell).is_plain() {
                return None;
            }
            legs.iter().position(|&leg| self.ends_on(leg, cell))
        };
        let chain = self.maze.marks.len() as u32;
        let chain_end = chain + legs.iter().map(|leg| leg.length).max().unwrap_or(0);
        let only_to = |state: u32| [(Direction::Up, state.min(chain_end)); 4];
        let space = from_fn(u64::from(chain_end) + 1, |state| {
            if state >= chain {
                only_to(state + 1)
            } else if let Some(index) = leg_ending_on(state) {
                only_to(chain + legs[index].length)
            } else {
                self.steps(legs[0], state)
            }
        });
        let start = self.cell(legs[0].from);
        let path = limited(space, memory).path([start], |state| state == chain_end)?;
        let path = path.expect("a shortest route goes on");
        let last_cell = path.states().iter().rfind(|&&state| state < chain);
        Ok(last_cell.and_then(|&cell| leg_ending_on(cell)).expect("only a leg joins the chain"))
    }

    fn count_walks(&self, leg: Leg, memory: Option<u64>) -> Result<Count, Error> {
        let mut search = limited(self.cells_of(leg), memory);
        let count = search.count_paths([self.cell(leg.from)], |cell| self.ends_on(leg, cell))?;
        Ok(if search.progress().depth == leg.length { count } else { Count::from(0) })
    }
}

fn limited<S: Space>(space: S, memory: Option<u64>) -> Search<S> {
    match memory {
        Some(bytes) => Search::new(space).with_memory_limit(bytes),
        None => Search::new(space),
    }
}
