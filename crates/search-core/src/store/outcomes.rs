//! The outcomes of a game, by number.

use super::{Bits, Cells};
use crate::budget::Budget;
use crate::{Error, Outcome};

/// The losses of a ply, or its wins.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Losses,
    Wins,
}

/// An outcome for each number. All begin as draws.
pub(crate) struct Outcomes {
    pub depths: Cells,
    pub won: Bits,
}

impl Outcomes {
    pub fn new(budget: &mut Budget, count: u64) -> Result<Outcomes, Error> {
        let depths = Cells::new(budget, count, 1)?;
        Ok(Outcomes { depths, won: Bits::new(budget, Bits::chunks_for(count))? })
    }

    /// Gets ready for outcomes of this depth, unless it is past a limit.
    #[inline]
    pub fn reach(&mut self, budget: &mut Budget, depth: u64) -> Result<u32, Error> {
        let depth = u32::try_from(depth).map_err(|_| budget.depth_error(u32::MAX))?;
        budget.check_depth(depth)?;
        budget.progress_mut().depth = depth;
        self.depths.fit(budget, depth).map(|()| depth)
    }

    #[inline]
    pub fn decide(&mut self, number: u32, depth: u32, is_win: bool) {
        self.depths.set(number, depth);
        if is_win {
            self.won.insert(number);
        }
    }

    #[inline]
    pub fn of(&self, number: u32) -> Outcome {
        let decided = if self.won.contains(number) { Outcome::Win } else { Outcome::Loss };
        self.depths.get(number).map_or(Outcome::Draw, decided)
    }
}
