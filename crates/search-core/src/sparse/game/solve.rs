//! Decides the nodes of a game's graph, a ply at a time.
//!
//! The first plies are found by reading through all the records: a position with a child among the
//! last ply's losses is a win, and one is a loss when its last child has been struck out as a win.
//! That takes no more memory, suits threads, and shrinks the records as it goes. Once they shrink too
//! slowly, the moves that are left are turned round and followed, which takes linear time at any depth.

use super::records::{FirstPosition, Link, Records};
use super::GameGraph;
use crate::budget::Budget;
use crate::store::{List, Outcomes, Rows, SharedBits, Side};
use crate::{Error, Outcome};
use std::cmp::Reverse;

struct Solver {
    records: List<Records>,
    first: FirstPosition,
    node_count: usize,
    /// The nodes whose outcomes are given and still to be taken, the soonest last.
    given: List<(u32, Outcome)>,
    outcomes: Outcomes,
    /// Of the ply to be taken next.
    depth: u64,
}

/// The nodes that are decided at one depth.
struct Ply {
    losses: SharedBits,
    wins: SharedBits,
}

impl Ply {
    #[inline]
    fn new(budget: &mut Budget, words: usize) -> Result<Ply, Error> {
        Ok(Ply { losses: SharedBits::new(budget, words)?, wins: SharedBits::new(budget, words)? })
    }

    fn clear(&mut self) {
        self.losses.0.fill_with(Default::default);
        self.wins.0.fill_with(Default::default);
    }
}

#[inline]
pub(super) fn decide_nodes(
    budget: &mut Budget,
    graph: GameGraph,
    positions: usize,
) -> Result<Outcomes, Error> {
    let GameGraph { records, endings, without_moves } = graph;
    let (first, node_count) = (FirstPosition(endings.len() as u32), endings.len() + positions);
    let outcomes = Outcomes::new(budget, node_count as u64)?;
    let mut given = List::with_room(budget, endings.len() + without_moves.len())?;
    for (&ending, number) in endings.states().iter().zip(0..) {
        if ending != Outcome::Draw {
            given.push((first.node_of(Link::to_ending(number)), ending));
        }
    }
    given.extend(without_moves.iter().map(|&it| (first.node_of_position(it), Outcome::Loss(0))));
    given.sort_unstable_by_key(|(_, outcome)| Reverse(outcome.depth()));
    drop(without_moves);
    let mut solver = Solver { records, first, node_count, given, outcomes, depth: 0 };
    let ply = solver.read_records(budget)?;
    solver.follow_moves(budget, ply)?;
    Ok(solver.outcomes)
}

impl Solver {
    /// The next node with a given outcome at the current depth, and whether that is a win.
    #[inline]
    fn take_given(&mut self) -> Option<(u32, bool)> {
        let &(node, outcome) =
            self.given.last().filter(|it| it.1.depth().map(u64::from) == Some(self.depth))?;
        self.given.pop();
        Some((node, outcome.is_win()))
    }

    fn word_count(&self) -> u64 {
        self.records.iter().map(|list| list.word_count() as u64).sum()
    }

    /// Decides plies for as long as that pays, and returns what it has found of the next.
    #[inline]
    fn read_records(&mut self, budget: &mut Budget) -> Result<Ply, Error> {
        let words = self.node_count.div_ceil(64);
        let (mut ply, mut next) = (Ply::new(budget, words)?, Ply::new(budget, words)?);
        let (at_first, mut read) = (self.word_count(), 0);
        loop {
            let left = self.word_count();
            // Reading pays while it strikes out a fair share of what it reads, with credit for the first plies.
            let allowed = budget.tuning.reads_per_move * (at_first - left + at_first / 4);
            if left == 0 || read >= allowed {
                return Ok(ply);
            }
            while let Some((node, is_win)) = self.take_given() {
                let side = if is_win { &ply.wins } else { &ply.losses };
                side.insert(node, true);
            }
            read += 4 * words as u64;
            let sides =
                [(Side::Losses, &ply.losses, &next.wins), (Side::Wins, &ply.wins, &next.losses)];
            for (side, nodes, decided) in sides {
                if nodes.states().next().is_none() {
                    continue;
                }
                let (depth, first) = (self.outcomes.reach(budget, self.depth)?, self.first);
                nodes
                    .states()
                    .for_each(|node| self.outcomes.decide(node, depth, side == Side::Wins));
                let threads = &mut vec![(); budget.helpers(left) + 1];
                budget.share(threads, self.records.iter_mut(), |_, list| {
                    list.strike(side, first, nodes, decided)
                })?;
                read += left;
            }
            self.records.iter_mut().for_each(Records::shrink);
            ply.clear();
            std::mem::swap(&mut ply, &mut next);
            self.depth += 1;
        }
    }

    #[inline]
    fn follow_moves(&mut self, budget: &mut Budget, found: Ply) -> Result<(), Error> {
        let (mut ply, mut next, first) = (List::new(), List::new(), self.first);
        for (nodes, is_win) in [(found.losses, false), (found.wins, true)] {
            nodes.states().try_for_each(|node| ply.try_push(budget, (node, is_win)))?;
        }
        if ply.is_empty() && self.given.is_empty() {
            return Ok(());
        }
        let records = self.records.iter().flat_map(Records::iter);
        let turned = records.clone().flat_map(|record| {
            let parent = first.node_of_position(record.position);
            record.children().map(move |child| (first.node_of(child), parent))
        });
        let parents = Rows::sorted(budget, self.node_count, turned)?;
        // Zero for a node that is decided.
        let mut children_left = List::filled(budget, self.node_count, 0)?;
        for record in records {
            let node = first.node_of_position(record.position);
            children_left[node as usize] = record.children().len() as u32;
        }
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
