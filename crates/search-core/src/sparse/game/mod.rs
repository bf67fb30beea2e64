//! A two-player game from its forward rules: its positions are numbered and its moves listed, and
//! that graph is then solved backwards.

mod explore;
mod query;
mod records;
mod solve;

pub use query::OutcomeTable;

use crate::budget::Budget;
use crate::sparse::numbering::Numbering;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{List, Outcomes};
use crate::{Error, Outcome};

/// The moves of a game. Its nodes are the distinct endings that moves lead to, and then the positions.
struct GameGraph {
    records: List<records::Records>,
    endings: Numbering<Outcome>,
    without_moves: List<u32>,
}

pub(in crate::sparse) struct Solved<T> {
    pub positions: Numbering<T>,
    outcomes: Outcomes,
    first_position: u32,
}

impl<T> Solved<T> {
    #[inline]
    pub fn outcome(&self, number: u32) -> Outcome {
        self.outcomes.of(self.first_position + number)
    }
}

pub(in crate::sparse) fn solve_game<S: Space, Y: Classify<S::State>>(
    rules: (&S, &Y),
    budget: &mut Budget,
    starts: impl IntoIterator<Item = S::State>,
    ending: &(impl Fn(&S::State) -> Option<Outcome> + Sync),
) -> Result<Solved<S::State>, Error> {
    let (positions, graph) = explore::list_moves(rules, budget, starts, ending)?;
    let first_position = graph.endings.len() as u32;
    let outcomes = solve::decide_nodes(budget, graph, positions.len())?;
    Ok(Solved { positions, outcomes, first_position })
}
