//! Many pairs in one small space, sharing their backward searches bit-parallel.
//!
//! A ball is the set of states within some distance of a goal, and 256 goals' balls are grown at
//! once. From a start, the earliest shortest way into the outer ball, then into the inner ball, then
//! to the goal, makes up the one answer.

mod balls;
mod tree;

use crate::budget::Budget;
use crate::store::{List, Rows};
use crate::{Error, Path, Space};
use balls::{Balls, LANES};
use tree::{LEAP_LEAVES, TREE_LENGTH};

/// Past this size, growing balls costs more than searching from both ends.
const MAX_STATES: u64 = 1 << 14;

/// The moves of a space in which no state has more than `WIDTH`, a power of two. A state with fewer
/// is padded with moves to itself.
struct Moves<M, const WIDTH: usize> {
    targets: List<[u16; WIDTH]>,
    labels: List<[Option<M>; WIDTH]>,
}

impl<M: Copy, const WIDTH: usize> Moves<M, WIDTH> {
    /// The moves of the states that a start reaches. The others are left with none.
    fn reached_from<S: Space<Move = M>>(
        space: &S,
        budget: &mut Budget,
        pairs: &[(u32, u32)],
    ) -> Option<Self> {
        let states = space.state_count() as usize;
        let mut targets = List::filled(budget, states, [0; WIDTH]).ok()?;
        let mut labels = List::filled(budget, states, [None; WIDTH]).ok()?;
        let mut is_listed = List::filled(budget, states, false).ok()?;
        let (mut waiting, mut count) = (List::filled(budget, states + 1, 0).ok()?, 0);
        let mut list = |waiting: &mut [u16], count: &mut usize, state: u16| {
            waiting[*count] = state;
            *count += usize::from(!std::mem::replace(&mut is_listed[usize::from(state)], true));
        };
        targets.iter_mut().zip(0..).for_each(|(targets, state)| *targets = [state; WIDTH]);
        pairs.iter().for_each(|&(start, _)| list(&mut waiting, &mut count, start as u16));
        let mut head = 0;
        while head < count {
            let state = usize::from(waiting[head]);
            let (targets, labels) = (&mut targets[state], &mut labels[state]);
            let (mut moves, mut sound) = (0, true);
            space.successors(state as u32, |step, next| {
                (targets[moves % WIDTH], labels[moves % WIDTH]) = (next as u16, Some(step));
                sound &= moves < WIDTH && (next as usize) < states;
                moves += 1;
            });
            if !sound {
                return None;
            }
            targets.iter().for_each(|&next| list(&mut waiting, &mut count, next));
            head += 1;
        }
        Some(Moves { targets, labels })
    }
}

pub(crate) struct Batch<M, const WIDTH: usize> {
    moves: Moves<M, WIDTH>,
    balls: Balls,
    /// The indices of the pairs, by goal.
    by_goal: Rows<u32>,
}

impl<M: Copy, const WIDTH: usize> Batch<M, WIDTH> {
    /// `None` if sharing would not pay, or would hide an error that a single search reports.
    pub fn plan<S: Space<Move = M>>(
        space: &S,
        budget: &mut Budget,
        pairs: &[(u32, u32)],
    ) -> Option<Self> {
        let state_count = space.state_count();
        let pays =
            (pairs.len() as u64).saturating_mul(budget.tuning.states_per_pair) >= state_count;
        let in_range = |state: u32| u64::from(state) < state_count;
        if state_count > MAX_STATES || !pays || budget.max_depth().is_some() {
            return None;
        }
        if !pairs.iter().all(|&(start, goal)| in_range(start.max(goal))) {
            return None;
        }
        let states = state_count as usize;
        let moves = Moves::reached_from(space, budget, pairs)?;
        let indices = pairs.iter().zip(0..u32::try_from(pairs.len()).ok()?);
        let goals = indices.map(|(&(_, goal), index)| (goal, index));
        let by_goal = Rows::sorted(budget, states, goals).ok()?;
        Some(Batch { balls: Balls::new(budget, states)?, moves, by_goal })
    }

    /// Answers the pairs that it can, and returns the indices of the others.
    pub fn answer_most(
        mut self,
        budget: &mut Budget,
        pairs: &[(u32, u32)],
        mut answer: impl FnMut(usize, Option<&Path<M>>),
    ) -> Result<List<u32>, Error> {
        let states = self.moves.targets.len();
        let goals: Vec<u16> =
            (0..states as u16).filter(|&goal| !self.by_goal.of(goal.into()).is_empty()).collect();
        let mut left_over = List::new();
        for goals in goals.chunks(LANES) {
            answer_goals(&mut self, goals, pairs, |index, path| {
                let Some(path) = path else { return left_over.try_push(budget, index) };
                let progress = budget.progress_mut();
                progress.depth = progress.depth.max(path.distance());
                answer(index as usize, Some(path));
                Ok(())
            })?;
            budget.tick(u64::from(LEAP_LEAVES.ilog(WIDTH)) * states as u64)?;
        }
        Ok(left_over)
    }
}

/// Shows `report` the index of each pair with one of `goals`, and its path if that was found.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn answer_goals<M: Copy, const WIDTH: usize>(
    batch: &mut Batch<M, WIDTH>,
    goals: &[u16],
    pairs: &[(u32, u32)],
    mut report: impl FnMut(u32, Option<&Path<M>>) -> Result<(), Error>,
) -> Result<(), Error> {
    let (moves, leap) = (&batch.moves, LEAP_LEAVES.ilog(WIDTH));
    batch.balls.grow(&moves.targets, goals, leap);
    let (outer, inner) = (&batch.balls.outer[..], &batch.balls.inner[..]);
    let (tree, path) = (&mut [0; TREE_LENGTH], &mut Path::at(0));
    // Once it has moved, a path ends on the rim of a ball, a whole leap from the next.
    let fewest = |path: &Path<M>| if path.distance() > 0 { leap } else { 0 };
    for (&goal, lane) in goals.iter().zip(0..=u8::MAX) {
        for &index in batch.by_goal.of(goal.into()) {
            path.rewind_to(pairs[index as usize].0);
            let arrives = moves.enter(tree, path, 0, |state| outer[usize::from(state)].has(lane))
                && moves
                    .enter(tree, path, fewest(path), |state| inner[usize::from(state)].has(lane))
                && moves.enter(tree, path, fewest(path), |state| state == goal);
            report(index, arrives.then_some(path))?;
        }
    }
    Ok(())
}
