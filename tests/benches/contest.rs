//! One search of each kind, written as for a contest: with std and `search_core` alone.
//! `cargo xtask bench` builds it with the library and as a bundle, and races the two.
//!
//! Given the name of some work, it prints the seconds taken and its figure.

#![allow(dead_code)]

#[path = "../../crates/search-core/examples/rules/cube.rs"]
mod cube;
#[path = "../../crates/search-core/examples/rules/sparse_spaces.rs"]
mod sparse_spaces;

use search_core::sparse::{self, Space};
use search_core::{Error, Search};
use sparse_spaces::{manhattan, TilesInWord};
use std::collections::{HashSet, VecDeque};
use std::hint::black_box;
use std::time::Instant;

fn main() -> Result<(), Error> {
    let (cube, mut tiles) = (cube::Cube::<9>::pocket(&[1, 2, 3]), sparse::Search::new(TilesInWord));
    let [solved, far, hard] =
        black_box([TilesInWord::SOLVED, TilesInWord::FAR, TilesInWord::KORF_6]);
    let (bound, is_solved) = (|&board: &u64| manhattan(board), |&board: &u64| board == solved);
    let began = Instant::now();
    let figure = match &std::env::args().nth(1).unwrap_or_default()[..] {
        "packed" => Some(Search::new(&cube).layer_sizes([0])?.iter().sum()),
        "sparse" => tiles.distance([solved], |&board| board == far)?.map(u64::from),
        "hash-set" => Some(with_hash_set(solved, far)),
        "astar" => tiles.astar([hard], |_| 1, bound, is_solved)?.map(|found| found.0),
        "idastar" => tiles.idastar([hard], |_| 1, bound, is_solved)?.map(|found| found.0),
        _ => None,
    };
    if let Some(figure) = figure {
        println!("{} {figure}", began.elapsed().as_secs_f64());
    }
    Ok(())
}

fn with_hash_set(start: u64, goal: u64) -> u64 {
    let (mut seen, mut queue) = (HashSet::from([start]), VecDeque::from([(start, 0)]));
    let mut distance = 0;
    while let (Some((board, depth)), 0) = (queue.pop_front(), distance) {
        TilesInWord.successors(&board, |_, next| {
            if next == goal {
                distance = depth + 1;
            } else if seen.insert(next) {
                queue.push_back((next, depth + 1));
            }
        });
    }
    distance
}
