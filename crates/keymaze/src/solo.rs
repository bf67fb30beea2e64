//! One walker, on whichever terrain is less work.
//!
//! Searching the cells walks the map once for each key set; contracting it walks it once for each
//! landmark. Six keys and their doors are 64 key sets but 13 landmarks, whereas a map strewn with
//! doors has thousands of landmarks.

use crate::key_sets::KeySets;
use crate::landmarks::Landmarks;
use crate::map::keys::Locks;
use crate::map::maze::Cell;
use crate::space::{Errand, Quest, Terrain};
use crate::ties::Ties;
use crate::{Direction, Goal, Maze};
use judge_io::{Effort, Failure};
use search_core::{Count, Radix};
use std::ops::ControlFlow;

/// With this few landmarks, contracting is cheaper than finding out how many key sets there are.
pub(crate) const FEW_LANDMARKS: usize = 128;

#[allow(clippy::large_enum_variant)]
pub(crate) enum Solo<'a> {
    Cells(Quest<&'a Maze>),
    Contracted(Quest<Landmarks<'a>>),
}

impl<'a> Solo<'a> {
    pub fn plan(
        maze: &'a Maze,
        locks: Locks,
        cells: Vec<Cell>,
        effort: &Effort,
    ) -> Result<Self, Failure> {
        let (start, landmarks, area) =
            (maze.starts[0], cells.len() as u64, maze.marks.len() as u64);
        // In an open room every two landmarks have a leg, and legs may outnumber the cells.
        let affordable = if landmarks * landmarks > area { u64::MAX } else { landmarks };
        let most = affordable.min((1 << 32) / area);
        let key_sets = if u64::from(locks.all.0) < most.min(landmarks) {
            Some(KeySets::every(locks.all))
        } else if cells.len() > FEW_LANDMARKS {
            let offer = |keys| Errand { terrain: &maze, locks: &locks, keys }.keys_on_offer(start);
            KeySets::list(locks.all, most, offer, effort)?
        } else {
            None
        };
        if let Some(key_sets) = key_sets {
            return quest(maze, locks, key_sets, maze.goal, start).map(Solo::Cells);
        }
        let terrain = Landmarks::survey(maze, &locks, cells, effort)?;
        let offer = |keys| Errand { terrain: &terrain, locks: &locks, keys }.keys_on_offer(0);
        let key_sets = match locks.all.0 < 256 {
            true => KeySets::every(locks.all),
            false => KeySets::fitting(locks.all, terrain.places().into(), offer, effort)?,
        };
        quest(terrain, locks, key_sets, maze.goal, 0).map(Solo::Contracted)
    }

    pub fn distance_to_goal(&self, effort: &Effort) -> Result<Option<u64>, Failure> {
        match self {
            Solo::Cells(quest) => effort.ask(&mut effort.search(quest), |search| {
                Ok(search.distance([quest.start], |state| quest.is_goal(state))?.map(u64::from))
            }),
            Solo::Contracted(quest) => effort.ask(&mut effort.search(quest), |search| {
                let mut fewest = None;
                search.visit_by_cost(
                    [quest.start],
                    |length| length,
                    |state, moves| {
                        fewest = quest.is_goal(state).then_some(moves);
                        fewest.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
                    },
                )?;
                Ok(fewest)
            }),
        }
    }

    pub fn first_route(&self, effort: &Effort) -> Result<Vec<Direction>, Failure> {
        match self {
            Solo::Cells(quest) => effort.ask(&mut effort.search(quest), |search| {
                let path = search.path([quest.start], |state| quest.is_goal(state))?;
                Ok(path.expect("the goal is within reach").moves().to_vec())
            }),
            Solo::Contracted(quest) => Ties::find(quest, effort)?.earliest(effort),
        }
    }

    pub fn route_count(&self, effort: &Effort) -> Result<Count, Failure> {
        match self {
            Solo::Cells(quest) => effort.ask(&mut effort.search(quest), |search| {
                search.count_paths([quest.start], |state| quest.is_goal(state))
            }),
            Solo::Contracted(quest) => Ties::find(quest, effort)?.multiplied_out(effort),
        }
    }
}

fn quest<T: Terrain>(
    terrain: T,
    locks: Locks,
    key_sets: KeySets,
    goal: Goal,
    start: u32,
) -> Result<Quest<T>, Failure> {
    let radix = Radix::new([key_sets.count(), terrain.places()])?;
    Ok(Quest { terrain, locks, key_sets, radix, goal, start })
}
