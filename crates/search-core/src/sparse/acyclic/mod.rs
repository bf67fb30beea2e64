//! Rules with no cycle, as a graph whose states can be taken in topological order.
//!
//! A breadth-first search numbers the states and lists their moves, so nothing recurses. If every move
//! leads to a higher number, that is the order already. Otherwise Kahn's algorithm finds one, or
//! shows that there is a cycle.

mod queries;

use super::breadth_first::{BreadthFirst, Step};
use super::numbering::Numbering;
use super::{NoSymmetry, Space};
use crate::budget::Budget;
use crate::store::{List, Rows};
use crate::{Error, Fault};

/// With more moves than this for each state, later ones are not kept but asked for again. So a dense
/// graph takes memory for its states, and not for its moves.
const MOVES_PER_STATE: usize = 32;

struct Acyclic<'a, S: Space> {
    space: &'a S,
    /// The distinct starts come first.
    states: Numbering<S::State>,
    start_count: usize,
    /// The moves of the first `listed` states.
    moves: Rows<(S::Move, u32)>,
    listed: u32,
    is_ascending: bool,
}

impl<'a, S: Space> Acyclic<'a, S> {
    fn explore(
        space: &'a S,
        budget: &mut Budget,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Self, Error> {
        let mut bfs = BreadthFirst::start((space, &NoSymmetry), budget, starts)?;
        let (start_count, mut moves) = (bfs.layer().len(), Rows::new());
        let (mut listed, mut is_ascending, mut next_look) = (u32::MAX, true, 0);
        let mut note = |budget: &mut Budget, from: u32, step: S::Move, to: u32| {
            is_ascending &= to > from;
            if from < listed && moves.item_count() >= next_look {
                next_look = moves.item_count() + budget.tuning.moves_slack;
                if !may_list_more::<S::Move>(budget, moves.item_count(), from.max(to)) {
                    listed = from;
                }
            }
            if from < listed {
                moves.push(budget, from, (step, to))?;
            }
            Ok(())
        };
        while bfs.step_noting(budget, &mut note)? == Step::Layer {}
        let states = bfs.into_seen();
        moves.finish(budget, states.len().min((listed as usize).saturating_add(1)))?;
        Ok(Acyclic { space, states, start_count, moves, listed, is_ascending })
    }

    /// Emits the moves of a state, each with the number that it leads to.
    #[inline(always)]
    fn moves_of(&self, number: u32, mut emit: impl FnMut(S::Move, u32)) -> Result<(), Error> {
        if number >= self.listed {
            return self.ask_again(number, &mut emit);
        }
        self.moves.of(number).iter().for_each(|&(step, to)| emit(step, to));
        Ok(())
    }

    #[inline(never)]
    fn ask_again(&self, number: u32, emit: &mut dyn FnMut(S::Move, u32)) -> Result<(), Error> {
        let mut outcome = Ok(());
        self.space.successors(&self.states.states()[number as usize], |step, next| {
            match self.states.number(&next) {
                Some(to) => emit(step, to),
                None => outcome = Err(unsteady(number)),
            }
        });
        outcome
    }

    /// Every number, each before those that its moves lead to.
    fn topological_order(&self, budget: &mut Budget) -> Result<List<u32>, Error> {
        let count = self.states.len();
        let mut order = List::with_room(budget, count + 1)?;
        budget.expect_writes(4 * count as u64)?;
        if self.is_ascending {
            order.extend(0..count as u32);
            return Ok(order);
        }
        let mut untaken = List::filled(budget, count, 0u64)?;
        for number in 0..count as u32 {
            self.moves_of(number, |_, to| untaken[to as usize] += 1)?;
            budget.tick(1)?;
        }
        order.extend((0..self.start_count as u32).filter(|&start| untaken[start as usize] == 0));
        // A state is written before it is known to be ready, which is hard to predict.
        let (mut head, mut tail) = (0, order.len());
        order.resize(count + 1, 0);
        while head < tail {
            self.moves_of(order[head], |_, to| {
                let left = &mut untaken[to as usize];
                *left = left.wrapping_sub(1);
                order[tail] = to;
                tail = count.min(tail + usize::from(*left == 0));
            })?;
            budget.tick(1)?;
            head += 1;
        }
        if tail < count {
            return Err(Error::Cycle);
        }
        order.truncate(count);
        Ok(order)
    }
}

/// Whether to go on listing moves, after so many, and about so many states.
#[cold]
fn may_list_more<M>(budget: &Budget, moves: usize, states: u32) -> bool {
    let bytes = (moves + budget.tuning.moves_slack) * std::mem::size_of::<(M, u32)>();
    let most = MOVES_PER_STATE.saturating_mul(states as usize + budget.tuning.moves_slack);
    moves <= most && 4 * bytes as u64 <= budget.spare()
}

fn unsteady(state: u32) -> Error {
    Error::BadRules { state, fault: Fault::Unsteady }
}
