//! The states within two distances of each of 256 goals: a row of bits for each state.

use super::grouped::{Grouped, STRIP};
use crate::budget::Budget;

pub(super) const LANES: usize = 256;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Row([u64; LANES / 64]);

impl Row {
    #[inline(always)]
    pub fn has(&self, lane: u8) -> bool {
        self.0[usize::from(lane / 64)] >> (lane % 64) & 1 == 1
    }

    /// Tells whether the lane was clear.
    #[inline(always)]
    fn set(&mut self, lane: u8) -> bool {
        let was_clear = !self.has(lane);
        self.0[usize::from(lane / 64)] |= 1 << (lane % 64);
        was_clear
    }
}

pub(super) struct Balls {
    pub inner: Vec<Row>,
    pub outer: Vec<Row>,
    spare: Vec<Row>,
    /// The states with a move to each state.
    sources: Grouped<u16>,
    /// The newest states of one ball, and their sources.
    rim: Vec<u16>,
    beyond: Vec<u16>,
}

impl Balls {
    pub fn new<const WIDTH: usize>(budget: &mut Budget, targets: &[[u16; WIDTH]]) -> Option<Balls> {
        let edges = targets.iter().flatten().enumerate();
        let edges = edges.map(|(edge, &next)| (usize::from(next), (edge / WIDTH) as u16));
        Some(Balls {
            sources: Grouped::new(budget, targets.len(), edges)?,
            inner: budget.list(targets.len(), Row::default()).ok()?,
            outer: budget.list(targets.len(), Row::default()).ok()?,
            spare: budget.list(targets.len(), Row::default()).ok()?,
            rim: budget.list(targets.len() + 1, 0).ok()?,
            beyond: budget.list(targets.len() * WIDTH + STRIP, 0).ok()?,
        })
    }

    /// Makes the inner balls of radius `leap`, and the outer ones of twice that.
    ///
    /// The inner ones are nearly empty, so each is traced backwards from its goal. For the outer
    /// ones, every row takes in its successors' rows.
    #[inline(always)]
    pub fn grow<const WIDTH: usize>(&mut self, targets: &[[u16; WIDTH]], goals: &[u16], leap: u32) {
        self.inner.fill(Row::default());
        for (&goal, lane) in goals.iter().zip(0..=u8::MAX) {
            let (rim, inner) = (&mut self.rim[..], &mut self.inner[..]);
            inner[usize::from(goal)].set(lane);
            rim[0] = goal;
            let mut length = 1;
            for _ in 0..leap {
                let beyond = self.sources.gather(&rim[..length], &mut self.beyond);
                length = 0;
                for &state in beyond {
                    rim[length] = state;
                    length += usize::from(inner[usize::from(state)].set(lane));
                }
            }
        }
        widen_by_one(targets, &self.inner, &mut self.outer);
        for _ in 1..leap {
            widen_by_one(targets, &self.outer, &mut self.spare);
            std::mem::swap(&mut self.outer, &mut self.spare);
        }
    }
}

/// Makes `larger` the balls that reach one move further than `smaller`.
#[inline(always)]
fn widen_by_one<const WIDTH: usize>(targets: &[[u16; WIDTH]], smaller: &[Row], larger: &mut [Row]) {
    for ((row, own), targets) in larger.iter_mut().zip(smaller).zip(targets) {
        let mut union = *own;
        for &next in targets {
            let bits = &smaller[usize::from(next)].0;
            union.0.iter_mut().zip(bits).for_each(|(union, bits)| *union |= bits);
        }
        *row = union;
    }
}
