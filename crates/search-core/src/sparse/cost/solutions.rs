//! Every cheapest solution of a puzzle, as a graph with no cycles.

use super::optimal::Optimal;
use crate::budget::Budget;
use crate::store::List;
use crate::{Count, Error, Path};
use std::fmt;
use std::hash::Hash;

/// Every optimal solution, kept as the states `T` and moves `M` that lie on one.
/// [`solutions`](crate::sparse::Search::solutions) finds them, and has an example.
pub struct Solutions<T, M> {
    pub(in crate::sparse) optimal: Optimal<T, M>,
    count: Count,
}

impl<T: Clone + Eq + Hash + Sync, M: Copy> Solutions<T, M> {
    /// Counts them. A state hands its count on once every move into it has been taken, which never
    /// happens on a cycle.
    pub(super) fn new(budget: &mut Budget, optimal: Optimal<T, M>) -> Result<Self, Error> {
        let Optimal { states, start_count, moves, .. } = &optimal;
        let mut untaken = List::filled(budget, states.len(), 0u64)?;
        for &(_, to) in (0..states.len() as u32).flat_map(|from| moves.of(from)) {
            untaken[to as usize] += 1;
        }
        let mut ways = List::filled(budget, states.len(), Count::from(0))?;
        ways[..*start_count as usize].fill(Count::from(1));
        let mut ready = List::with_room(budget, states.len())?;
        ready.extend((0..*start_count).filter(|&start| untaken[start as usize] == 0));
        let (mut count, mut left) = (Count::from(0), states.len());
        while let Some(from) = ready.pop() {
            let own = ways[from as usize];
            if moves.of(from).is_empty() {
                count += own;
            }
            for &(_, to) in moves.of(from) {
                ways[to as usize] += own;
                untaken[to as usize] -= 1;
                if untaken[to as usize] == 0 {
                    ready.push(to);
                }
            }
            left -= 1;
        }
        match left {
            0 => Ok(Solutions { optimal, count }),
            _ => Err(Error::EndlessSolutions { progress: budget.progress() }),
        }
    }

    /// What each of them costs.
    pub fn cost(&self) -> u64 {
        self.optimal.cost
    }

    /// How many there are. Two moves between the same states count as two, and a repeated start as
    /// one.
    pub fn count(&self) -> Count {
        self.count
    }

    /// Each state of some solution, once. The starts come first.
    pub fn states(&self) -> &[T] {
        self.optimal.states.states()
    }

    /// The moves from `state` that stay on a solution, each with its state, in the order emitted.
    /// There are none from a goal, or from a state of no solution.
    pub fn moves_from<'a>(
        &'a self,
        state: &T,
    ) -> impl Iterator<Item = (M, &'a T)> + 'a + use<'a, M, T> {
        let moves = self.optimal.states.number(state).map(|from| self.optimal.moves.of(from));
        moves.unwrap_or_default().iter().map(|&(step, to)| (step, &self.states()[to as usize]))
    }

    /// The solutions, one at a time: the earliest start first, then the earliest-emitted move at the
    /// first difference. Each takes time for its own length.
    pub fn paths(&self) -> impl Iterator<Item = Path<M, T>> + '_ {
        let (mut starts, moves) = (0..self.optimal.start_count, &self.optimal.moves);
        // For each move of the latest path, that move and the ones after it from the same state.
        let (mut start, mut choices) = (0, Vec::<&[(M, u32)]>::new());
        std::iter::from_fn(move || {
            while choices.last().is_some_and(|choice| choice.len() == 1) {
                choices.pop();
            }
            match choices.last_mut() {
                Some(choice) => *choice = &choice[1..],
                None => start = starts.next()?,
            }
            loop {
                match moves.of(choices.last().map_or(start, |choice| choice[0].1)) {
                    [] => break,
                    onward => choices.push(onward),
                }
            }
            let state = |number: u32| self.states()[number as usize].clone();
            let mut path = Path::at(state(start));
            choices.iter().for_each(|choice| path.extend_by(choice[0].0, state(choice[0].1)));
            Some(path)
        })
    }
}

impl<T, M> fmt::Debug for Solutions<T, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solutions");
        fields.field("cost", &self.optimal.cost).field("count", &self.count).finish_non_exhaustive()
    }
}
