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

use super::best_first::{BestFirst, EqualMove, Visit};
use crate::budget::Budget;
use crate::check::check_bound;
use crate::cost::clamped;
#[cfg(not(bundled))]
use crate::sparse::check::{check_backwards, check_round_starts, Question};
use crate::sparse::numbering::Numbering;
use crate::sparse::{NoSymmetry, Space};
use crate::store::{List, Oldest, Record, Rows};
use crate::{Cost, Error};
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
    /// Which of the two kinds of [`Parents`] the record's `parent` is.
    has_several_parents: bool,
    is_unlisted_parent: bool,
    is_on_solution: bool,
}

/// The listed parents of a state. It is stored as a number and a flag, to fit in a record.
#[derive(Clone, Copy)]
enum Parents {
    /// The number of the only one.
    One(u32),
    /// The index of the [`Link`] to the latest.
    Several(u32),
}

impl Parents {
    fn new(number: u32, are_several: bool) -> Parents {
        if are_several {
            Parents::Several(number)
        } else {
            Parents::One(number)
        }
    }
}

/// One parent, and the [`Parents`] that were listed before it.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Link {
    parent: u32,
    earlier: u32,
    are_several_earlier: bool,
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
pub(in crate::sparse) fn find_optimal<S: Space, C: Cost>(
    space: &S,
    budget: &mut Budget,
    starts: impl IntoIterator<Item = S::State>,
    cost_of: impl Fn(S::Move) -> C,
    lower_bound: impl Fn(&S::State) -> u64,
    is_goal: impl Fn(&S::State) -> bool,
) -> Result<Option<Optimal<S::State, S::Move>>, Error> {
    let rules = (space, &NoSymmetry);
    #[cfg(not(bundled))]
    let starts = check_round_starts(rules, budget, starts, &Question::by_steps(&is_goal))?;
    let mut search = BestFirst::new(budget, u64::MAX)?;
    search.add_starts::<_, C>(&NoSymmetry, budget, starts, &lower_bound)?;
    let start_count = search.seen.len() as u32;
    let (mut links, mut goals) = (List::new(), List::new());
    search.run(
        rules,
        budget,
        Oldest,
        (&cost_of, &lower_bound),
        |budget, state, number, _| match is_goal(state) {
            true => goals.try_push(budget, number).map(|()| Visit::FinishFloor),
            false => Ok(Visit::Expand),
        },
        |budget, records, equal| list_parent(budget, records, &mut links, equal),
    )?;
    #[cfg(not(bundled))]
    check_backwards(space, budget, search.seen.states())?;
    // Only a bound that overestimates lets the goals' costs differ.
    let Some(cost) = goals.iter().map(|&goal| search.open.cost(goal)).min() else {
        return Ok(None);
    };
    search.totals.check_total(budget, cost)?;
    goals.retain(|&goal| search.open.cost(goal) == cost);
    let cost_of = |step| clamped(cost_of(step));
    let mut marking = Marking { space, cost_of, search, links, pending: goals };
    marking.mark_all(budget)?;
    for (record, number) in marking.search.open.records.iter().zip(0..) {
        if record.note.is_on_solution {
            let bound = lower_bound(marking.search.real::<NoSymmetry>(number));
            check_bound(number, bound, cost.saturating_sub(record.cost))?;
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
    let are_several_earlier = std::mem::replace(&mut record.note.has_several_parents, true);
    links.try_push(budget, Link { parent: from, earlier, are_several_earlier })
}

impl<S: Space, C: Fn(S::Move) -> u64> Marking<'_, S, C> {
    fn mark_all(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.mark_pending(budget)?;
        let mut unlisted = List::new();
        for (record, number) in self.search.open.records.iter().zip(0u32..) {
            if record.note.is_unlisted_parent && !record.note.is_on_solution {
                unlisted.try_push(budget, number)?;
            }
        }
        unlisted.sort_unstable_by_key(|&number| {
            Reverse(self.search.open.records[number as usize].cost)
        });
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
            let record = &mut self.search.open.records[number as usize];
            if std::mem::replace(&mut record.note.is_on_solution, true) {
                continue;
            }
            let mut parents = Parents::new(record.parent, record.note.has_several_parents);
            let first = loop {
                match parents {
                    Parents::One(parent) => break parent,
                    Parents::Several(index) => {
                        let link = self.links[index as usize];
                        self.pending.try_push(budget, link.parent)?;
                        parents = Parents::new(link.earlier, link.are_several_earlier);
                    }
                }
            };
            self.pending.try_push(budget, first)?;
        }
        Ok(())
    }

    /// Emits the tight moves from a state to marked ones.
    fn onward(&self, from: u32, mut emit: impl FnMut(S::Move, u32)) {
        let (seen, records) = (&self.search.seen, &self.search.open.records);
        self.space.successors(&seen.states()[from as usize], |step, next| {
            let cost = records[from as usize].cost.saturating_add((self.cost_of)(step));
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
        let mut marked = List::new();
        for (record, number) in self.search.open.records.iter().zip(0u32..) {
            if record.note.is_on_solution {
                marked.try_push(budget, number)?;
            }
        }
        let places = Places::new(budget, &marked)?;
        let mut moves = Rows::new();
        for (&from, place) in marked.iter().zip(0..) {
            if is_goal(&self.search.seen.states()[from as usize]) {
                continue;
            }
            let (mut outcome, mut leads_on) = (budget.tick(1), false);
            self.onward(from, |step, to| {
                outcome = outcome.and_then(|()| moves.push(budget, place, (step, places.of(to))));
                leads_on = true;
            });
            outcome?;
            if !leads_on {
                return Err(Error::broken_path(from));
            }
        }
        moves.finish(budget, marked.len())?;
        drop(self.search.open);
        let start_count = marked.partition_point(|&number| number < start_count) as u32;
        let states = self.search.seen.keep_only(budget, &marked)?;
        Ok(Optimal { cost, states, start_count, moves })
    }
}

/// The place of each number in an ascending list: for every 32 numbers, a bit for each that is there,
/// and how many come before them.
struct Places(List<(u32, u32)>);

impl Places {
    fn new(budget: &mut Budget, numbers: &[u32]) -> Result<Places, Error> {
        let length = numbers.last().map_or(0, |&last| last as usize / 32 + 1);
        let mut words = List::filled(budget, length, (0, 0))?;
        for (place, &number) in numbers.iter().enumerate().rev() {
            let (bits, before) = &mut words[number as usize / 32];
            *bits |= 1 << (number % 32);
            *before = place as u32;
        }
        Ok(Places(words))
    }

    fn of(&self, number: u32) -> u32 {
        let (bits, before) = self.0[number as usize / 32];
        before + (bits & ((1 << (number % 32)) - 1)).count_ones()
    }
}
