//! Every shortest route through a contracted maze, turned back into steps.
//!
//! A walk splits in one way only into pieces between landmarks, and in a shortest walk each piece
//! is a leg. So the routes are counted by multiplying the legs' own counts. No leg from a landmark
//! begins with another, so the earliest route takes the earliest leg that stays on a shortest one.

use crate::landmarks::Landmarks;
use crate::space::Quest;
use crate::Direction;
use judge_io::{reserve, Effort, Failure};
use search_core::{Count, Space};
use std::collections::hash_map::{Entry, HashMap};
use std::ops::ControlFlow;

pub(crate) struct Ties<'a> {
    quest: &'a Quest<Landmarks<'a>>,
    /// The states on a shortest route, with the moves made before each.
    moves_to: HashMap<u32, u64>,
    /// The same states, the goals first.
    backwards: Vec<u32>,
}

impl<'a> Ties<'a> {
    pub fn find(quest: &'a Quest<Landmarks<'a>>, effort: &Effort) -> Result<Self, Failure> {
        let (mut settled, mut fewest, mut room) = (Vec::new(), u64::MAX, Ok(()));
        effort.ask(&mut effort.search(quest), |search| {
            search.visit_by_cost(
                [quest.start],
                |length| length,
                |state, moves| {
                    room = reserve(&mut settled, 1);
                    if moves > fewest || room.is_err() {
                        return ControlFlow::Break(());
                    }
                    if quest.is_goal(state) {
                        fewest = moves;
                    }
                    settled.push((state, moves));
                    ControlFlow::Continue(())
                },
            )
        })?;
        room?;
        let mut ties = Ties { quest, moves_to: HashMap::new(), backwards: Vec::new() };
        for (state, moves) in settled.into_iter().rev() {
            if quest.is_goal(state) || !ties.onward(state, moves).is_empty() {
                ties.moves_to.insert(state, moves);
                ties.backwards.push(state);
            }
        }
        Ok(ties)
    }

    /// The next states on a shortest route that is at `state` after `moves`.
    fn onward(&self, state: u32, moves: u64) -> Vec<u32> {
        let mut onward = Vec::new();
        self.quest.successors(state, |length, next| {
            onward.extend(
                (self.moves_to.get(&next) == Some(&(moves + u64::from(length)))).then_some(next),
            );
        });
        onward
    }

    fn place(&self, state: u32) -> u32 {
        self.quest.radix.unpack(state)[1]
    }

    /// The first route in the order U, R, D, L.
    pub fn earliest(&self, effort: &Effort) -> Result<Vec<Direction>, Failure> {
        let landmarks = &self.quest.terrain;
        let mut search = effort.search(&landmarks.floor);
        let (mut route, mut state) = (Vec::new(), self.quest.start);
        while !self.quest.is_goal(state) {
            // These legs are of several lengths, so each needs a search of its own.
            let first_steps: Vec<_> =
                landmarks.floor.first_steps(landmarks.cells[self.place(state) as usize]).collect();
            let mut legs = Vec::new();
            for next in self.onward(state, route.len() as u64) {
                let (starts, to) = (first_steps.iter().map(|&(_, cell)| cell), self.place(next));
                let path = effort.ask(&mut search, |search| {
                    search.path(starts, |cell| landmarks.ends_on(to, cell))
                })?;
                let path = path.expect("a leg can be walked");
                let first = first_steps.iter().filter(|&&(_, cell)| cell == path.states()[0]);
                let steps: Vec<_> =
                    first.map(|(direction, _)| direction).chain(path.moves()).copied().collect();
                legs.push((steps, next));
            }
            let (steps, next) = legs.into_iter().min().expect("a shortest route goes on");
            route.extend(steps);
            state = next;
        }
        Ok(route)
    }

    /// The number of routes.
    pub fn multiplied_out(&self, effort: &Effort) -> Result<Count, Failure> {
        let landmarks = &self.quest.terrain;
        let mut search = effort.search(&landmarks.floor);
        let (mut leg_counts, mut counts) = (HashMap::new(), HashMap::new());
        for &state in &self.backwards {
            let mut count = Count::from(u128::from(self.quest.is_goal(state)));
            for next in self.onward(state, self.moves_to[&state]) {
                let (from, to) = (self.place(state), self.place(next));
                let leg_count = match leg_counts.entry((from, to)) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(unknown) => {
                        *unknown.insert(effort.ask(&mut search, |search| {
                            let starts =
                                landmarks.floor.first_steps(landmarks.cells[from as usize]);
                            search.count_paths(starts.map(|(_, cell)| cell), |cell| {
                                landmarks.ends_on(to, cell)
                            })
                        })?)
                    }
                };
                count += leg_count * counts[&next];
            }
            counts.insert(state, count);
        }
        Ok(counts[&self.quest.start])
    }
}
