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

/// Checks near each of `states`: with the first calls, or else with those that some `work` earns.
pub(in crate::sparse) fn check_may_follow_from<S: Space>(
    space: &S,
    budget: &mut Budget,
    question: &Question<S>,
    states: &[S::State],
    work: Option<u64>,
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
    match work {
        None => budget.check_first(Promise::MayFollow, 100, |calls, _| check(calls)),
        Some(work) => budget.check_sample(Promise::MayFollow, work, check),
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
            if (question.lower_bound)(&next) == u64::MAX {
                continue;
            }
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
    // The moves of a goal are not known, so of the states that cost as much, only a goal is judged.
    let goal = nodes.iter().position(|node| node.is_goal);
    let goal_cost = goal.map_or(known_below, |goal| nodes[goal].cost);
    // One that ties with a goal and was left unexpanded may be a goal too.
    let may_be_goal =
        |node: &Node<_>| node.cost == goal_cost && (node.is_goal || node.edges.is_empty());
    let is_solved = goal_cost >= known_below
        || nodes.iter().any(|node| node.has_allowed_path && may_be_goal(node));
    let missed = nodes.iter().position(|node| node.cost < goal_cost && !node.has_allowed_path);
    match missed.or(goal.filter(|_| !is_solved)) {
        Some(state) => Err(Error::BadRules { state: state as u32, fault: Fault::NoAllowedPath }),
        None => Ok(()),
    }
}
