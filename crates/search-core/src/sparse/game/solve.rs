//! Decides the nodes of a game's graph, a ply at a time.
//!
//! The first plies are found by reading through all the records: a position with a child among the
//! last ply's losses is a win, and one is a loss when its last child has been struck out as a win.
//! That takes no more memory, suits threads, and shrinks the records as it goes. Once they shrink too
//! slowly, the moves that are left are turned round and followed, which takes linear time at any depth.

use super::GameGraph;
use crate::budget::Budget;
use crate::store::{List, Outcomes, Rows, SharedBits};
use crate::{Error, Outcome};
use std::cmp::Reverse;

const LOSSES: usize = 0;
const WINS: usize = 1;

struct Solver {
    records: List<List<u32>>,
    /// What turns a word of a record into a node.
    offset: u32,
    node_count: usize,
    /// The nodes whose outcomes are given and still to be taken, the soonest last.
    given: List<(u32, Outcome)>,
    outcomes: Outcomes,
    /// Of the ply to be taken next.
    depth: u64,
}

pub(super) fn decide_nodes(
    budget: &mut Budget,
    graph: GameGraph,
    positions: usize,
) -> Result<Outcomes, Error> {
    let GameGraph { records, endings, without_moves } = graph;
    let (offset, node_count) = (endings.len() as u32, endings.len() + positions);
    let outcomes = Outcomes::new(budget, node_count as u64)?;
    let mut given = List::with_room(budget, endings.len() + without_moves.len())?;
    given.extend(
        (0..offset).rev().zip(endings.states().iter().copied()).filter(|it| it.1 != Outcome::Draw),
    );
    given.extend(without_moves.iter().map(|number| (number + offset, Outcome::Loss(0))));
    given.sort_unstable_by_key(|(_, outcome)| Reverse(outcome.depth()));
    drop(without_moves);
    let mut solver = Solver { records, offset, node_count, given, outcomes, depth: 0 };
    let ply = solver.read_records(budget)?;
    solver.follow_moves(budget, ply)?;
    Ok(solver.outcomes)
}

impl Solver {
    /// The next node with a given outcome at the current depth, and whether that is a win.
    fn take_given(&mut self) -> Option<(u32, bool)> {
        let &(node, outcome) =
            self.given.last().filter(|it| it.1.depth().map(u64::from) == Some(self.depth))?;
        self.given.pop().map(|_| (node, outcome.is_win()))
    }

    /// Returns the losses and the wins that it has found for the current depth.
    fn read_records(&mut self, budget: &mut Budget) -> Result<[SharedBits; 2], Error> {
        let words = self.node_count.div_ceil(64);
        let mut sets =
            || Ok::<_, Error>([SharedBits::new(budget, words)?, SharedBits::new(budget, words)?]);
        let (mut ply, mut next) = (sets()?, sets()?);
        let length =
            |records: &[List<u32>]| records.iter().map(|list| list.len() as u64).sum::<u64>();
        let (at_first, mut read) = (length(&self.records), 0);
        loop {
            let left = length(&self.records);
            if left == 0 || read >= budget.tuning.reads_per_move * (at_first - left + at_first / 4)
            {
                return Ok(ply);
            }
            while let Some((node, is_win)) = self.take_given() {
                ply[usize::from(is_win)].insert(node, true);
            }
            read += 4 * words as u64;
            for side in
                [LOSSES, WINS].into_iter().filter(|&side| ply[side].states().next().is_some())
            {
                let depth = self.outcomes.reach(budget, self.depth)?;
                ply[side].states().for_each(|node| self.outcomes.decide(node, depth, side == WINS));
                let threads = &mut vec![(); budget.helpers(left) + 1];
                let (strike, offset) = ([strike::<LOSSES>, strike::<WINS>][side], self.offset);
                budget.share(threads, self.records.iter_mut(), |_, list| {
                    strike(&mut *list, offset, &ply[side], &next[1 - side])
                })?;
                read += left;
            }
            for list in self.records.iter_mut().filter(|list| list.len() < list.capacity() / 2) {
                list.shrink();
            }
            ply.iter_mut().for_each(|set| set.0.fill_with(Default::default));
            std::mem::swap(&mut ply, &mut next);
            self.depth += 1;
        }
    }

    fn follow_moves(&mut self, budget: &mut Budget, found: [SharedBits; 2]) -> Result<(), Error> {
        let (mut ply, mut next, offset) = (List::new(), List::new(), self.offset);
        for (side, set) in found.into_iter().enumerate() {
            set.states().try_for_each(|node| ply.try_push(budget, (node, side == WINS)))?;
        }
        if ply.is_empty() && self.given.is_empty() {
            return Ok(());
        }
        let records = self.records.iter().flat_map(|list| records_in(list));
        let turned = records.clone().flat_map(|(number, children)| {
            children.iter().map(move |child| (child.wrapping_add(offset), number + offset))
        });
        let parents = Rows::sorted(budget, self.node_count, turned)?;
        // Zero for a node that is decided.
        let mut children_left = List::filled(budget, self.node_count, 0)?;
        records.for_each(|(number, children)| {
            children_left[(number + offset) as usize] = children.len() as u32
        });
        self.records.clear();
        loop {
            while let Some(given) = self.take_given() {
                ply.try_push(budget, given)?;
            }
            if ply.is_empty() {
                let Some(soonest) = self.given.last().and_then(|it| it.1.depth()) else {
                    return Ok(());
                };
                self.depth = soonest.into();
                continue;
            }
            let depth = self.outcomes.reach(budget, self.depth)?;
            for (node, is_win) in ply.drain(..) {
                self.outcomes.decide(node, depth, is_win);
                budget.tick(1)?;
                for &parent in parents.of(node) {
                    let left = &mut children_left[parent as usize];
                    if *left > 0 {
                        *left = if is_win { *left - 1 } else { 0 };
                        if *left == 0 {
                            next.try_push(budget, (parent, !is_win))?;
                        }
                    }
                }
            }
            std::mem::swap(&mut ply, &mut next);
            self.depth += 1;
        }
    }
}

/// Each position of a list, with its children.
fn records_in(mut list: &[u32]) -> impl Iterator<Item = (u32, &[u32])> + Clone {
    std::iter::from_fn(move || {
        let [number, count, rest @ ..] = list else { return None };
        let children;
        (children, list) = rest.split_at(*count as usize);
        Some((*number, children))
    })
}

/// Strikes the nodes of `ply`, which are all on one `SIDE`, out of the records. The positions that
/// this decides go to `decided`. Returns the records read.
fn strike<const SIDE: usize>(
    list: &mut Vec<u32>,
    offset: u32,
    ply: &SharedBits,
    decided: &SharedBits,
) -> u64 {
    let (words, mut read, mut kept, mut records) = (&mut list[..], 0, 0, 0);
    while read < words.len() {
        let (number, count, mut end) = (words[read], words[read + 1] as usize, kept + 2);
        for place in read + 2..read + 2 + count {
            let child = words[place];
            words[end] = child;
            end += usize::from(!ply.contains(child.wrapping_add(offset)));
        }
        let left = end - kept - 2;
        if if SIDE == WINS { left == 0 } else { left < count } {
            decided.insert(number + offset, false);
        } else {
            (words[kept], words[kept + 1], kept) = (number, left as u32, end);
        }
        (read, records) = (read + 2 + count, records + 1);
    }
    list.truncate(kept);
    records
}
