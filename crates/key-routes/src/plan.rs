//! A question to its answer, by whichever method is left standing.

use crate::legs::Legs;
use crate::limits::{Halt, Moves, Room};
use crate::routes::leg_of;
use crate::stops::Stops;
use crate::walkers::{Move, Walkers};
use crate::{Features, Graph, Keys, Leg, Limits, Method, Puzzle, Shortage};
use search_core::Count;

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
    match attempt(puzzle, question, limits) {
        Ok(plan) => Ok(Outcome::Planned(plan)),
        Err(Halt::HandOver | Halt::Switch(_)) => Ok(Outcome::HandOver),
        Err(Halt::Short(Shortage::PastLimit(_))) if limits.fallback_work.is_some() => {
            Ok(Outcome::HandOver)
        }
        Err(Halt::Short(shortage)) => Err(shortage),
    }
}

fn attempt<G: Graph>(
    puzzle: &Puzzle<G>,
    question: Question,
    limits: &Limits,
) -> Result<Plan, Halt> {
    let (graph, mut room) = (puzzle.graph, Room(limits.memory));
    let stops = Stops::new(puzzle, &mut room)?;
    let mut legs = Legs::new(graph, &stops, limits, &mut room)?;
    let is_linked = limits.method == Some(Method::Links) && legs.survey.links().is_some();
    let mut moves = if is_linked && stops.walkers == 1 { Moves::Links } else { Moves::LegsAtFirst };
    let (route, count) = loop {
        // As many walkers as there are keys are the most that can move.
        let answer = match stops.walkers {
            1 => Walkers::<G, 1>::new(&mut legs, moves, limits, room)?.answer(graph, question),
            2..=4 => Walkers::<G, 4>::new(&mut legs, moves, limits, room)?.best_of_many(),
            _ => Walkers::<G, 26>::new(&mut legs, moves, limits, room)?.best_of_many(),
        };
        match answer {
            Err(Halt::Switch(_)) => moves = Moves::Links,
            answer => break answer?,
        }
    };
    let method = match (moves, legs.survey.links()) {
        (Moves::Links, _) => Method::Links,
        (_, Some(_)) => Method::LegsOverLinks,
        (_, None) => Method::Legs,
    };
    Ok(Plan { legs: route, count, method })
}

type Answer = Result<(Vec<Leg>, Option<Count>), Halt>;

impl<G: Graph> Walkers<'_, '_, G, 1> {
    fn answer(mut self, graph: &G, question: Question) -> Answer {
        if question == Question::AnyRoute {
            return self.best().map(|moves| (self.route_of(moves), None));
        }
        let lists_all = question == Question::Count || self.moves == Moves::Links;
        let all = lists_all.then(|| self.all_routes()).transpose()?;
        let counted = all.as_ref().filter(|_| question == Question::Count);
        let count = counted.map(|all| self.count(graph, all)).transpose()?;
        Ok((self.first_route(graph, all.as_ref())?, count))
    }
}

impl<G: Graph, const N: usize> Walkers<'_, '_, G, N> {
    fn route_of(&self, moves: Vec<Move>) -> Vec<Leg> {
        let legs = moves.into_iter().scan(Keys::NONE, |held, step| {
            let doors = std::mem::replace(held, held.with(self.stops.gives(step.to)));
            Some(leg_of(self.stops, step, Features::past(doors, self.stops.keys)))
        });
        legs.collect()
    }

    /// A door that no key is behind seldom lengthens a leg, but keeps walkers from going in turn. So
    /// this first tries with such doors open, which can only shorten a solution. Until the other doors
    /// are open too, it saves nothing. So those must be few, and it must not lead into new parts.
    fn best_of_many(mut self) -> Answer {
        let (before, doors) = (self.legs().precedence.before, self.stops.with_doors);
        self.unlocked = before.into_iter().fold(doors, Keys::without);
        let others = doors.among(self.stops.keys).without(self.unlocked);
        if self.unlocked.among(self.bound.shared()).0.count_ones() > others.0.count_ones()
            && (others == Keys::NONE || self.legs().reaches_all_through(others)?)
        {
            let hopeful = self.best()?;
            if let Some(moves) = self.past_real_doors(hopeful)? {
                return Ok((self.route_of(moves), None));
            }
        }
        self.unlocked = Keys::NONE;
        self.best().map(|moves| (self.route_of(moves), None))
    }

    /// The same moves, in an order in which no shut door makes one longer.
    fn past_real_doors(&self, mut left: Vec<Move>) -> Result<Option<Vec<Move>>, Halt> {
        let (mut taken, mut keys, mut next) = (Vec::new(), Keys::NONE, 0);
        while let Some(&step) = left.get(next) {
            let mut real = vec![(0, step.to)];
            self.legs().between(step.from, keys, &mut real)?;
            if real == [(step.length, step.to)]
                && left.iter().all(|earlier| earlier.to != step.from)
            {
                taken.push(left.remove(next));
                (keys, next) = (keys.with(self.stops.gives(step.to)), 0);
            } else {
                next += 1;
            }
        }
        Ok(left.is_empty().then_some(taken))
    }
}
