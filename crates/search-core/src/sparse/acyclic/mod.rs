//! Rules with no cycle, as a graph whose states can be taken in topological order.
//!
//! A breadth-first search numbers the states and lists their moves, so nothing recurses. If every move
//! leads to a higher number, that is the order already. Otherwise Kahn's algorithm finds one, or
//! shows that there is a cycle.

mod known;
mod move_list;
mod queries;

use super::breadth_first::{BreadthFirst, Step};
use super::numbering::Numbering;
use super::{NoSymmetry, Space};
use crate::budget::Budget;
use crate::store::List;
use crate::{Error, Fault};
use move_list::MoveList;

struct Acyclic<'a, S: Space> {
    space: &'a S,
    /// The distinct starts come first.
    states: Numbering<S::State>,
    start_count: usize,
    moves: MoveList<S::Move>,
    is_ascending: bool,
}

impl<'a, S: Space> Acyclic<'a, S> {
    fn explore(
        space: &'a S,
        budget: &mut Budget,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Self, Error> {
        let mut bfs = BreadthFirst::start((space, &NoSymmetry), budget, starts)?;
        let (start_count, mut moves, mut is_ascending) = (bfs.layer().len(), MoveList::new(), true);
        loop {
            moves.expect_states(budget, bfs.layer().end)?;
            let step = bfs.step_noting(
                budget,
                #[inline(always)]
                |budget, from, step, to| {
                    is_ascending &= to > from;
                    moves.push(budget, from, step, to)
                },
            )?;
            if step != Step::Layer {
                break;
            }
        }
        let states = bfs.into_seen();
        moves.finish(states.len());
        Ok(Acyclic { space, states, start_count, moves, is_ascending })
    }

    /// The moves of a state, each with the number that it leads to. They may be put in `spare`.
    #[inline(always)]
    fn moves_of<'s>(
        &'s self,
        budget: &mut Budget,
        number: u32,
        spare: &'s mut List<(S::Move, u32)>,
    ) -> Result<&'s [(S::Move, u32)], Error> {
        match self.moves.of(number) {
            Some(moves) => Ok(moves),
            None => self.ask_again(budget, number, spare).map(|()| &spare[..]),
        }
    }

    #[inline(never)]
    fn ask_again(
        &self,
        budget: &mut Budget,
        number: u32,
        moves: &mut List<(S::Move, u32)>,
    ) -> Result<(), Error> {
        let mut outcome = budget.tick(1);
        moves.clear();
        self.space.successors(&self.states.states()[number as usize], |step, next| {
            outcome = outcome.and_then(|()| match self.states.number(&next) {
                Some(to) => moves.try_push(budget, (step, to)),
                None => Err(Error::BadRules { state: number, fault: Fault::Unsteady }),
            });
        });
        outcome
    }

    /// The states, each before its successors.
    fn topological_order(&self, budget: &mut Budget) -> Result<List<u32>, Error> {
        let count = self.states.len();
        let mut order = List::with_room(budget, count + 1)?;
        budget.expect_writes(4 * count as u64)?;
        if self.is_ascending {
            order.extend(0..count as u32);
            return Ok(order);
        }
        let (mut untaken, spare) = (List::filled(budget, count, 0u64)?, &mut List::new());
        for number in 0..count as u32 {
            for &(_, to) in self.moves_of(budget, number, spare)? {
                untaken[to as usize] += 1;
            }
        }
        order.extend((0..self.start_count as u32).filter(|&start| untaken[start as usize] == 0));
        // A state is written before it is known to be ready, which is hard to predict.
        let (mut head, mut tail) = (0, order.len());
        order.resize(count + 1, 0);
        let (ready, untaken) = (&mut order[..], &mut untaken[..]);
        while head < tail {
            for &(_, to) in self.moves_of(budget, ready[head], spare)? {
                let left = &mut untaken[to as usize];
                *left = left.wrapping_sub(1);
                ready[tail] = to;
                tail = count.min(tail + usize::from(*left == 0));
            }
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
