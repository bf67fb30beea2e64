//! Many pairs in one small space, sharing their backward searches bit-parallel.
//!
//! Each state has a row of bits, one for each of 256 goals. At level `k`, a bit says that some walk
//! of exactly `k` moves leads from the state to that goal, so a level is the OR of the successors'
//! rows in the level before. A state at distance `k` is set at level `k` and at none below. Levels
//! are added until a short forward search from each start would reach the top one; the earliest
//! state that it finds there is on the one answer, which then descends a level with each move.

use super::queue::Growth;
use super::{Keep, Queue};
use crate::control::Control;
use crate::{Error, Path, Space};

/// Past this size a sweep costs more for each goal than a search from both ends.
const MAX_STATES: u64 = 1 << 14;
const MAX_MOVES: usize = 1 << 18;
const MAX_LEVELS: usize = 12;
const LANES: usize = 256;
/// How many row ORs take the time of one state of a forward search, allowing for clustered states.
const FORWARD_COST: u64 = 16;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Row([u64; LANES / 64]);

impl Row {
    #[inline(always)]
    fn has(&self, lane: u8) -> bool {
        self.0[usize::from(lane / 64)] >> (lane % 64) & 1 == 1
    }
}

pub(crate) struct Batch {
    /// The successors of state `s` are `targets[bounds[s]..bounds[s + 1]]`.
    bounds: Vec<u32>,
    targets: Vec<u16>,
    /// The levels, one after another.
    rows: Vec<Row>,
    /// The indices of the pairs, ordered by goal.
    order: Vec<u32>,
}

impl Batch {
    /// `None` if sharing would not pay, or would hide an error that a single search reports.
    pub fn plan<S: Space>(space: &S, control: &mut Control, pairs: &[(u32, u32)]) -> Option<Batch> {
        let state_count = space.state_count();
        let pays =
            (pairs.len() as u64).saturating_mul(control.tuning.states_per_pair) >= state_count;
        let in_range = |state: u32| u64::from(state) < state_count;
        if state_count > MAX_STATES || !pays || control.max_depth.is_some() {
            return None;
        }
        let pair_count = u32::try_from(pairs.len()).ok()?;
        pairs.iter().all(|&(start, goal)| in_range(start) && in_range(goal)).then_some(())?;
        let states = state_count as usize;
        let mut batch = Batch { bounds: vec![], targets: vec![], rows: vec![], order: vec![] };
        control.resize(&mut batch.bounds, states + 1, 0).ok()?;
        for state in 0..states {
            let mut sound = batch.targets.len() < MAX_MOVES;
            space.successors(state as u32, |_, next| {
                sound = sound
                    && in_range(next)
                    && control.push(&mut batch.targets, next as u16).is_ok();
            });
            batch.bounds[state + 1] = sound.then_some(batch.targets.len() as u32)?;
        }
        control.make_room(&mut batch.rows, states * MAX_LEVELS).ok()?;
        control.resize(&mut batch.order, pairs.len(), 0).ok()?;
        let mut places = Vec::new();
        control.resize(&mut places, states + 1, 0u32).ok()?;
        pairs.iter().for_each(|&(_, goal)| places[goal as usize + 1] += 1);
        (0..states).for_each(|goal| places[goal + 1] += places[goal]);
        for (index, &(_, goal)) in (0..pair_count).zip(pairs) {
            batch.order[places[goal as usize] as usize] = index;
            places[goal as usize] += 1;
        }
        Some(batch)
    }

    pub fn answer_all<S: Space>(
        mut self,
        space: &S,
        control: &mut Control,
        queue: &mut Queue,
        pairs: &[(u32, u32)],
        mut answer: impl FnMut(usize, Option<&Path<S::Move>>),
    ) -> Result<(), Error> {
        let order = std::mem::take(&mut self.order);
        let goal_of = |index: u32| pairs[index as usize].1;
        let mut by_goal = order.chunk_by(|&a, &b| goal_of(a) == goal_of(b)).peekable();
        let (mark, mut deepest) = (control.memory.reserved(), 0);
        while by_goal.peek().is_some() {
            let groups: Vec<&[u32]> = by_goal.by_ref().take(LANES).collect();
            let goals = groups.iter().map(|group| goal_of(group[0]));
            let top =
                self.build(control, goals, groups.iter().map(|group| group.len() as u64).sum())?;
            for (group, lane) in groups.iter().zip(0..=u8::MAX) {
                for &index in *group {
                    control.memory.rewind(mark);
                    let path =
                        self.descend(space, control, queue, pairs[index as usize].0, lane, top)?;
                    deepest = deepest.max(path.as_ref().map_or(0, Path::distance));
                    answer(index as usize, path.as_ref());
                }
            }
            control.meter.progress.depth = deepest;
        }
        Ok(())
    }

    /// Fills the levels for `goals`, and returns the number of the top one.
    fn build(
        &mut self,
        control: &mut Control,
        goals: impl Iterator<Item = u32>,
        pair_count: u64,
    ) -> Result<usize, Error> {
        let states = self.bounds.len() - 1;
        self.rows.resize(self.rows.len().max(states), Row::default());
        self.rows[..states].fill(Row::default());
        let mut lanes = 0;
        for (lane, goal) in goals.enumerate() {
            self.rows[goal as usize].0[lane / 64] |= 1 << (lane % 64);
            lanes += 1;
        }
        for top in 1..MAX_LEVELS {
            self.rows.resize(self.rows.len().max((top + 1) * states), Row::default());
            let (below, level) = self.rows[(top - 1) * states..].split_at_mut(states);
            pull(&self.bounds, &self.targets, below, &mut level[..states]);
            control.meter.tick(states as u64)?;
            // A forward search meets the top level after about `sampled / set` states.
            let sample = level[..states].iter().step_by(61);
            let sampled = sample.len() as u64 * lanes;
            let set: u64 =
                sample.flat_map(|row| row.0).map(|word| u64::from(word.count_ones())).sum();
            if pair_count * FORWARD_COST * sampled <= self.targets.len() as u64 * set {
                return Ok(top);
            }
        }
        Ok(MAX_LEVELS - 1)
    }

    #[inline]
    fn descend<S: Space>(
        &self,
        space: &S,
        control: &mut Control,
        queue: &mut Queue,
        start: u32,
        lane: u8,
        top: usize,
    ) -> Result<Option<Path<S::Move>>, Error> {
        let states = self.bounds.len() - 1;
        let is_set = |level: usize, state: u32| {
            self.rows[level * states..][..states]
                .get(state as usize)
                .is_some_and(|row| row.has(lane))
        };
        let level = (0..=top).find(|&level| is_set(level, start));
        queue.restart(control, states as u64, Keep::Trail, [start])?;
        let (mut index, mut depth) = (level.map(|_| 0), 0);
        let index = loop {
            if let Some(index) = index {
                break index;
            }
            depth += 1;
            match queue.grow(space, control, usize::MAX, |state| is_set(top, state))? {
                Growth::Goal(found) => index = Some(found),
                Growth::Ended => return Ok(None),
                Growth::Grown | Growth::TooWide => {}
            }
        };
        let level = level.unwrap_or(top);
        let backwards = queue.ancestry(index, queue.layer.start, depth);
        let mut path = Path::retraced(space, control, depth + level as u32, backwards)?;
        for level in (0..level).rev() {
            path.advance_to(space, |next| is_set(level, next))?;
        }
        Ok(Some(path))
    }
}

/// Makes each row of `level` the OR of its successors' rows in `below`.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn pull(bounds: &[u32], targets: &[u16], below: &[Row], level: &mut [Row]) {
    for (row, bounds) in level.iter_mut().zip(bounds.windows(2)) {
        let mut union = Row::default();
        for &next in &targets[bounds[0] as usize..bounds[1] as usize] {
            let bits = &below[usize::from(next)].0;
            union.0 = std::array::from_fn(|word| union.0[word] | bits[word]);
        }
        *row = union;
    }
}
