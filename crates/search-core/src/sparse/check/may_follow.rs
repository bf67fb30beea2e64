//! The promise that `may_follow` leaves a cheapest path to every state.
//!
//! A small Dijkstra's search finds the cheapest paths near a state, with no regard to the rule. A move
//! on one of them is *allowed* if it leaves that state, or may follow an allowed move. Each state
//! whose cheapest paths are all known must be entered by an allowed move.

use super::{Measure, Question};
use crate::budget::{Budget, Calls, Promise};
use crate::check::states_to_hold;
use crate::sparse::numbering::Numbering;
use crate::sparse::Space;
use crate::{Error, Fault};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

struct Edge<M> {
    step: M,
    to: u32,
    /// From the first state, by way of this move.
    cost: u64,
    is_allowed: bool,
}

struct Node<M> {
    cost: u64,
    edges: Vec<Edge<M>>,
    is_goal: bool,
    has_allowed_path: bool,
}

/// Where a check gets its calls from.
#[derive(Clone, Copy)]
pub(in crate::sparse) enum Funds {
    /// Those that a `Search` begins with.
    First,
    /// Those that so many expanded states earn.
    EarnedBy(u64),
}

/// Checks near each of `states`.
pub(in crate::sparse) fn check_may_follow_from<S: Space>(
    space: &S,
    budget: &mut Budget,
    question: &Question<S>,
    states: &[S::State],
    funds: Funds,
) -> Result<(), Error> {
    let Some(first) = states.first() else { return Ok(()) };
    let (most, highest) = (states_to_hold(budget.spare(), first), question.highest_cost(budget));
    let check = |calls: &mut Calls| {
        for (place, state) in states.iter().enumerate() {
            let share = calls.left() / (states.len() - place).min(4) as u64;
            let (nodes, known_below) =
                explore(space, question, calls, state, (most, share, highest))?;
            judge(space, nodes, known_below)?;
        }
        Ok(())
    };
    match funds {
        Funds::First => budget.check_first(Promise::MayFollow, 100, |calls, _| check(calls)),
        Funds::EarnedBy(work) => budget.check_sample(Promise::MayFollow, work, check),
    }
}

/// The states met, and the cost below which all their cheapest paths are known.
type Explored<M> = (Vec<Node<M>>, u64);

fn explore<S: Space>(
    space: &S,
    question: &Question<S>,
    calls: &mut Calls,
    first: &S::State,
    (most_states, most_calls, mut highest): (usize, u64, u64),
) -> Result<Explored<S::Move>, Error> {
    let (scratch, mut states) = (&mut Budget::default(), Numbering::new());
    let node_at = |cost| Node { cost, edges: Vec::new(), is_goal: false, has_allowed_path: false };
    states.insert(scratch, first.clone())?;
    let (mut nodes, mut waiting) = (vec![node_at(0)], BinaryHeap::from([Reverse((0, 0))]));
    let least_move = u64::from(!matches!(question.measure, Measure::Cost(_)));
    // A state that is left unexpanded may have a move to any that costs this much more.
    let known_below =
        |cost: u64, highest: u64| cost.saturating_add(least_move).min(highest.saturating_add(1));
    let last_call = calls.left() - most_calls;
    while let Some(Reverse((cost, number))) = waiting.pop() {
        if cost > nodes[number].cost {
            continue;
        } else if cost > highest || calls.left() <= last_call {
            return Ok((nodes, known_below(cost, highest)));
        } else if (question.lower_bound)(&states.states()[number]) == u64::MAX {
            // Its moves may not be asked for, and the only allowed path to a state may take one.
            return Ok((nodes, known_below(cost, highest)));
        } else if question.stop_at(&states.states()[number]).is_some() {
            (nodes[number].is_goal, highest) = (true, cost);
            continue;
        }
        let (mut moves, mut count) = (Vec::new(), 0);
        space.successors(&states.states()[number], |step, next| {
            count += 1;
            if states.len() + count <= most_states {
                moves.push((step, next));
            }
        });
        calls.spend(count);
        if moves.len() < count {
            return Ok((nodes, known_below(cost, highest)));
        }
        for (step, next) in moves {
            let cost = cost.saturating_add(question.cost_of(step));
            let to = states.number_or_add(scratch, next)?;
            nodes.resize_with(states.len(), || node_at(u64::MAX));
            nodes[number].edges.push(Edge { step, to, cost, is_allowed: false });
            if cost < nodes[to as usize].cost {
                nodes[to as usize].cost = cost;
                waiting.push(Reverse((cost, to as usize)));
            }
        }
    }
    Ok((nodes, highest.saturating_add(1)))
}

fn judge<S: Space>(
    space: &S,
    mut nodes: Vec<Node<S::Move>>,
    known_below: u64,
) -> Result<(), Error> {
    let mut arrivals = vec![(0, None)];
    while let Some((number, previous)) = arrivals.pop() {
        nodes[number].has_allowed_path = true;
        let mut edges = std::mem::take(&mut nodes[number].edges);
        for edge in &mut edges {
            let is_cheapest = edge.cost == nodes[edge.to as usize].cost;
            let may_follow =
                || previous.is_none_or(|previous| space.may_follow(previous, edge.step));
            if !edge.is_allowed && is_cheapest && may_follow() {
                edge.is_allowed = true;
                arrivals.push((edge.to as usize, Some(edge.step)));
            }
        }
        nodes[number].edges = edges;
    }
    // The moves of a goal are not known, so only the states that are cheaper are judged one by one.
    let goal = nodes.iter().position(|node| node.is_goal);
    let judged_below = goal.map_or(known_below, |goal| nodes[goal].cost.min(known_below));
    let missed = nodes.iter().position(|node| node.cost < judged_below && !node.has_allowed_path);
    // Of the nearest goals, one must be allowed. A state that ties and was not expanded may be one.
    let is_solved = |goal: usize| {
        let ties = nodes.iter().filter(|node| node.cost == nodes[goal].cost);
        ties.filter(|node| node.edges.is_empty()).any(|node| node.has_allowed_path)
    };
    let missed_goal = goal.filter(|&goal| nodes[goal].cost < known_below && !is_solved(goal));
    match missed.or(missed_goal) {
        Some(state) => Err(Error::BadRules { state: state as u32, fault: Fault::NoAllowedPath }),
        None => Ok(()),
    }
}
