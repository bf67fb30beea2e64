//! Distances from a few cells, over the corridors where there are such, and else over the cells.

use super::corridors::{Corridors, CELLS_PER_JUNCTION};
use super::Length;
use crate::locks::{Locks, Pass};
use crate::maze::{Cell, Maze};
use crate::space::FixedKeySpace;
use judge_io::{Effort, Failure};
use search_core::{Search, Space};
use std::ops::ControlFlow::{Break, Continue};

/// What floods run over. As a space, its states are the junctions.
pub(crate) struct Terrain<'a> {
    pub cells: FixedKeySpace<'a>,
    corridors: Option<Corridors>,
}

impl<'a> Terrain<'a> {
    pub fn new(maze: &'a Maze, locks: &'a Locks, effort: &mut Effort) -> Result<Self, Failure> {
        Ok(Terrain {
            cells: FixedKeySpace::new(maze, locks, Pass(0)),
            corridors: Corridors::of(maze, effort)?,
        })
    }
}

impl Space for Terrain<'_> {
    type Move = Length;

    fn state_count(&self) -> u64 {
        self.corridors.as_ref().map_or(0, |all| all.junctions.len() as u64)
    }

    #[inline(always)]
    fn successors(&self, junction: u32, mut emit: impl FnMut(Length, u32)) {
        let Some(all) = &self.corridors else { return };
        if self.cells.goes_on_from(all.junctions[junction as usize]) {
            all.ways[junction as usize]
                .iter()
                .flatten()
                .for_each(|&(length, next)| emit(length, next));
        }
    }
}

pub(super) struct Flood<'a> {
    pub terrain: &'a Terrain<'a>,
    by_cells: Search<&'a FixedKeySpace<'a>>,
    by_corridors: Search<&'a Terrain<'a>>,
    effort: Effort,
    /// The work that is left, in steps of a flood.
    allowance: u64,
}

impl<'a> Flood<'a> {
    pub fn new(terrain: &'a Terrain<'a>, effort: Effort, allowance: u64) -> Self {
        let (by_cells, by_corridors) = (effort.search(&terrain.cells), effort.search(terrain));
        Flood { terrain, by_cells, by_corridors, effort, allowance }
    }

    pub fn spend(&mut self, work: u64) -> Result<(), Failure> {
        self.allowance =
            self.allowance.checked_sub(work).ok_or_else(|| Failure::limit("too much work"))?;
        Ok(())
    }

    /// Shows `is_last` each junction or cell with its distance, nearest first, until it accepts one.
    /// Returns that one's distance.
    #[inline(always)]
    pub fn run(
        &mut self,
        from: impl Iterator<Item = Cell>,
        pass: Pass,
        mut is_last: impl FnMut(Cell, Length) -> bool,
    ) -> Result<Option<Length>, Failure> {
        self.terrain.cells.set_pass(pass);
        let mut last = None;
        let mut visit = |cell, length| match is_last(cell, length) {
            true => {
                last = Some(length);
                Break(())
            }
            false => Continue(()),
        };
        let work = if let Some(all) = &self.terrain.corridors {
            let starts =
                from.map(|cell| all.junctions.partition_point(|&other| other < cell) as u32);
            let visit =
                |junction, length| visit(all.junctions[junction as usize], length as Length);
            self.effort.ask(&mut self.by_corridors, |search| {
                search.visit_by_cost(starts, |length| length, visit)
            })?;
            self.by_corridors.progress().expanded * CELLS_PER_JUNCTION as u64
        } else {
            self.effort.ask(&mut self.by_cells, |search| {
                let mut layers = search.layers(from)?;
                while layers.states().all(|cell| visit(cell, layers.depth()).is_continue())
                    && layers.advance()?
                {}
                Ok(())
            })?;
            self.by_cells.progress().expanded
        };
        self.spend(work).map(|()| last)
    }
}
