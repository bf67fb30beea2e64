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

use super::Cheapest;
use crate::budget::Budget;
use crate::check::check_bound_along;
#[cfg(not(bundled))]
use crate::sparse::check::{check_may_follow_from, check_round_starts, Question};
use crate::sparse::rules::check_steady_at;
use crate::sparse::subtrees::{share_subtrees, Sharing, Subtree};
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;
use crate::store::{hash_of, heap_bytes, HeapCharge, List};
use crate::Error;
use std::cmp::Reverse;
use std::hash::Hash;
use std::ops::ControlFlow::{Break, Continue};

const LONGEST_SHARED_PATH: u32 = 1 << 10;

/// A state within the threshold.
#[derive(Clone)]
struct Node<T, R, M> {
    representative: T,
    real: R,
    hash: u32,
    /// The move to it, unless it is a start.
    step: Option<M>,
    cost: u64,
    total: u64,
    /// While it waits, its depth. On the path, one more than the depth of the last state before it
    /// with the same entry in `heads`, or zero.
    link: u32,
}

impl<T: Hash, R: Hash, M> Node<T, R, M> {
    fn heap_bytes(&self) -> u64 {
        heap_bytes(&self.representative) + heap_bytes(&self.real)
    }
}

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
    path: List<NodeIn<S, Y>>,
    /// A chained hash table of the path: one more than a depth, or zero.
    heads: List<u32>,
    waiting: List<NodeIn<S, Y>>,
    /// What the states of those two own.
    heaps: [HeapCharge; 2],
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
}

pub(in crate::sparse) fn deepen<S: Space, Y: Classify<S::State>>(
    (space, symmetry): (&S, &Y),
    budget: &mut Budget,
    starts: impl IntoIterator<Item = S::State>,
    cost_of: impl Fn(S::Move) -> u32 + Sync,
    lower_bound: impl Fn(&S::State) -> u64 + Sync,
    is_goal: impl Fn(&S::State) -> bool + Sync,
) -> Cheapest<S> {
    #[cfg(not(bundled))]
    let wide_cost = |step| cost_of(step).into();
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
            Node { representative, real, hash, step: None, cost: 0, total, link: 0 },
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
    #[cfg(not(bundled))]
    let mut unchecked = first;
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
            check_may_follow_from(space, budget, question, std::slice::from_ref(first), None)?;
        }
        if !is_complete {
            extra = (threshold - proven) / 4;
        } else if search.best.is_empty() {
            extra = if work < 2 * last_work {
                (search.least - proven).saturating_mul(2)
            } else {
                extra / 2
            };
            (proven, last_work) = (search.least, work);
        } else {
            break;
        }
    }
    #[cfg(not(bundled))]
    let has_pruned = search.has_pruned;
    let Some((cost, path)) = search.into_best(budget)? else { return Ok(None) };
    check_bound_along(&path, |step| cost_of(step).into(), &lower_bound)?;
    #[cfg(not(bundled))]
    if has_pruned {
        check_may_follow_from(space, budget, question, path.states(), Some(last_work))?;
    }
    Ok(Some((cost, path)))
}

impl<S, Y, C, B, G> Subtree<Rules<'_, S, Y, C, B, G>> for Deepening<S, Y>
where
    S: Space,
    Y: Classify<S::State>,
    C: Fn(S::Move) -> u32,
    B: Fn(&S::State) -> u64,
    G: Fn(&S::State) -> bool,
{
    fn split_off(&mut self, budget: &mut Budget) -> Result<Option<Self>, Error> {
        // A long path is not worth a copy for each turn.
        let later = self.waiting.len() / 2;
        if later == 0 || self.waiting[later - 1].link > LONGEST_SHARED_PATH {
            return Ok(None);
        }
        let (mut other, waiting) =
            (Deepening::new(budget)?, List::copy_of(budget, &self.waiting[..later])?);
        for (node, depth) in self.path.iter().zip(0..waiting[later - 1].link) {
            other.step_onto(budget, Node { link: depth, ..node.clone() })?;
        }
        self.waiting.drain(..later);
        Ok(Some(Deepening { waiting, proven: self.proven, threshold: self.threshold, ..other }))
    }

    /// Leaves in `best` the cheapest goal within the threshold.
    #[inline(never)]
    fn run(
        &mut self,
        rules: &Rules<S, Y, C, B, G>,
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
            let (depth, cost, previous) = (node.link as usize, node.cost, node.step);
            self.step_onto(budget, node)?;
            let Deepening { path, heads, waiting, .. } = self;
            let real = |depth: usize| {
                path.get(depth).map(|node| Y::real(&node.representative, &node.real))
            };
            let (Some(state), parent) = (real(depth), real(depth.wrapping_sub(1))) else { break };
            if cost <= threshold && is_goal(state) {
                self.keep_path(budget)?;
                if cost <= self.proven {
                    self.waiting.clear();
                }
                threshold = cost.saturating_sub(1);
                continue;
            }
            budget.tick(1)?;
            let (first_child, mut refusal) = (waiting.len(), None);
            space.successors(state, |step, next| {
                // The commonest way round a circle is tested first, and spares the bound.
                if previous.is_some_and(|previous| !space.may_follow(previous, step)) {
                    has_pruned = true;
                    return;
                } else if parent == Some(&next) {
                    return;
                }
                let cost = cost + u64::from(cost_of(step));
                let total = cost.saturating_add(lower_bound(&next));
                if total > threshold && total >= least {
                    return;
                }
                let (representative, real) = symmetry.split(next);
                let hash = hash_of(&representative) as u32;
                let mut link = heads[hash as usize & (heads.len() - 1)];
                while let Some(node) = path.get((link as usize).wrapping_sub(1)) {
                    if node.hash == hash && node.representative == representative {
                        return;
                    }
                    link = node.link;
                }
                if total > threshold {
                    least = total;
                    return;
                }
                let child = Node {
                    representative,
                    real,
                    hash,
                    step: Some(step),
                    cost,
                    total,
                    link: (waiting.len() - first_child) as u32,
                };
                if let Err(error) = waiting.try_push(budget, child) {
                    refusal = Some(error);
                }
            });
            refusal.map_or(Ok(()), Err)?;
            self.heaps[0].cover(budget, path, Node::heap_bytes)?;
            self.heaps[1].cover(budget, waiting, Node::heap_bytes)?;
            // The most promising child is taken first, and of equals the earliest.
            // A stable sort would take scratch memory that no limit counts.
            let children = &mut waiting[first_child..];
            children.sort_unstable_by_key(|child| Reverse((child.total, child.link)));
            children.iter_mut().for_each(|child| child.link = depth as u32 + 1);
        }
        (self.threshold, self.least, self.has_pruned) = (threshold, least, has_pruned);
        Ok(self.waiting.is_empty())
    }
}

impl<S: Space, Y: Classify<S::State>> Deepening<S, Y> {
    fn new(budget: &mut Budget) -> Result<Self, Error> {
        let ((path, waiting, best), heads) = (Default::default(), List::filled(budget, 1024, 0)?);
        Ok(Deepening {
            path,
            heads,
            waiting,
            best,
            heaps: Default::default(),
            common: 0,
            proven: 0,
            threshold: 0,
            least: u64::MAX,
            has_pruned: false,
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
        let Deepening { least, best, has_pruned, .. } = self;
        let proven = self.proven;
        let whole = |budget: &mut Budget| {
            let mut whole = Deepening::<S, Y>::new(budget)?;
            whole.begin_pass(budget, roots, proven, proven).map(|()| whole)
        };
        share_subtrees(rules, budget, last_work.saturating_mul(4), whole, |part| {
            *least = part.least.min(*least);
            *has_pruned |= part.has_pruned;
            if part.best.is_empty() {
                return Continue(());
            }
            *best = part.best;
            Break(())
        })
    }

    /// Backs up to the parent of `node`, and puts it on the path.
    #[inline(always)]
    fn step_onto(&mut self, budget: &mut Budget, mut node: NodeIn<S, Y>) -> Result<(), Error> {
        let (depth, mask) = (node.link as usize, self.heads.len() - 1);
        for left in self.path[depth..].iter().rev() {
            self.heads[left.hash as usize & mask] = left.link;
        }
        self.path.truncate(depth);
        self.common = self.common.min(depth);
        node.link = std::mem::replace(&mut self.heads[node.hash as usize & mask], depth as u32 + 1);
        self.path.try_push(budget, node)?;
        if depth > mask / 4 {
            self.enlarge_heads(budget)?;
        }
        Ok(())
    }

    #[cold]
    fn enlarge_heads(&mut self, budget: &mut Budget) -> Result<(), Error> {
        Error::check_size(self.heads.len() as u64 * 2)?;
        let length = self.heads.len() * 2;
        self.heads.clear();
        self.heads.try_resize(budget, length, 0)?;
        for (node, link) in self.path.iter_mut().zip(1..) {
            node.link = std::mem::replace(&mut self.heads[node.hash as usize & (length - 1)], link);
        }
        Ok(())
    }

    #[cold]
    fn keep_path(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.best.truncate(self.common);
        if self.best.capacity() < self.path.len() {
            let room = self.path.len().max(2 * self.best.capacity());
            self.best.make_room_for_states(budget, room)?;
        }
        self.best.extend_from_slice(&self.path[self.common..]);
        self.common = self.path.len();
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
