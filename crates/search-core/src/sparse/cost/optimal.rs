//! The states and moves of every cheapest solution.
//!
//! A* goes on until its floor passes the answer. Each state of a solution then has its true cost,
//! and a solution is a run of *tight* moves: those whose cost is the difference of their ends'. The
//! states with such a run to a goal are marked backwards, from child to parent, and then expanded
//! once more for their moves.
//!
//! A dense graph has far more tight moves than states, so only a few parents are listed for each
//! state. One that was left out is expanded again to see whether it has a marked child. The dearest
//! go first, and free moves are always listed, so the mark of that child is final by then.

use super::best_first::{BestFirst, EqualMove, Order, Record};
use crate::budget::Budget;
use crate::sparse::numbering::Numbering;
use crate::sparse::{NoSymmetry, Space};
use crate::store::{List, Rows};
use crate::Error;
use std::cmp::Reverse;

pub(in crate::sparse) struct Optimal<T, M> {
    pub cost: u64,
    /// The starts come first, in their order.
    pub states: Numbering<T>,
    pub start_count: u32,
    /// A goal has none.
    pub moves: Rows<(M, u32)>,
}

#[derive(Clone, Copy, Default)]
struct Note {
    /// If so, the record's `parent` is the index of a [`Link`].
    has_several_parents: bool,
    is_unlisted_parent: bool,
    is_on_solution: bool,
}

/// One parent, and what the record said before it was added.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Link {
    parent: u32,
    earlier: u32,
    earlier_is_link: bool,
}

/// The links that a search may have, however few its states.
const FEW_LINKS: usize = 64;

struct Marking<'a, S: Space, C> {
    space: &'a S,
    cost_of: C,
    search: BestFirst<S::State, (), Note>,
    links: List<Link>,
    pending: List<u32>,
}

#[allow(clippy::type_complexity)]
pub(in crate::sparse) fn find_optimal<S: Space>(
    space: &S,
    budget: &mut Budget,
    starts: impl IntoIterator<Item = S::State>,
    cost_of: impl Fn(S::Move) -> u32,
    lower_bound: impl Fn(&S::State) -> u64,
    is_goal: impl Fn(&S::State) -> bool,
) -> Result<Option<Optimal<S::State, S::Move>>, Error> {
    #[cfg(not(bundled))]
    let starts = crate::sparse::check::check_round_starts(
        (space, &NoSymmetry),
        budget,
        starts,
        &crate::sparse::check::Question::by_steps(&is_goal),
    )?;
    let mut search = BestFirst::start(&NoSymmetry, budget, starts, &lower_bound)?;
    let start_count = search.seen.len() as u32;
    let (mut links, mut goals, mut last_floor) = (List::new(), List::new(), u64::MAX);
    let mut successors = List::new();
    while let Some(number) = search.take(budget, Order::Oldest)? {
        if search.floor() > last_floor {
            break;
        }
        budget.reach_cost(search.floor())?;
        if is_goal(search.real::<NoSymmetry>(number)) {
            last_floor = search.floor();
            goals.try_push(budget, number)?;
            continue;
        }
        let rules = (space, &NoSymmetry);
        search.expand(
            rules,
            budget,
            (number, &mut successors),
            &cost_of,
            &lower_bound,
            |budget, records, equal| list_parent(budget, records, &mut links, equal),
        )?;
    }
    // Only a bound that overestimates lets the goals' costs differ.
    let cost_at = |&goal: &u32| search.records[goal as usize].cost;
    let Some(cost) = goals.iter().map(cost_at).min() else { return Ok(None) };
    goals.retain(|goal| cost_at(goal) == cost);
    let mut marking = Marking { space, cost_of, search, links, pending: goals };
    marking.mark_all(budget)?;
    for (record, number) in marking.search.records.iter().zip(0..) {
        if record.note.is_on_solution {
            let bound = lower_bound(marking.search.real::<NoSymmetry>(number));
            crate::check::check_bound(number, bound, cost.saturating_sub(record.cost))?;
        }
    }
    marking.collect(budget, cost, start_count, is_goal).map(Some)
}

#[inline(always)]
fn list_parent(
    budget: &mut Budget,
    records: &mut [Record<Note>],
    links: &mut List<Link>,
    EqualMove { from, to, is_free }: EqualMove,
) -> Result<(), Error> {
    let most = (records.len() / 2 * 3 + FEW_LINKS).min(u32::MAX as usize);
    if links.len() >= most && !is_free {
        records[from as usize].note.is_unlisted_parent = true;
        return Ok(());
    }
    Error::check_size(links.len() as u64 + 1)?;
    let record = &mut records[to as usize];
    let earlier = std::mem::replace(&mut record.parent, links.len() as u32);
    let earlier_is_link = std::mem::replace(&mut record.note.has_several_parents, true);
    links.try_push(budget, Link { parent: from, earlier, earlier_is_link })
}

impl<S: Space, C: Fn(S::Move) -> u32> Marking<'_, S, C> {
    fn mark_all(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.mark_pending(budget)?;
        let mut unlisted = List::new();
        for (record, number) in self.search.records.iter().zip(0u32..) {
            if record.note.is_unlisted_parent && !record.note.is_on_solution {
                unlisted.try_push(budget, number)?;
            }
        }
        unlisted.sort_unstable_by_key(|&number| Reverse(self.search.records[number as usize].cost));
        for &number in unlisted.iter() {
            let mut leads_on = false;
            budget.tick(1)?;
            self.onward(number, |_, _| leads_on = true);
            if leads_on {
                self.pending.try_push(budget, number)?;
                self.mark_pending(budget)?;
            }
        }
        Ok(())
    }

    /// Marks the pending states, and their listed ancestors.
    fn mark_pending(&mut self, budget: &mut Budget) -> Result<(), Error> {
        while let Some(number) = self.pending.pop() {
            let record = &mut self.search.records[number as usize];
            if !std::mem::replace(&mut record.note.is_on_solution, true) {
                let (mut parent, mut is_link) = (record.parent, record.note.has_several_parents);
                while is_link {
                    let link = self.links[parent as usize];
                    self.pending.try_push(budget, link.parent)?;
                    (parent, is_link) = (link.earlier, link.earlier_is_link);
                }
                self.pending.try_push(budget, parent)?;
            }
        }
        Ok(())
    }

    /// Emits the tight moves from a state to marked ones.
    fn onward(&self, from: u32, mut emit: impl FnMut(S::Move, u32)) {
        let BestFirst { seen, records, .. } = &self.search;
        self.space.successors(&seen.states()[from as usize], |step, next| {
            let cost = records[from as usize].cost + u64::from((self.cost_of)(step));
            let is_onward = |to: &Record<Note>| to.note.is_on_solution && to.cost == cost;
            if let Some(to) = seen.number(&next).filter(|&to| is_onward(&records[to as usize])) {
                emit(step, to);
            }
        });
    }

    fn collect(
        mut self,
        budget: &mut Budget,
        cost: u64,
        start_count: u32,
        is_goal: impl Fn(&S::State) -> bool,
    ) -> Result<Optimal<S::State, S::Move>, Error> {
        self.links = List::new();
        // From here on, a marked state's `parent` is its number among the marked.
        let mut marked = List::new();
        for (record, number) in self.search.records.iter_mut().zip(0u32..) {
            if record.note.is_on_solution {
                record.parent = marked.len() as u32;
                marked.try_push(budget, number)?;
            }
        }
        let BestFirst { seen, records, .. } = &self.search;
        let mut moves = Rows::new();
        for &from in marked.iter().filter(|&&from| !is_goal(&seen.states()[from as usize])) {
            let (mut outcome, mut leads_on) = (budget.tick(1), false);
            self.onward(from, |step, to| {
                let [from, to] = [from, to].map(|number| records[number as usize].parent);
                (outcome, leads_on) = (outcome.and(moves.push(budget, from, (step, to))), true);
            });
            outcome?;
            leads_on.then_some(()).ok_or(Error::broken_path(from))?;
        }
        moves.finish(budget, marked.len())?;
        self.search.records = List::new();
        let start_count = marked.partition_point(|&number| number < start_count) as u32;
        let states = self.search.seen.keep_only(budget, &marked)?;
        Ok(Optimal { cost, states, start_count, moves })
    }
}
