//! Kalah, by Irving's rules.
//!
//! A player sows the seeds of one hole, one at a time, into the holes that follow and their own store.
//! A last seed in the store earns another move. A last seed in an empty hole of their own is banked
//! with all those opposite. When either side is empty, each player banks what is on their own.
//!
//! Banked seeds are points, so the stores are no part of a state.

use search_core::sparse::Space;
use search_core::Turn;
use std::ops::RangeInclusive;

const MOST_HOLES: usize = 8;

/// The seeds in each hole, in the order of sowing. Those of the player to move come first.
pub type Board = [[u8; MOST_HOLES]; 2];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sowing {
    /// Counted from zero, and from the hole farthest from the store.
    pub hole: u8,
    pub turn: Turn,
}

#[derive(Clone, Copy)]
pub struct Kalah {
    holes: usize,
    seeds: u8,
}

impl Kalah {
    /// `None` unless there are 1 to 8 holes a side, and up to 255 seeds in all.
    pub fn new(holes: usize, seeds: u8) -> Option<Kalah> {
        let fits = (1..=MOST_HOLES).contains(&holes) && 2 * holes * usize::from(seeds) <= 255;
        fits.then_some(Kalah { holes, seeds })
    }

    pub fn start(&self) -> Board {
        [std::array::from_fn(|hole| if hole < self.holes { self.seeds } else { 0 }); 2]
    }

    #[inline(always)]
    pub fn ending(&self, board: &Board) -> Option<i32> {
        board.contains(&[0; MOST_HOLES]).then(|| seeds_in(&board[0]) - seeds_in(&board[1]))
    }

    /// Neither player can gain more than all that is left.
    #[inline(always)]
    pub fn bounds(&self, board: &Board) -> RangeInclusive<i32> {
        let left = seeds_in(&board[0]) + seeds_in(&board[1]);
        -left..=left
    }

    #[inline(always)]
    fn sow(&self, [mut own, mut other]: Board, hole: usize) -> (Turn, Board) {
        let (store, mut at, mut points) = (self.holes, hole, 0);
        for _ in 0..std::mem::take(&mut own[hole]) {
            at = if at == 2 * store { 0 } else { at + 1 };
            match at {
                _ if at < store => own[at] += 1,
                _ if at == store => points += 1,
                _ => other[at - store - 1] += 1,
            }
        }
        if at == store {
            return (Turn::Continues(points), [own, other]);
        }
        if at < store && own[at] == 1 {
            own[at] = 0;
            points += 1 + i32::from(std::mem::take(&mut other[store - 1 - at]));
        }
        (Turn::Ends(points), [other, own])
    }
}

#[inline(always)]
fn seeds_in(side: &[u8; MOST_HOLES]) -> i32 {
    side.iter().map(|&seeds| i32::from(seeds)).sum()
}

impl Space for Kalah {
    type State = Board;
    type Move = Sowing;

    #[inline(always)]
    fn successors(&self, board: &Board, mut emit: impl FnMut(Sowing, Board)) {
        for hole in (0..self.holes).rev().filter(|&hole| board[0][hole] > 0) {
            let (turn, next) = self.sow(*board, hole);
            emit(Sowing { hole: hole as u8, turn }, next);
        }
    }
}
