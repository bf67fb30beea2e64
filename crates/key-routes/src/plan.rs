//! A question to its answer: the methods in turn, and the hand-overs between them.

use crate::flooder::Flooder;
use crate::hand_over::{Attempt, HandOver};
use crate::legs::Legs;
use crate::memory::Memory;
use crate::precedence::Precedence;
use crate::state::{legs_of, LARGE_TEAM, SMALL_TEAM};
use crate::stops::Stops;
use crate::subsets::Subsets;
use crate::walkers::{Moves, Walkers, FREE_WORK};
use crate::{Graph, Leg, Limits, Method, Puzzle, Shortage};
use search_core::Count;

/// The work that any plan does for each stop before the exit.
const SET_UP_WORK: u64 = 16;

/// What is asked. All but the first are for one walker and an exit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// A shortest route.
    AnyRoute,
    /// The first shortest route, in the graph's order of walks.
    FirstRoute,
    /// That, and the number of shortest routes.
    Count,
}

/// The answer to a [`Question`].
pub struct Plan {
    /// In the order in which they are walked.
    pub legs: Vec<Leg>,
    /// If it was asked for.
    pub count: Option<Count>,
    /// The method that answered.
    pub method: Method,
}

/// How a plan ends, unless it fails.
pub enum Outcome {
    /// With an answer.
    Planned(Plan),
    /// With the caller's own method still to run; see [`Limits::fallback_work`].
    HandOver,
}

/// Answers `question`.
pub fn plan<G: Graph>(
    puzzle: &Puzzle<G>,
    question: Question,
    limits: &Limits,
) -> Result<Outcome, Shortage> {
    let attempt = plan_within_limits(puzzle, question, limits);
    Ok(match Attempt::within_allowance(attempt, limits.fallback_work)? {
        Attempt::Done(plan) => Outcome::Planned(plan),
        Attempt::HandOver(_) => Outcome::HandOver,
    })
}

fn plan_within_limits<G: Graph>(
    puzzle: &Puzzle<G>,
    question: Question,
    limits: &Limits,
) -> Result<Attempt<Plan>, Shortage> {
    let graph = puzzle.graph;
    let mut memory = Memory { left: limits.memory };
    let stops = &Stops::new(puzzle, &mut memory)?;
    let unshared_memory = memory;
    let mut flooder = Flooder::new(graph, stops, limits, &mut memory);
    flooder.add_work(SET_UP_WORK * stops.exit as u64);
    if flooder.is_past_fallback() {
        return Ok(Attempt::HandOver(HandOver::Fallback));
    }
    let Attempt::Done(precedence) = Precedence::find(stops, &mut flooder)? else {
        return Ok(Attempt::HandOver(HandOver::Fallback));
    };
    let mut subsets = None;
    if stops.walkers > 1
        && limits.fallback_work.is_none()
        && matches!(limits.method, None | Some(Method::Subsets))
    {
        subsets = Subsets::prepare(graph, stops, &precedence, limits, unshared_memory)?;
    }
    if let Some(subsets) = &subsets {
        flooder.fallback_work = Some(work_before(subsets, stops, limits));
    }
    let fallback_work = flooder.fallback_work;
    let attempt = plan_by_search(graph, stops, precedence, flooder, question, limits, memory);
    match (Attempt::within_allowance(attempt, fallback_work)?, subsets) {
        (Attempt::HandOver(_), Some(subsets)) => {
            let legs = legs_of(&subsets.solve()?, stops)?;
            Ok(Attempt::Done(Plan { legs, count: None, method: Method::Subsets }))
        }
        (attempt, _) => Ok(attempt),
    }
}

/// The work that the search over legs may do before `subsets` takes over.
fn work_before(subsets: &Subsets<impl Graph>, stops: &Stops, limits: &Limits) -> u64 {
    // At best, that search floods from each key for its bound and again to leave it, and from each
    // walker of a small team. A large one answers only one call.
    let start_floods = if stops.walkers > SMALL_TEAM { 1 } else { stops.walkers as u64 };
    let fewest_floods = 2 * u64::from(stops.keys.count()) + start_floods;
    if limits.method == Some(Method::Subsets) {
        0
    } else if subsets.floods() <= fewest_floods {
        FREE_WORK
    } else {
        subsets.work().max(FREE_WORK)
    }
}

/// By A*. All its memory is given back when it ends.
fn plan_by_search<'a, G: Graph>(
    graph: &G,
    stops: &'a Stops,
    precedence: Precedence,
    flooder: Flooder<'a, G>,
    question: Question,
    limits: &'a Limits,
    mut memory: Memory,
) -> Result<Attempt<Plan>, Shortage> {
    if flooder.is_past_fallback() {
        return Ok(Attempt::HandOver(HandOver::Fallback));
    }
    let legs = &mut Legs::new(stops, precedence, flooder, &mut memory)?;
    match stops.walkers {
        1 => plan_alone(graph, legs, question, limits, memory),
        2..=SMALL_TEAM => plan_for_team::<G, SMALL_TEAM>(legs, limits, memory),
        _ => plan_for_team::<G, LARGE_TEAM>(legs, limits, memory),
    }
}

/// By legs, and then by links if the legs hand over to those.
fn plan_alone<'a, G: Graph>(
    graph: &G,
    legs: &mut Legs<'a, G>,
    question: Question,
    limits: &'a Limits,
    memory: Memory,
) -> Result<Attempt<Plan>, Shortage> {
    let is_forced = limits.method == Some(Method::Links) && legs.flooder.links().is_some();
    let mut moves = if is_forced { Moves::Links } else { Moves::EveryLegAtFirst };
    loop {
        let attempt = match Walkers::new(legs, moves, limits, memory)? {
            Attempt::Done(walker) => answer(walker, graph, question)?,
            Attempt::HandOver(to) => Attempt::HandOver(to),
        };
        match attempt {
            Attempt::HandOver(HandOver::Links) => moves = Moves::Links,
            _ => return Ok(attempt),
        }
    }
}

fn answer<G: Graph>(
    mut walker: Walkers<G, 1>,
    graph: &G,
    question: Question,
) -> Result<Attempt<Plan>, Shortage> {
    let mut count = None;
    let route = match question {
        Question::AnyRoute => walker.shortest()?.try_map(|moves| legs_of(&moves, walker.stops))?,
        Question::FirstRoute if walker.moves != Moves::Links => walker.first_route(graph)?,
        Question::FirstRoute | Question::Count => {
            let all = match walker.all_routes()? {
                Attempt::Done(all) => all,
                Attempt::HandOver(to) => return Ok(Attempt::HandOver(to)),
            };
            if question == Question::Count {
                count = Some(walker.count(graph, &all)?);
            }
            Attempt::Done(walker.first_of_all(graph, &all)?)
        }
    };
    Ok(route.map(|legs| Plan { legs, count, method: method_of(&walker) }))
}

fn plan_for_team<'a, G: Graph, const N: usize>(
    legs: &mut Legs<'a, G>,
    limits: &'a Limits,
    memory: Memory,
) -> Result<Attempt<Plan>, Shortage> {
    let mut team = match Walkers::<G, N>::new(legs, Moves::EveryLegAtFirst, limits, memory)? {
        Attempt::Done(team) => team,
        Attempt::HandOver(to) => return Ok(Attempt::HandOver(to)),
    };
    let route = team.shortest_for_team()?.try_map(|moves| legs_of(&moves, team.stops))?;
    Ok(route.map(|legs| Plan { legs, count: None, method: method_of(&team) }))
}

fn method_of<G: Graph, const N: usize>(walkers: &Walkers<G, N>) -> Method {
    if walkers.moves == Moves::Links {
        Method::Links
    } else if walkers.legs().flooder.links().is_some() {
        Method::LegsOverLinks
    } else {
        Method::Legs
    }
}
