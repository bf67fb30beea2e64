//! IDA*: depth-first passes under a rising threshold on a state's cost plus its bound.
//!
//! A pass follows every path that stays within the threshold and repeats no state. The least total
//! that it turned away is a lower bound on the answer, and the next threshold.
//!
//! Where passes barely grow, as in a corridor, there would be far too many. Then the threshold is
//! raised by an extra that doubles. Such a pass may overshoot, so it goes on after a goal to look
//! for a cheaper one, and is given up if it takes many times the work of the pass before.
//! The other passes can be shared among threads. Either way, the answer is the first cheapest path in
//! an order that no threshold changes.

use super::stack::{Node, Stack};
use super::Cheapest;
use crate::budget::Budget;
use crate::check::check_bound_along;
use crate::cost::Totals;
#[cfg(not(bundled))]
use crate::sparse::check::{
    check_may_follow_from, check_round_starts, Funds, Question, SymmetryCheck,
};
use crate::sparse::rules::check_steady_at;
use crate::sparse::subtrees::{share_subtrees, Sharing, Subtree};
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{hash_of, HeapCharge, List};
use crate::{Cost, Error};
use std::ops::ControlFlow::{Break, Continue};

const LONGEST_SHARED_PATH: u32 = 1 << 10;

type NodeIn<S, Y> =
    Node<<S as Space>::State, <Y as Classify<<S as Space>::State>>::Real, <S as Space>::Move>;

/// What every part of a pass reads.
struct Rules<'a, S, Y, C, B, G> {
    space: &'a S,
    symmetry: &'a Y,
    cost_of: C,
    lower_bound: B,
    is_goal: G,
}

struct Deepening<S: Space, Y: Classify<S::State>> {
    path: Stack<S::State, Y::Real, S::Move>,
    waiting: List<NodeIn<S, Y>>,
    waiting_heap: HeapCharge,
    /// The cheapest path to a goal so far, or nothing.
    best: List<NodeIn<S, Y>>,
    /// How many states `best` and `path` have in common. Only the others are copied, so a run of
    /// ever cheaper goals takes linear time.
    common: usize,
    /// No goal costs less than `proven`. One that costs more than `threshold` is not wanted.
    proven: u64,
    threshold: u64,
    /// The least total that was turned away, or `u64::MAX`.
    least: u64,
    /// Whether `may_follow` has turned a move away, so that the answer rests on it.
    has_pruned: bool,
    /// Whether a state that may lead to a goal was turned away for a total of `u64::MAX` or more.
    has_overflowed: bool,
}

pub(in crate::sparse) fn deepen<S: Space, Y: Classify<S::State>, C: Cost>(
    (space, symmetry): (&S, &Y),
    budget: &mut Budget,
    starts: impl IntoIterator<Item = S::State>,
    cost_of: impl Fn(S::Move) -> C + Sync,
    lower_bound: impl Fn(&S::State) -> u64 + Sync,
    is_goal: impl Fn(&S::State) -> bool + Sync,
) -> Cheapest<S> {
    #[cfg(not(bundled))]
    let wide_cost = |step| crate::cost::clamped(cost_of(step));
    #[cfg(not(bundled))]
    let question = &Question::by_cost(&wide_cost, &lower_bound, &is_goal);
    #[cfg(not(bundled))]
    let starts = check_round_starts((space, symmetry), budget, starts, question)?;
    let mut roots = List::new();
    for start in starts {
        let (total, (representative, real)) = (lower_bound(&start), symmetry.split(start));
        let hash = hash_of(&representative) as u32;
        roots.try_push(
            budget,
            Node { representative, real, hash, step: None, cost: 0, total, depth: 0, sibling: 0 },
        )?;
    }
    let (rules, mut search) = (
        Rules { space, symmetry, cost_of: &cost_of, lower_bound: &lower_bound, is_goal: &is_goal },
        Deepening::<S, Y>::new(budget)?,
    );
    let mut proven = roots.iter().map(|root| root.total).min().unwrap_or(u64::MAX);
    let first = roots
        .iter()
        .find(|root| root.total == proven)
        .map(|root| Y::real(&root.representative, &root.real));
    if let Some(first) = first.filter(|first| proven < u64::MAX && !is_goal(first)) {
        check_steady_at(space, budget, first)?;
    }
    // `may_follow` is checked round the first start, once it has turned a move away.
    #[cfg(not(bundled))]
    let mut unchecked = first;
    // `extra` is what the next threshold adds to the cost that is proven.
    let (mut extra, mut last_work, mut awake) = (0, 0u64, None);
    while proven < u64::MAX {
        budget.reach_cost(proven)?;
        let threshold = proven.saturating_add(extra).min(budget.highest_cost()).min(u64::MAX - 1);
        let before = budget.progress().expanded;
        // Helpers are woken a pass before they are needed, and sleep through those that they cannot share.
        let is_shared =
            threshold == proven && budget.helpers(last_work.saturating_mul(1 << 10)) > 0;
        awake = is_shared.then(|| awake.take().unwrap_or_else(|| budget.keep_helpers_awake()));
        search.begin_pass(budget, &roots, proven, threshold)?;
        let is_complete = match threshold > proven {
            true => search.run(&rules, budget, before + 8 * last_work + 1)?,
            false => {
                search.share(&rules, budget, &roots, last_work)? == Sharing::Done
                    || search.run(&rules, budget, u64::MAX)?
            }
        };
        let work = budget.progress().expanded - before;
        #[cfg(not(bundled))]
        if let Some(first) = unchecked.take_if(|_| search.has_pruned) {
            check_may_follow_from(
                space,
                budget,
                question,
                std::slice::from_ref(first),
                Funds::First,
            )?;
        }
        if !is_complete {
            // It overshot into far more states.
            extra = (threshold - proven) / 4;
        } else if search.best.is_empty() {
            let barely_grew = work < 2 * last_work;
            extra = if barely_grew { (search.least - proven).saturating_mul(2) } else { extra / 2 };
            (proven, last_work) = (search.least, work);
        } else {
            break;
        }
    }
    if search.best.is_empty() && search.has_overflowed {
        return Err(Error::CostOverflow { progress: budget.progress() });
    }
    #[cfg(not(bundled))]
    let has_pruned = search.has_pruned;
    let Some((cost, path)) = search.into_best(budget)? else { return Ok(None) };
    check_bound_along(&path, &cost_of, &lower_bound, |place| place as u32)?;
    #[cfg(not(bundled))]
    if has_pruned {
        check_may_follow_from(space, budget, question, path.states(), Funds::EarnedBy(last_work))?;
    }
    #[cfg(not(bundled))]
    if Y::HAS_CLASSES {
        SymmetryCheck { space, symmetry, question }.check_path(budget, path.states(), last_work)?;
    }
    Ok(Some((cost, path)))
}

impl<S, Y, F, C, B, G> Subtree<Rules<'_, S, Y, F, B, G>> for Deepening<S, Y>
where
    S: Space,
    Y: Classify<S::State>,
    F: Fn(S::Move) -> C,
    C: Cost,
    B: Fn(&S::State) -> u64,
    G: Fn(&S::State) -> bool,
{
    fn split_off(&mut self, budget: &mut Budget) -> Result<Option<Self>, Error> {
        // A long path is not worth a copy for each turn.
        let later = self.waiting.len() / 2;
        if later == 0 || self.waiting[later - 1].depth > LONGEST_SHARED_PATH {
            return Ok(None);
        }
        let (mut other, waiting) =
            (Deepening::new(budget)?, List::copy_of(budget, &self.waiting[..later])?);
        for node in &self.path.nodes()[..waiting[later - 1].depth as usize] {
            other.path.step_onto(budget, node.clone())?;
        }
        self.waiting.drain(..later);
        Ok(Some(Deepening { waiting, proven: self.proven, threshold: self.threshold, ..other }))
    }

    /// Leaves in `best` the cheapest goal within the threshold.
    #[inline(never)]
    fn run(
        &mut self,
        rules: &Rules<S, Y, F, B, G>,
        budget: &mut Budget,
        until: u64,
    ) -> Result<bool, Error> {
        let Rules { space, symmetry, cost_of, lower_bound, is_goal } = rules;
        let (mut threshold, mut least, mut has_pruned) =
            (self.threshold, self.least, self.has_pruned);
        while budget.progress().expanded < until {
            let Some(node) = self.waiting.pop() else { break };
            if node.total > threshold {
                continue;
            }
            let (depth, cost, previous) = (node.depth, node.cost, node.step);
            self.common = self.common.min(depth as usize);
            self.path.step_onto(budget, node)?;
            let Deepening { path, waiting, has_overflowed, .. } = self;
            let mut reals =
                path.nodes().iter().rev().map(|it| Y::real(&it.representative, &it.real));
            let (Some(state), parent) = (reals.next(), reals.next()) else { break };
            if cost <= threshold && is_goal(state) {
                self.keep_path(budget)?;
                if cost <= self.proven {
                    self.waiting.clear();
                }
                threshold = cost.saturating_sub(1);
                continue;
            }
            budget.tick(1)?;
            let (first_child, mut totals, mut refusal) = (waiting.len(), Totals::default(), None);
            space.successors(state, |step, next| {
                if previous.is_some_and(|previous| !space.may_follow(previous, step)) {
                    has_pruned = true;
                    return;
                }
                let cost = totals.add(cost, cost_of(step));
                // The commonest cycle is tested first, which spares the bound.
                if parent == Some(&next) {
                    return;
                }
                let bound = lower_bound(&next);
                let total = cost.saturating_add(bound);
                let overflows = C::IS_WIDE && total == u64::MAX && bound < u64::MAX;
                if total > threshold && total >= least && !overflows {
                    return;
                }
                let (representative, real) = symmetry.split(next);
                let hash = hash_of(&representative) as u32;
                if path.contains(hash, &representative) {
                    return;
                } else if total > threshold {
                    least = least.min(total);
                    *has_overflowed |= overflows;
                    return;
                }
                let (step, depth, sibling) =
                    (Some(step), depth + 1, (waiting.len() - first_child) as u32);
                let child = Node { representative, real, hash, step, cost, total, depth, sibling };
                if let Err(error) = waiting.try_push(budget, child) {
                    refusal = Some(error);
                }
            });
            refusal.map_or(totals.check_signs::<C>(budget), Err)?;
            self.waiting_heap.cover(budget, waiting, Node::heap_bytes)?;
            // The most promising child is taken first, and of equals the earliest.
            // A stable sort would take scratch memory that no limit counts.
            waiting[first_child..].sort_unstable_by_key(Node::priority);
        }
        (self.threshold, self.least, self.has_pruned) = (threshold, least, has_pruned);
        Ok(self.waiting.is_empty())
    }
}

impl<S: Space, Y: Classify<S::State>> Deepening<S, Y> {
    fn new(budget: &mut Budget) -> Result<Self, Error> {
        Ok(Deepening {
            path: Stack::new(budget)?,
            waiting: List::new(),
            waiting_heap: HeapCharge::default(),
            best: List::new(),
            common: 0,
            proven: 0,
            threshold: 0,
            least: u64::MAX,
            has_pruned: false,
            has_overflowed: false,
        })
    }

    fn begin_pass(
        &mut self,
        budget: &mut Budget,
        roots: &[NodeIn<S, Y>],
        proven: u64,
        threshold: u64,
    ) -> Result<(), Error> {
        (self.proven, self.threshold, self.least) = (proven, threshold, u64::MAX);
        self.waiting.clear();
        self.best.clear();
        self.common = 0;
        for root in roots.iter().rev() {
            match root.total <= threshold {
                true => self.waiting.try_push(budget, root.clone())?,
                false => self.least = self.least.min(root.total),
            }
        }
        Ok(())
    }

    /// Makes a pass that has begun on threads. Any goal in it is a cheapest one, so the first ends it.
    fn share<R: Sync>(
        &mut self,
        rules: &R,
        budget: &mut Budget,
        roots: &[NodeIn<S, Y>],
        last_work: u64,
    ) -> Result<Sharing, Error>
    where
        Self: Subtree<R>,
    {
        let Deepening { least, best, has_pruned, has_overflowed, .. } = self;
        let proven = self.proven;
        let whole = |budget: &mut Budget| {
            let mut whole = Deepening::<S, Y>::new(budget)?;
            whole.begin_pass(budget, roots, proven, proven).map(|()| whole)
        };
        share_subtrees(rules, budget, last_work.saturating_mul(4), whole, |part| {
            *least = part.least.min(*least);
            *has_pruned |= part.has_pruned;
            *has_overflowed |= part.has_overflowed;
            if part.best.is_empty() {
                return Continue(());
            }
            *best = part.best;
            Break(())
        })
    }

    #[cold]
    fn keep_path(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let nodes = self.path.nodes();
        self.best.truncate(self.common);
        if self.best.capacity() < nodes.len() {
            let room = nodes.len().max(2 * self.best.capacity());
            self.best.make_room_for_states(budget, room)?;
        }
        self.best.extend_from_slice(&nodes[self.common..]);
        self.common = nodes.len();
        Ok(())
    }

    fn into_best(self, budget: &mut Budget) -> Cheapest<S> {
        let Some(goal) = self.best.last() else { return Ok(None) };
        drop(self.path);
        let mut path = budget.path(self.best.len() as u32 - 1)?;
        for node in self.best.iter() {
            let state = Y::real(&node.representative, &node.real).clone();
            match node.step {
                Some(step) => path.extend_by(step, state),
                None => path.begin_at(state),
            }
        }
        Ok(Some((goal.cost, path)))
    }
}
