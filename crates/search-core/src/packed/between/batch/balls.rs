//! The states within two distances of each of 256 goals: a row of bits for each state.

use crate::budget::Budget;
use crate::store::List;

pub(super) const LANES: usize = 256;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Row([u64; LANES / 64]);

impl Row {
    #[inline(always)]
    pub fn has(&self, lane: u8) -> bool {
        self.0[usize::from(lane / 64)] >> (lane % 64) & 1 == 1
    }
}

pub(super) struct Balls {
    pub inner: List<Row>,
    pub outer: List<Row>,
    spare: List<Row>,
}

impl Balls {
    pub fn new(budget: &mut Budget, states: usize) -> Option<Balls> {
        let mut rows = || List::filled(budget, states, Row::default()).ok();
        Some(Balls { inner: rows()?, outer: rows()?, spare: rows()? })
    }

    /// Makes the inner balls of radius `leap`, and the outer ones of twice that.
    #[inline(always)]
    pub fn grow<const WIDTH: usize>(&mut self, targets: &[[u16; WIDTH]], goals: &[u16], leap: u32) {
        self.outer.fill(Row::default());
        for (lane, &goal) in goals.iter().enumerate() {
            self.outer[usize::from(goal)].0[lane / 64] |= 1 << (lane % 64);
        }
        for radius in 0..2 * leap {
            widen_by_one(targets, &self.outer, &mut self.spare);
            std::mem::swap(&mut self.outer, &mut self.spare);
            if radius == leap {
                std::mem::swap(&mut self.inner, &mut self.spare);
            }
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
