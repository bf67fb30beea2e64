//! Perimeter search (Dillenburg and Nelson, 1994): a table of the layers around the goals, and
//! depth-first passes from the start that end in it.
//!
//! A pass looks for paths of one length, once there is known to be no shorter. A state with `n` moves
//! left is then on such a path only if it is in layer `n`, and in the last few that is known exactly.
//! So a false hit in a lossy layer is dropped a move or two later.
//!
//! Each layer spares every later pass one level. One is added once the passes since the last, with the
//! next, cost as much as it is likely to.

#[cfg(not(bundled))]
mod check;
mod descent;
mod filter;
mod query;
mod table;

pub use query::Perimeter;

use crate::budget::Budget;
use crate::sparse::replay::PathIn;
use crate::sparse::rules::check_steady_at;
use crate::sparse::subtrees::{share_subtrees, Sharing, Subtree};
use crate::sparse::{Predecessors, Space};
use crate::{Error, Fault};
use descent::{Descent, Findings, Route, Test};
use std::hash::Hash;
use std::mem::size_of;
use std::ops::ControlFlow::{Break, Continue};
use table::{Growth, Table};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::sparse) enum Wanted {
    First,
    All,
}

pub(in crate::sparse) struct PerimeterSearch<T> {
    table: Table<T>,
    /// The work of the passes that no layer has been paid for with.
    credit: f64,
    /// The work of the latest whole pass, by the moves that it made outside the table.
    pass_work: [f64; 64],
    /// Whether `may_follow` has turned a move away in this query.
    has_pruned: bool,
    /// The work of the last pass of this query that ran to its end.
    last_whole_work: u64,
}

impl<T: Clone + Eq + Hash + Send + Sync> PerimeterSearch<T> {
    pub fn new(budget: &mut Budget, goals: impl IntoIterator<Item = T>) -> Result<Self, Error> {
        Ok(PerimeterSearch {
            table: Table::new(budget, goals)?,
            credit: 0.0,
            pass_work: [0.0; 64],
            has_pruned: false,
            last_whole_work: 0,
        })
    }

    pub fn solve<S: Predecessors<State = T>>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        start: T,
        wanted: Wanted,
    ) -> Result<Vec<PathIn<S>>, Error> {
        self.table.resume(budget)?;
        if self.table.distance(&start) != Ok(0) {
            check_steady_at(space, budget, &start)?;
        }
        let roots = &[start];
        #[cfg(not(bundled))]
        self.check_round_ends(space, budget, roots)?;
        let paths = self.make_passes(space, budget, roots, wanted)?;
        #[cfg(not(bundled))]
        self.check_answer(space, budget, paths.first())?;
        Ok(paths)
    }

    fn make_passes<S: Predecessors<State = T>>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        roots: &[T; 1],
        wanted: Wanted,
    ) -> Result<Vec<PathIn<S>>, Error> {
        let mut length = 0;
        (self.has_pruned, self.last_whole_work) = (false, 0);
        loop {
            let distance = self.table.distance(&roots[0]);
            if distance.is_err() && self.table.growth == Growth::Complete {
                return Ok(Vec::new());
            }
            length = distance.unwrap_or_else(|least| least.max(length));
            let depth = u32::try_from(length).map_err(|_| budget.depth_error(u32::MAX))?;
            budget.check_depth(depth)?;
            budget.progress_mut().depth = depth;
            let outside = length.saturating_sub(self.table.radius());
            let likely = self.likely_work(outside);
            if let Some(work) = self
                .table
                .next_work()
                .filter(|&work| outside > 0 && work <= self.credit + 2.0 * likely)
            {
                let radius = self.table.radius();
                self.table.grow(space, budget)?;
                #[cfg(not(bundled))]
                self.check_table(space, budget, work as u64)?;
                self.credit = (self.credit - work * (self.table.radius() - radius) as f64).max(0.0);
                continue;
            }
            let (before, buffer_length) =
                (budget.progress().expanded, buffer_length::<T>(budget, length));
            let test_at = |depth| self.table.test_for(length - depth);
            let found = descend(
                &Route { space, roots, length, test_at, buffer_length, wanted },
                budget,
                likely as u64,
            );
            let work = (budget.progress().expanded - before) as f64 + 1.0;
            self.credit += work;
            let Findings { paths, has_tested, has_pruned, .. } = found?;
            if has_pruned && !self.has_pruned {
                self.has_pruned = true;
                #[cfg(not(bundled))]
                self.check_may_follow(space, budget, roots, crate::sparse::check::Funds::First)?;
            }
            if !paths.is_empty() || !has_tested {
                return Ok(paths.into_vec());
            } else if distance.is_ok() {
                // The table has a way from the start, which no pass can walk.
                let fault = if has_pruned { Fault::NoAllowedPath } else { Fault::BrokenPath };
                return Err(Error::BadRules { state: 0, fault });
            }
            self.pass_work[outside.min(63)] = work;
            self.last_whole_work = work as u64;
            length += 1;
        }
    }

    fn likely_work(&self, outside: usize) -> f64 {
        let work = |shorter_by| self.pass_work[outside.min(63).saturating_sub(shorter_by)].max(1.0);
        match self.pass_work[outside.min(63)] {
            known if known > 0.0 => known,
            _ => work(1) * (work(1) / work(2)).max(1.0),
        }
    }
}

/// The states in a buffer, such that one for each of `length` moves fits with room to spare.
fn buffer_length<T>(budget: &Budget, length: usize) -> usize {
    let bytes = (budget.spare() / 16 / (length as u64 + 2)).min(16 << 10);
    (bytes / (size_of::<T>() as u64 + 16 + budget.heap_per_state)).clamp(1, 256) as usize
}

/// On threads, if the `likely_work` is worth it.
fn descend<'a, S: Space, F: Fn(usize) -> Test<'a, S::State> + Sync>(
    route: &Route<'a, S, F>,
    budget: &mut Budget,
    likely_work: u64,
) -> Result<Findings<S>, Error> {
    let (mut all, roots) = (Findings::new(), 0..route.roots.len());
    // The parts' paths stay on the account until the descent is over.
    let mut charges = Vec::new();
    let finish = |Descent { mut findings, .. }: Descent<S>| {
        all.added += findings.added;
        all.has_pruned |= findings.has_pruned;
        all.has_tested |= findings.has_tested;
        if findings.paths.is_empty() {
            return Continue(());
        }
        all.paths.append(&mut findings.paths);
        charges.push(findings);
        match route.wanted {
            Wanted::First => Break(()),
            Wanted::All => Continue(()),
        }
    };
    let whole = |_: &mut Budget| Ok(Descent::new(roots.clone()));
    if share_subtrees(route, budget, likely_work, whole, finish)? == Sharing::Done {
        return Ok(all);
    }
    let mut whole = Descent::new(roots);
    // What the threads put in a filter stays there.
    whole.findings.added = all.added;
    drop((all, charges));
    whole.run(route, budget, u64::MAX)?;
    Ok(whole.findings)
}
