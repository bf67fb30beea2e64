//! A depth-first search to one depth, a bufferful at a time.
//!
//! Each level holds a bufferful of states, in the order of their paths. A run of them is expanded into the
//! next buffer, whose states are hashed and their places in a table fetched before any is tested. So the
//! waits for memory overlap, and paths still come in order.

use super::filter::Filter;
use super::Wanted;
use crate::budget::{Budget, Charge};
use crate::sparse::numbering::Numbering;
use crate::sparse::replay::PathIn;
use crate::sparse::subtrees::Subtree;
use crate::sparse::Space;
use crate::store::{spread_hash, List};
use crate::Error;
use std::ops::Range;

/// What becomes of the states of a level.
pub(super) enum Test<'a, T> {
    KeepAll,
    /// Keeps those that have a number in the range.
    KeepNumbered(&'a Numbering<T>, Range<u32>),
    /// Drops those.
    DropNumbered(&'a Numbering<T>, Range<u32>),
    KeepIn(&'a Filter),
    /// Drops all, once they are in the filter. The flag says that no other thread adds to it.
    AddTo(&'a Filter, bool),
}

/// What every part of a descent reads.
pub(super) struct Route<'a, S: Space, F> {
    pub space: &'a S,
    pub roots: &'a [S::State],
    /// The depth of the last level, whose states are goals if any are kept.
    pub length: usize,
    pub test_at: F,
    pub buffer_length: usize,
    pub wanted: Wanted,
}

#[derive(Clone)]
struct Node<T, M> {
    state: T,
    /// The move to it, unless it is a root.
    step: Option<M>,
    parent: u32,
}

#[derive(Clone)]
struct Level {
    /// The nodes that are still to be expanded.
    waiting: Range<usize>,
    /// Where all its nodes end.
    end: usize,
}

/// What a descent has come across.
pub(super) struct Findings<S: Space> {
    pub paths: List<PathIn<S>>,
    /// For the paths themselves.
    pub charge: Charge,
    /// The states that seemed new to a filter.
    pub added: u64,
    /// Whether any state was tested at all.
    pub has_tested: bool,
    /// Whether `may_follow` has turned a move away.
    pub has_pruned: bool,
}

pub(super) struct Descent<S: Space> {
    roots: Range<usize>,
    nodes: List<Node<S::State, S::Move>>,
    levels: List<Level>,
    buffer: List<Node<S::State, S::Move>>,
    hashes: List<u64>,
    pub findings: Findings<S>,
}

impl<S: Space> Findings<S> {
    pub fn new() -> Self {
        Findings {
            paths: List::new(),
            charge: Charge::default(),
            added: 0,
            has_tested: false,
            has_pruned: false,
        }
    }
}

impl<'a, S: Space, F: Fn(usize) -> Test<'a, S::State>> Subtree<Route<'a, S, F>> for Descent<S> {
    #[inline(never)]
    fn run(
        &mut self,
        route: &Route<'a, S, F>,
        budget: &mut Budget,
        until: u64,
    ) -> Result<bool, Error> {
        while budget.progress().expanded < until {
            while self.levels.last().is_some_and(|level| level.waiting.is_empty()) {
                self.levels.pop();
            }
            self.nodes.truncate(self.levels.last().map_or(0, |level| level.end));
            let depth = self.levels.len();
            if depth > route.length {
                self.record_goal(budget, route.wanted)?;
                continue;
            }
            let test = (route.test_at)(depth);
            if depth > 0 {
                self.expand(route, budget, &test)?;
            } else if self.roots.is_empty() {
                return Ok(true);
            } else {
                for root in self.roots.by_ref().take(route.buffer_length) {
                    self.buffer.try_push_state(
                        budget,
                        Node { state: route.roots[root].clone(), step: None, parent: 0 },
                    )?;
                }
            }
            self.sift(budget, &test)?;
        }
        Ok(false)
    }

    fn split_off(&mut self, budget: &mut Budget) -> Result<Option<Self>, Error> {
        if self.roots.len() > 1 {
            return Ok(Some(Descent::new(take_later_half(&mut self.roots))));
        }
        // The deeper a node waits, the sooner it is taken. So the work is cut in the middle one of
        // the levels in use: the later half of that level goes, with all the shallower ones.
        let in_use = (0..self.levels.len()).filter(|&depth| !self.levels[depth].waiting.is_empty());
        let Some(depth) = in_use.clone().nth(in_use.count().saturating_sub(1) / 2) else {
            return Ok(None);
        };
        let mut later = Descent::new(take_all(&mut self.roots));
        later.nodes = List::copy_of(budget, &self.nodes[..self.levels[depth].end])?;
        later.levels = List::copy_of(budget, &self.levels[..=depth])?;
        later.levels[depth].waiting = take_later_half(&mut self.levels[depth].waiting);
        for level in &mut self.levels[..depth] {
            take_all(&mut level.waiting);
        }
        Ok(Some(later))
    }
}

/// Of an odd number, it takes the middle one too.
fn take_later_half(range: &mut Range<usize>) -> Range<usize> {
    let middle = range.start + range.len() / 2;
    middle..std::mem::replace(&mut range.end, middle)
}

fn take_all(range: &mut Range<usize>) -> Range<usize> {
    range.start..std::mem::replace(&mut range.end, range.start)
}

impl<S: Space> Descent<S> {
    pub fn new(roots: Range<usize>) -> Self {
        let (nodes, levels, buffer, hashes) = Default::default();
        Descent { roots, nodes, levels, buffer, hashes, findings: Findings::new() }
    }

    /// Fills the buffer from the last level.
    #[inline(always)]
    fn expand<F>(
        &mut self,
        route: &Route<S, F>,
        budget: &mut Budget,
        test: &Test<S::State>,
    ) -> Result<(), Error> {
        let Some(Level { waiting, .. }) = self.levels.last_mut() else { return Ok(()) };
        let (first, last) = (waiting.start, waiting.end.min(waiting.start + route.buffer_length));
        while waiting.start < last && self.buffer.len() < route.buffer_length {
            let earlier = self.buffer.len();
            let children = push_children(
                route.space,
                &self.nodes,
                waiting.start,
                &mut self.buffer,
                &mut self.findings.has_pruned,
            );
            if earlier + children > self.buffer.len() {
                self.buffer.truncate(earlier);
                self.buffer.make_room_for_states(budget, 2 * (earlier + children))?;
                continue;
            }
            waiting.start += 1;
            // Bytes that have just been stored are slow to read as words, so hashing runs a state behind.
            fetch_ahead(budget, &self.buffer[..earlier], &mut self.hashes, test)?;
        }
        budget.tick((waiting.start - first) as u64)
    }

    /// Makes a level of those of the buffer that pass `test`.
    #[inline(always)]
    fn sift(&mut self, budget: &mut Budget, test: &Test<S::State>) -> Result<(), Error> {
        fetch_ahead(budget, &self.buffer, &mut self.hashes, test)?;
        let Descent { nodes, buffer, hashes, findings, .. } = self;
        let (first, all) = (nodes.len(), buffer.iter().zip(hashes.iter()));
        findings.has_tested |= !hashes.is_empty();
        let mut keep = |(node, _): (&Node<S::State, S::Move>, &u64)| {
            // No shortest path stays in place or goes straight back.
            let parent = node.step.map(|_| &nodes[node.parent as usize]);
            let grandparent = parent.and_then(|it| it.step.map(|_| &nodes[it.parent as usize]));
            match parent.into_iter().chain(grandparent).any(|earlier| earlier.state == node.state) {
                true => Ok(()),
                false => nodes.try_push_state(budget, node.clone()),
            }
        };
        let is_in =
            |exact: &Numbering<_>, range: &Range<u32>, &(node, &hash): &(&Node<_, _>, &u64)| {
                exact.find(hash, &node.state).is_ok_and(|number| range.contains(&number))
            };
        match test {
            Test::KeepAll => buffer.iter().try_for_each(|node| keep((node, &0)))?,
            Test::KeepNumbered(exact, range) => {
                all.filter(|it| is_in(exact, range, it)).try_for_each(keep)?
            }
            Test::DropNumbered(exact, range) => {
                all.filter(|it| !is_in(exact, range, it)).try_for_each(keep)?
            }
            Test::KeepIn(filter) => {
                for (place, _) in hashes.iter().enumerate().filter(|it| filter.may_hold(*it.1)) {
                    keep((&buffer[place], &0))?;
                }
            }
            Test::AddTo(filter, is_alone) => {
                findings.added +=
                    hashes.iter().filter(|&&hash| filter.insert(hash, *is_alone)).count() as u64;
            }
        }
        buffer.clear();
        hashes.clear();
        Error::check_size(nodes.len() as u64)?;
        self.levels.try_push(budget, Level { waiting: first..nodes.len(), end: nodes.len() })
    }

    #[cold]
    fn record_goal(&mut self, budget: &mut Budget, wanted: Wanted) -> Result<(), Error> {
        let length = self.levels.len() - 1;
        let (mut backwards, goal) =
            (List::with_room(budget, length + 1)?, self.levels[length].waiting.next());
        backwards.extend(
            std::iter::successors(goal, |&at| Some(self.nodes[at].parent as usize))
                .take(length + 1),
        );
        let mut path = budget.charged_path(&mut self.findings.charge, length as u32)?;
        for Node { state, step, .. } in backwards.iter().rev().map(|&at| &self.nodes[at]) {
            match *step {
                Some(step) => path.extend_by(step, state.clone()),
                None => path.begin_at(state.clone()),
            }
        }
        if wanted == Wanted::First {
            self.levels.clear();
        }
        self.findings.paths.try_push(budget, path)
    }
}

/// Pushes as many children of a node as `buffer` has room for, and returns how many there are.
#[inline(always)]
fn push_children<S: Space>(
    space: &S,
    nodes: &[Node<S::State, S::Move>],
    parent: usize,
    buffer: &mut Vec<Node<S::State, S::Move>>,
    has_pruned: &mut bool,
) -> usize {
    let (node, mut count) = (&nodes[parent], 0);
    let (previous, mut any_pruned) = (node.step, false);
    space.successors(
        &node.state,
        #[inline(always)]
        |step, state| {
            if previous.map_or(true, |previous| space.may_follow(previous, step)) {
                count += 1;
                if buffer.len() < buffer.capacity() {
                    buffer.push(Node { state, step: Some(step), parent: parent as u32 });
                }
            } else {
                any_pruned = true;
            }
        },
    );
    *has_pruned |= any_pruned;
    count
}

/// Hashes those of `buffer` that have no hash yet, and fetches what `test` will read for them.
#[inline(always)]
fn fetch_ahead<T: Eq + std::hash::Hash + Sync, M>(
    budget: &mut Budget,
    buffer: &[Node<T, M>],
    hashes: &mut List<u64>,
    test: &Test<T>,
) -> Result<(), Error> {
    if hashes.capacity() < buffer.len() {
        hashes.make_room(budget, 2 * buffer.len())?;
    }
    let fresh = buffer[hashes.len()..].iter().map(|node| spread_hash(&node.state));
    match test {
        Test::KeepAll => {}
        Test::KeepNumbered(exact, _) | Test::DropNumbered(exact, _) => {
            hashes.extend(fresh.inspect(|&hash| exact.prefetch(hash)))
        }
        Test::KeepIn(filter) | Test::AddTo(filter, _) => {
            hashes.extend(fresh.inspect(|&hash| filter.prefetch(hash)))
        }
    }
    Ok(())
}
