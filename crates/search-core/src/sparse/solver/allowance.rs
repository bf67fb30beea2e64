//! How much the plain search may do, beside the tests.
//!
//! Nothing tells in advance which of the two will finish first. So the plain search gets little of the
//! work, unless the game shows one of four signs:
//! - It has one player.
//! - It is *narrow*: it has few positions for its depth.
//! - It is *dense*: most of its lines meet.
//! - The tests *repeat* themselves, searching a position again for another threshold.

use super::alpha_beta::AlphaBeta;
use super::game::{Game, Scoring};
use super::plain::Tally;
use super::window::Window;
use crate::budget::Budget;
use crate::sparse::symmetry::Classify;
use crate::sparse::Space;

/// A deep line alone may mislead: the test may find a short way out at once. So in a narrow game the plain
/// search may expand so many positions before a test expands any, and then so many for each position
/// that the test expands.
const FIRST_IF_NARROW: u64 = 1024;
const SHARE_IF_NARROW: u64 = 64;

/// The tests may search a position again for every so many that they search once. Kalah and Dots and
/// Boxes, which are far too large for minimax, stay below that.
const FRESH_PER_REPEAT: u64 = 3;
/// For each repeat beyond those, the plain search may expand so many positions,
const POSITIONS_PER_REPEAT: u64 = 16;
/// but no more than so many times what the tests have.
const SHARE_FOR_REPEATS: u64 = 4;

/// A game is dense if the table alone cuts off one position in so many. It cuts off 30% in Cram and 90%
/// in Nim, but at most 20% in Connect Four, Hex, Domineering, Clobber and Breakthrough.
const POSITIONS_PER_TABLE_CUT_OFF: u64 = 4;
/// That is judged on no fewer positions than this.
const LEAST_JUDGED: u64 = 1024;
const SHARE_IF_DENSE: u64 = 32;

/// Its line may be so many times as long as that of the tests, and so much longer. They may keep out
/// of endless play by their order, or by bounds.
const PLIES_PER_PLY: usize = 256;
const EXTRA_PLIES: usize = 4096;

/// Which signs count, in one test. Repeats always do.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    counts_one_player: bool,
    counts_narrowness: bool,
    counts_density: bool,
    /// The positions that each search had expanded before this test.
    plain_before: u64,
    tests_before: u64,
}

impl Allowance {
    pub fn new<S: Space, Y: Classify<S::State>, V: Scoring<S>>(
        game: &Game<S, Y, V>,
        budget: &Budget,
        window: Window,
        tally: &Tally,
        tests: &AlphaBeta<S, Y>,
    ) -> Self {
        // Only the tests check promises as they go, and only they run on threads.
        let has_no_promise = !Y::HAS_CLASSES && !game.scoring.has_promised_bounds();
        let may_take_over = has_no_promise && !budget.has_threads();
        Allowance {
            counts_one_player: may_take_over && !window.is_null(),
            counts_narrowness: has_no_promise,
            counts_density: may_take_over && window.is_null() && !V::limits_depth(window.least),
            plain_before: tally.expanded,
            tests_before: tests.expanded,
        }
    }

    /// How many more positions it may expand, after its `tally` and the work of the `tests`.
    pub fn positions<S: Space, Y: Classify<S::State>>(
        self,
        tally: &Tally,
        tests: &AlphaBeta<S, Y>,
    ) -> u64 {
        // One player's exact score takes every position, in whatever order.
        if self.counts_one_player && !tally.has_two_players {
            return u64::MAX;
        }
        let as_narrow = match self.counts_narrowness {
            true => self.for_narrowness(tests.expanded, tally.plies),
            false => 0,
        };
        let beside_tests = if tests.has_met_points {
            for_repeats(tests.expanded, tests.repeated)
        } else if self.counts_density {
            for_density(tests.expanded, tests.cut_by_table)
        } else {
            0
        };
        as_narrow.saturating_add(beside_tests).saturating_sub(tally.expanded)
    }

    /// A game with few positions for its depth is a dynamic program, which no order shortens.
    fn for_narrowness(self, expanded: u64, plies: usize) -> u64 {
        let in_this_test = FIRST_IF_NARROW + SHARE_IF_NARROW * (expanded - self.tests_before);
        (plies as u64 + 1).saturating_pow(2).min(self.plain_before + in_this_test)
    }
}

/// Where lines with different points meet, the tests ask about one position with many thresholds.
fn for_repeats(expanded: u64, repeated: u64) -> u64 {
    let fresh = expanded - repeated;
    let excess = repeated.saturating_sub(fresh / FRESH_PER_REPEAT);
    (excess * POSITIONS_PER_REPEAT).min(SHARE_FOR_REPEATS * expanded)
}

/// Where nearly all lines meet, any order visits about the same positions.
fn for_density(expanded: u64, cut_by_table: u64) -> u64 {
    let is_dense =
        expanded >= LEAST_JUDGED && cut_by_table > expanded / POSITIONS_PER_TABLE_CUT_OFF;
    if is_dense {
        SHARE_IF_DENSE * expanded
    } else {
        0
    }
}

/// How long its line may be, when that of the tests has so many `plies`.
pub(super) fn plies_beside(plies: u32) -> usize {
    (plies as usize).saturating_mul(PLIES_PER_PLY).saturating_add(EXTRA_PLIES)
}
